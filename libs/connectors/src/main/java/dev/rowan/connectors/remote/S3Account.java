package dev.rowan.connectors.remote;

import dev.rowan.contracts.spec.AllowedHosts;
import dev.rowan.contracts.spec.S3Access;
import dev.rowan.engine.error.RowanException;
import java.net.URI;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The operator's S3, and the choice between it and what a spec brings. Nothing of the SDK loads until it is used. */
public final class S3Account {
    public static final String ENDPOINT = "ROWAN_S3_ENDPOINT";
    public static final String REGION = "ROWAN_S3_REGION";
    public static final String ACCESS_KEY_ID = "ROWAN_S3_ACCESS_KEY_ID";
    public static final String SECRET_ACCESS_KEY = "ROWAN_S3_SECRET_ACCESS_KEY";

    private final S3Access own;
    private @Nullable S3Service service;

    /** @param settings the variables by name */
    public S3Account(Map<String, String> settings) {
        String id = settings.get(ACCESS_KEY_ID);
        String secret = settings.get(SECRET_ACCESS_KEY);
        if ((id == null) != (secret == null)) {
            throw RowanException.invalid("Set both %s and %s, or neither", ACCESS_KEY_ID, SECRET_ACCESS_KEY);
        }
        String endpoint = settings.get(ENDPOINT);
        if (endpoint != null && !endpoint.matches("https?://([\\w.-]+|\\[[0-9a-fA-F:.]+])(:\\d{1,5})?(/[\\w./-]*)?")) {
            throw RowanException.invalid("%s must be a URL such as https://host:9000", ENDPOINT);
        }
        own = new S3Access(
                endpoint == null ? null : URI.create(endpoint),
                settings.get(REGION),
                id == null || secret == null ? null : new S3Access.Keys(id, secret, null));
    }

    /** Rowan never looks for an S3, or for credentials, unless the operator has said so. */
    public void checkConfigured() {
        if (own.endpoint() == null && own.region() == null) {
            throw new RowanException(RowanException.Category.FORBIDDEN,
                    "No S3 is configured. Set %s for Amazon S3, or %s for another service".formatted(REGION, ENDPOINT));
        }
    }

    synchronized S3Service service() {
        checkConfigured();
        if (service == null) {
            service = S3Service.ofOperator(own);
        }
        return service;
    }

    /** The operator's credentials sign only requests to the operator's endpoint. */
    S3Service serviceFor(S3Access spec, AllowedHosts hosts) {
        URI endpoint = spec.endpoint();
        if (endpoint != null) {
            if (own.endpoint() == null || !AllowedHosts.sameOrigin(own.endpoint(), endpoint)) {
                hosts.check(endpoint);
            }
            return S3Service.ofSpec(spec);
        }
        if (spec.keys() == null) {
            return service();
        }
        checkConfigured();
        return S3Service.ofSpec(new S3Access(own.endpoint(), own.region(), spec.keys()));
    }
}
