package dev.rowan.connectors.remote;

import dev.rowan.connectors.source.InputFile;
import dev.rowan.contracts.spec.S3Access;
import dev.rowan.contracts.spec.S3Location;
import dev.rowan.engine.error.RowanException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.auth.credentials.AnonymousCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.AwsSessionCredentials;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.apache5.Apache5HttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Request;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.S3Exception;
import software.amazon.awssdk.services.s3.model.S3Object;

/** One S3 endpoint under one identity. Every request is retried by {@link Retries}, and not by the SDK as well. */
final class S3Service {
    private static final int MAX_CONNECTIONS = 256;
    private static final int NOT_FOUND = 404;
    private static final Set<Integer> OTHER_VERSION = Set.of(NOT_FOUND, 412, 416);
    private static final Set<String> PASSING_CODES = Set.of("RequestTimeout", "InternalError", "SlowDown", "BadDigest");
    /** Shared, so that a spec's client holds nothing that must be closed. */
    private static final SdkHttpClient HTTP = Apache5HttpClient.builder()
            .maxConnections(MAX_CONNECTIONS)
            .socketTimeout(Retries.SILENCE)
            .build();

    final S3Client client;

    private S3Service(S3Access access, Supplier<AwsCredentialsProvider> withoutKeys) {
        S3Access.Keys keys = access.keys();
        S3ClientBuilder builder = S3Client.builder()
                .httpClient(HTTP)
                .region(access.region() == null ? Region.US_EAST_1 : Region.of(access.region()))
                .credentialsProvider(keys == null ? withoutKeys.get() : provider(keys))
                .overrideConfiguration(settings -> settings.retryStrategy(AwsRetryStrategy.doNotRetry()))
                // Many services do not know Amazon's newer checksums. Uploads carry an MD5, which all of them check.
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
                .serviceConfiguration(settings -> settings.chunkedEncodingEnabled(false));
        if (access.endpoint() == null) {
            builder.crossRegionAccessEnabled(true);
        } else {
            // With the bucket in the path, the host that is reached is the one that was allowed.
            builder.endpointOverride(access.endpoint()).forcePathStyle(true);
        }
        client = builder.build();
    }

    static S3Service ofOperator(S3Access access) {
        return new S3Service(access, () -> DefaultCredentialsProvider.builder().build());
    }

    static S3Service ofSpec(S3Access access) {
        return new S3Service(access, AnonymousCredentialsProvider::create);
    }

    private static AwsCredentialsProvider provider(S3Access.Keys keys) {
        return StaticCredentialsProvider.create(keys.sessionToken() == null
                ? AwsBasicCredentials.create(keys.id(), keys.secret())
                : AwsSessionCredentials.create(keys.id(), keys.secret(), keys.sessionToken()));
    }

    Optional<InputFile> find(S3Location object) {
        return call("read [" + object + "]", () -> {
            try {
                var head = client.headObject(request -> request.bucket(object.bucket()).key(object.key()));
                return Optional.of(file(object, head.contentLength(), head.eTag()));
            } catch (S3Exception e) {
                if (e.statusCode() == NOT_FOUND) {
                    return Optional.empty();
                }
                throw e;
            }
        });
    }

    /** Gives the objects whose keys start with the prefix, page by page, without the markers of folders. */
    void list(S3Location prefix, BiConsumer<S3Location, InputFile> found) {
        listObjects(prefix, listed -> {
            S3Location object = prefix.withKey(listed.key());
            found.accept(object, file(object, listed.size(), listed.eTag()));
        });
    }

    void listObjects(S3Location prefix, Consumer<S3Object> found) {
        String token = null;
        do {
            ListObjectsV2Request request = ListObjectsV2Request.builder()
                    .bucket(prefix.bucket()).prefix(prefix.key()).continuationToken(token).build();
            ListObjectsV2Response page = call("list [" + prefix + "]", () -> client.listObjectsV2(request));
            for (S3Object listed : page.contents()) {
                if (!listed.key().endsWith("/")) {
                    found.accept(listed);
                }
            }
            token = page.nextContinuationToken();
            if (Boolean.TRUE.equals(page.isTruncated()) && Objects.equals(token, request.continuationToken())) {
                throw RowanException.invalid("Cannot list [%s]: the server does not give the next page", prefix);
            }
        } while (token != null && !token.isEmpty());
    }

    private InputFile file(S3Location object, long size, @Nullable String tag) {
        String name = object.toString();
        return ResumingStream.file(name, size, (from, to) -> once("read [" + name + "]", () -> {
            String range = from + "-" + (to - 1);
            ResponseInputStream<GetObjectResponse> body;
            try {
                body = client.getObject(
                        request -> request.bucket(object.bucket()).key(object.key()).range("bytes=" + range));
            } catch (S3Exception e) {
                throw OTHER_VERSION.contains(e.statusCode()) ? Retries.changed(name) : e;
            }
            GetObjectResponse reply = body.response();
            boolean inPlace = reply.contentRange() == null
                    ? from == 0 && Objects.equals(reply.contentLength(), size)
                    : reply.contentRange().equals("bytes " + range + "/" + size);
            if (!inPlace || !unquoted(tag).equals(unquoted(reply.eTag()))) {
                body.abort();
                throw Retries.changed(name);
            }
            return new ResumingStream.Connection(body, body::abort);
        }));
    }

    private static String unquoted(@Nullable String tag) {
        return String.valueOf(tag).replace("\"", "");
    }

    /** @param action completes "Cannot ..." */
    <T> T call(String action, Supplier<T> request) {
        return Retries.run(action, () -> once(action, request));
    }

    /** A server's own words are left out, because they can quote the key that signed the request. */
    private static <T> T once(String action, Supplier<T> request) throws IOException {
        try {
            return request.get();
        } catch (S3Exception e) {
            String code = e.awsErrorDetails() == null ? "" : Objects.toString(e.awsErrorDetails().errorCode(), "");
            String answer = ("S3 answered HTTP " + e.statusCode() + " " + code).strip();
            if (Retries.mayPass(e.statusCode()) || PASSING_CODES.contains(code)) {
                throw new IOException(answer);
            }
            throw RowanException.invalid("Cannot %s: %s%s", action, answer,
                    e.statusCode() == 403 ? ". Check the credentials, and what they may do" : "");
        } catch (SdkException | UncheckedIOException e) {
            throw new IOException(e.getMessage());
        }
    }
}
