package dev.rowan.service.security;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Caffeine;
import com.github.benmanes.caffeine.cache.Expiry;
import com.github.benmanes.caffeine.cache.LoadingCache;
import com.nimbusds.jose.jwk.source.JWKSource;
import com.nimbusds.jose.jwk.source.JWKSourceBuilder;
import com.nimbusds.jose.jwk.source.RateLimitReachedException;
import com.nimbusds.jose.proc.SecurityContext;
import com.nimbusds.jose.util.DefaultResourceRetriever;
import com.nimbusds.jose.util.ResourceRetriever;
import dev.rowan.contracts.access.Caller;
import dev.rowan.engine.error.RowanException;
import dev.rowan.service.Settings;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.security.oauth2.core.DelegatingOAuth2TokenValidator;
import org.springframework.security.oauth2.jose.jws.SignatureAlgorithm;
import org.springframework.security.oauth2.jwt.BadJwtException;
import org.springframework.security.oauth2.jwt.Jwt;
import org.springframework.security.oauth2.jwt.JwtAudienceValidator;
import org.springframework.security.oauth2.jwt.JwtClaimNames;
import org.springframework.security.oauth2.jwt.JwtClaimValidator;
import org.springframework.security.oauth2.jwt.JwtDecoder;
import org.springframework.security.oauth2.jwt.JwtException;
import org.springframework.security.oauth2.jwt.JwtIssuerValidator;
import org.springframework.security.oauth2.jwt.JwtTimestampValidator;
import org.springframework.security.oauth2.jwt.JwtValidationException;
import org.springframework.security.oauth2.jwt.NimbusJwtDecoder;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Checks the tokens of one OpenID Connect issuer, which is first asked for its keys when a token arrives. */
final class BearerTokens {
    private static final Logger LOG = LoggerFactory.getLogger(BearerTokens.class);
    private static final String ROLES_CLAIM = "ROWAN_OIDC_ROLES_CLAIM";
    private static final int TIMEOUT_MILLIS = 10_000;
    private static final int MAX_REPLY_BYTES = 1 << 20;
    private static final int REMEMBERED_CHARACTERS = 4 << 20;
    private static final int REMEMBERED_SECONDS = 60;
    private static final Duration OUTAGE = Duration.ofHours(1);
    private static final Duration RETRY = Duration.ofSeconds(2);

    private final String issuer;
    private final String audience;
    private final String rolesClaim;

    /** Requests share one attempt, and its failure for a moment. */
    private final LoadingCache<String, Optional<JwtDecoder>> discoveries =
            Caffeine.newBuilder().expireAfterWrite(RETRY).executor(Runnable::run).build(_ -> discover());

    private volatile @Nullable JwtDecoder decoder;

    BearerTokens(Settings settings) {
        issuer = settings.required(Credentials.OIDC_ISSUER, "the URL of the issuer of the tokens");
        audience = settings.required(Credentials.OIDC_AUDIENCE, "the audience that tokens for Rowan name");
        rolesClaim = settings.text(ROLES_CLAIM).orElse("roles");
        if (!isPrivate(issuer)) {
            throw RowanException.invalid("%s must be an https:// URL, not [%s]", Credentials.OIDC_ISSUER, issuer);
        }
    }

    /** Whoever could change the keys on their way could sign any token. */
    private static boolean isPrivate(String url) {
        return url.matches("https://\\S+|http://(localhost|127\\.0\\.0\\.1|\\[::1])(:\\d+)?(/\\S*)?");
    }

    Caller check(String token, Accounts accounts) {
        Jwt jwt;
        try {
            jwt = Optional.ofNullable(decoder)
                    .or(() -> discoveries.get(issuer))
                    .orElseThrow(this::unreachable)
                    .decode(token);
        } catch (JwtValidationException e) {
            throw Gate.refusal("The bearer token is refused: " + e.getErrors().iterator().next().getDescription());
        } catch (JwtException e) {
            // The keys have just been fetched, if their source is at its limit, and the token's is not among them.
            if (e instanceof BadJwtException || e.getCause() instanceof RateLimitReachedException) {
                throw Gate.refusal("The bearer token is not a JWT that the issuer has signed");
            }
            LOG.warn("The keys of {} cannot be fetched: {}", issuer, e.getMessage());
            throw unreachable();
        }
        String name = Objects.toString(jwt.getClaims().get("preferred_username"), jwt.getSubject());
        return new Caller("token:" + jwt.getSubject(), name, accounts.grantsOf(rolesIn(jwt.getClaims())));
    }

    /** A claim's own name may have dots, as a URL does. Otherwise they lead into objects. */
    private List<String> rolesIn(Map<String, Object> claims) {
        Object found = claims;
        for (String key : claims.containsKey(rolesClaim) ? new String[] {rolesClaim} : rolesClaim.split("\\.", -1)) {
            found = found instanceof Map<?, ?> object ? object.get(key) : null;
        }
        if (found instanceof Collection<?> roles) {
            return roles.stream().map(String::valueOf).toList();
        }
        return found instanceof String words ? List.of(words.split(" ", -1)) : List.of();
    }

    private Optional<JwtDecoder> discover() {
        ResourceRetriever http = new DefaultResourceRetriever(TIMEOUT_MILLIS, TIMEOUT_MILLIS, MAX_REPLY_BYTES);
        try {
            URI address = URI.create(issuer.replaceFirst("/$", "") + "/.well-known/openid-configuration");
            JsonNode document = JsonMapper.shared().readTree(http.retrieveResource(address.toURL()).getContent());
            String keys = document.path("jwks_uri").asString("");
            if (!document.path("issuer").asString("").equals(issuer) || !isPrivate(keys)) {
                throw new IOException("It names another issuer, or has no https:// jwks_uri");
            }
            decoder = decoderFor(JWKSourceBuilder.<SecurityContext>create(URI.create(keys).toURL(), http)
                    .refreshAheadCache(false)
                    .outageTolerant(OUTAGE.toMillis())
                    .build());
        } catch (IOException | JacksonException | IllegalArgumentException e) {
            LOG.warn("The OpenID configuration of {} cannot be used: {}", issuer, e.toString());
        }
        return Optional.ofNullable(decoder);
    }

    private JwtDecoder decoderFor(JWKSource<SecurityContext> keys) {
        NimbusJwtDecoder signed = NimbusJwtDecoder.withJwkSource(keys)
                .jwsAlgorithms(algorithms -> algorithms.addAll(EnumSet.allOf(SignatureAlgorithm.class)))
                .build();
        signed.setJwtValidator(new DelegatingOAuth2TokenValidator<>(
                new JwtIssuerValidator(issuer),
                new JwtAudienceValidator(audience),
                new JwtClaimValidator<Object>(JwtClaimNames.SUB, Objects::nonNull),
                new JwtClaimValidator<Object>(JwtClaimNames.EXP, Objects::nonNull),
                new JwtTimestampValidator()));
        // Checking an ECDSA signature takes as long as a dashboard's query.
        return Caffeine.newBuilder()
                .maximumWeight(REMEMBERED_CHARACTERS)
                .<String, Jwt>weigher((token, _) -> token.length())
                .expireAfter(Expiry.<String, Jwt>creating((_, jwt) -> timeToRemember(jwt)))
                .executor(Runnable::run)
                .build(signed::decode)::get;
    }

    private static Duration timeToRemember(Jwt jwt) {
        long seconds = Duration.between(Instant.now(), requireNonNull(jwt.getExpiresAt())).toSeconds();
        return Duration.ofSeconds(Math.clamp(seconds, 0, REMEMBERED_SECONDS));
    }

    private RowanException unreachable() {
        return new RowanException(RowanException.Category.SERVICE_UNAVAILABLE,
                "The token cannot be checked, as the keys of its issuer cannot be fetched");
    }
}
