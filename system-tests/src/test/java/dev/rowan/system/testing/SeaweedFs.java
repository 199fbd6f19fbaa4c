package dev.rowan.system.testing;

import dev.rowan.connectors.remote.S3Account;
import dev.rowan.service.FreePorts;
import dev.rowan.service.Settings;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.S3Object;

/** A real S3 server on loopback, with one bucket. */
public final class SeaweedFs implements AutoCloseable {
    public static final String BUCKET = "lake";
    public static final String KEY_ID = "dummy-key-id";
    public static final String SECRET = "dummy-secret-key";

    private static final Duration START_TIMEOUT = Duration.ofMinutes(2);

    private final Process process;
    private final int port;
    private final S3Client client;

    public SeaweedFs(Path folder) throws IOException {
        Path identities = Files.writeString(Files.createDirectories(folder).resolve("s3.json"), """
                {"identities": [{"name": "test", "credentials": [{"accessKey": "%s", "secretKey": "%s"}],
                                 "actions": ["Admin", "Read", "Write", "List"]}]}""".formatted(KEY_ID, SECRET));
        String weed = Programs.find("seaweedfs", "weed");
        List<String> command = new ArrayList<>(List.of(weed, "server", "-s3", "-ip=127.0.0.1",
                "-ip.bind=127.0.0.1", "-s3.ip.bind=127.0.0.1", "-master.telemetry=false", "-s3.port.iceberg=0",
                "-master.volumeSizeLimitMB=256", "-volume.max=20", "-s3.config=" + identities, "-dir=" + folder));
        List<Integer> ports = FreePorts.find(8);
        port = ports.getFirst();
        for (String part : List.of("s3", "master", "volume", "filer")) {
            command.add("-" + part + ".port=" + ports.removeFirst());
            command.add("-" + part + ".port.grpc=" + ports.removeFirst());
        }
        client = S3Client.builder()
                .endpointOverride(URI.create("http://127.0.0.1:" + port))
                .forcePathStyle(true)
                .region(Region.US_EAST_1)
                .credentialsProvider(StaticCredentialsProvider.create(AwsBasicCredentials.create(KEY_ID, SECRET)))
                .build();
        Path log = folder.resolve("log");
        process = Programs.start(log, command);
        awaitBucket(log);
    }

    private void awaitBucket(Path log) throws IOException {
        long deadline = System.nanoTime() + START_TIMEOUT.toNanos();
        while (true) {
            try {
                if (client.listBuckets().buckets().isEmpty()) {
                    client.createBucket(request -> request.bucket(BUCKET));
                }
                client.putObject(request -> request.bucket(BUCKET).key("ready"), RequestBody.fromString("ready"));
                return;
            } catch (SdkException e) {
                if (!process.isAlive() || System.nanoTime() - deadline > 0) {
                    close();
                    throw new IOException("SeaweedFS did not start:\n" + Files.readString(log), e);
                }
                LockSupport.parkNanos(Duration.ofMillis(200).toNanos());
            }
        }
    }

    /** The variables with which Rowan keeps its segments below {@code segments/} on the server at this URL. */
    public static Map<String, String> settings(String url) {
        return Map.of(
                S3Account.ENDPOINT, url,
                S3Account.ACCESS_KEY_ID, KEY_ID,
                S3Account.SECRET_ACCESS_KEY, SECRET,
                Settings.DEEP_STORAGE, "s3://" + BUCKET + "/segments",
                "AWS_EC2_METADATA_DISABLED", "true");
    }

    public int port() {
        return port;
    }

    /** Copies every file below the folder, under the prefix. */
    public void upload(Path folder, String prefix) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            files.filter(Files::isRegularFile).forEach(file -> client.putObject(
                    request -> request.bucket(BUCKET).key(prefix + "/" + folder.relativize(file)), file));
        }
    }

    public List<String> keys(String prefix) {
        return client.listObjectsV2(request -> request.bucket(BUCKET).prefix(prefix)).contents().stream()
                .map(S3Object::key)
                .filter(key -> !key.endsWith("/"))
                .toList();
    }

    @Override
    public void close() {
        client.close();
        process.destroyForcibly().onExit().join();
    }
}
