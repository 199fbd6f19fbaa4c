package dev.rowan.system.security;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.RSASSASigner;
import com.nimbusds.jose.jwk.JWKSet;
import com.nimbusds.jose.jwk.RSAKey;
import com.nimbusds.jose.jwk.gen.RSAKeyGenerator;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import com.sun.net.httpserver.HttpServer;
import dev.rowan.service.Services;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.json.JsonMapper;

/** An OpenID Connect issuer on loopback. */
final class Issuer implements AutoCloseable {
    static final String AUDIENCE = "rowan";

    private final RSAKey key = new RSAKeyGenerator(2048).keyID("first").generate();
    private final HttpServer server =
            HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);

    Issuer() throws IOException, JOSEException {
        serve("/.well-known/openid-configuration", Map.of("issuer", url(), "jwks_uri", url() + "/keys"));
        serve("/keys", new JWKSet(key).toJSONObject());
        server.start();
    }

    private void serve(String path, Object document) {
        server.createContext(path, exchange -> {
            try (exchange) {
                exchange.sendResponseHeaders(200, 0);
                exchange.getResponseBody().write(JsonMapper.shared().writeValueAsBytes(document));
            }
        });
    }

    String url() {
        return "http://" + Services.ADDRESS + ":" + server.getAddress().getPort();
    }

    /** Those of a good token. */
    JWTClaimsSet.Builder claims(String... roles) {
        return new JWTClaimsSet.Builder().issuer(url()).audience(AUDIENCE).subject("8271")
                .claim("preferred_username", "grace")
                .claim("roles", List.of(roles))
                .claim("exp", Instant.now().plusSeconds(3600).getEpochSecond());
    }

    String sign(JWTClaimsSet.Builder claims) throws JOSEException {
        SignedJWT token =
                new SignedJWT(new JWSHeader.Builder(JWSAlgorithm.RS256).keyID(key.getKeyID()).build(), claims.build());
        token.sign(new RSASSASigner(key));
        return token.serialize();
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
