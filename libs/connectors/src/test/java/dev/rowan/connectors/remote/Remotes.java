package dev.rowan.connectors.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowan.connectors.source.InputFile;
import dev.rowan.connectors.source.InputSources;
import dev.rowan.connectors.source.Places;
import dev.rowan.contracts.spec.AllowedHosts;
import dev.rowan.contracts.spec.S3Location;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** What the tests of remote stores share. */
final class Remotes {
    static {
        System.setProperty("aws.disableEc2Metadata", "true");
    }

    private Remotes() {}

    /** The operator's S3 is the server, with deep storage in {@code s3://lake/deep}. */
    static InputSources sources(FakeServer s3, Path folder, String... allowedHosts) {
        S3Account account = new S3Account(Map.of(S3Account.ENDPOINT, s3.uri("").toString(),
                S3Account.ACCESS_KEY_ID, "operator-id", S3Account.SECRET_ACCESS_KEY, "operator-secret"));
        return new InputSources(new Places(List.of(folder), List.of(folder.resolve("deep")),
                new AllowedHosts(List.of(allowedHosts)), account, S3Location.parse("s3://lake/deep"), null, folder));
    }

    static String text(InputFile file) {
        return text(file, 0, file.size());
    }

    static String text(InputFile file, long from, long to) {
        try (InputStream bytes = file.open(from, to)) {
            return new String(bytes.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
