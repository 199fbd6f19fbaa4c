package dev.rowan.contracts.spec;

import java.net.URI;
import org.jspecify.annotations.Nullable;

/**
 * How to reach an S3 service. A spec leaves out what it takes from the operator.
 *
 * @param endpoint null for Amazon's own
 */
public record S3Access(@Nullable URI endpoint, @Nullable String region, @Nullable Keys keys) {
    public static final S3Access UNSPECIFIED = new S3Access(null, null, null);

    public record Keys(String id, String secret, @Nullable String sessionToken) {
        @Override
        public String toString() {
            return Secrets.MASK;
        }
    }
}
