package dev.rowan.contracts.spec;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.rowan.engine.error.RowanException;

/** An object, or the start of the keys of many. The key is plain text, not percent-encoded. */
public record S3Location(String scheme, String bucket, String key) {
    private static final Pattern URI_FORM = Pattern.compile("(?is)(s3[an]?)://([^/]*)/?(.*)");
    /** Leaves out ARNs, which would choose a host. */
    private static final Pattern BUCKET = Pattern.compile("[A-Za-z0-9][A-Za-z0-9._-]{0,254}");

    public S3Location {
        if (!BUCKET.matches(bucket)) {
            throw RowanException.invalid("An S3 bucket's name has only letters, digits, dots, dashes and underscores");
        }
        // Some servers resolve these, and would serve another object than the one that was checked.
        if (("/" + key + "/").contains("/../") || ("/" + key + "/").contains("/./")) {
            throw RowanException.invalid("The S3 key [%s] must not have . or .. between its slashes", key);
        }
    }

    public static S3Location parse(String location) {
        Matcher parts = URI_FORM.matcher(location);
        if (!parts.matches()) {
            throw RowanException.invalid("[%s] is not of the form s3://bucket/key", Secrets.redact(location));
        }
        return new S3Location(parts.group(1), parts.group(2), parts.group(3));
    }

    public S3Location withKey(String other) {
        return new S3Location(scheme, bucket, other);
    }

    /** What lies at the path below this folder. */
    public S3Location resolve(String path) {
        return withKey(key.isEmpty() || key.endsWith("/") ? key + path : key + "/" + path);
    }

    /** Whether the other is this folder or lies below it, for a server that ignores repeated slashes too. */
    public boolean contains(S3Location other) {
        return bucket.equalsIgnoreCase(other.bucket) && other.asFolder().startsWith(asFolder());
    }

    private String asFolder() {
        return ("/" + key + "/").replaceAll("/+", "/");
    }

    @Override
    public String toString() {
        return scheme + "://" + bucket + "/" + key;
    }
}
