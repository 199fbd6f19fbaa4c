package dev.rowan.segments.upload;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.connectors.source.InputFile;
import dev.rowan.connectors.source.InputSources;
import dev.rowan.connectors.storage.DeepStorage;
import dev.rowan.connectors.storage.FolderStorage;
import dev.rowan.contracts.spec.InputSourceSpec;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UploadsTest {
    @TempDir
    Path folder;

    private Instant now = Instant.now();
    private Uploads uploads;
    private InputSources sources;

    @BeforeEach
    void open() {
        DeepStorage storage = new FolderStorage(folder.resolve("deep"));
        uploads = new Uploads(storage, folder.resolve("markers"), 5, () -> now);
        sources = new InputSources(List.of(folder.resolve("import"))).withUploadsIn(storage);
    }

    private InputSourceSpec.Upload store(String content) throws IOException {
        return uploads.store("../day=1/a.csv", new ByteArrayInputStream(content.getBytes(UTF_8)), -1);
    }

    private long fileCount() throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            return files.filter(Files::isRegularFile).count();
        }
    }

    @Test
    void anUploadIsReadUnderItsBareName() throws IOException {
        InputFile file = sources.list(store("12345")).getFirst();

        assertThat(file.name()).isEqualTo("a.csv");
        assertThat(file.open()).hasContent("12345");
    }

    @Test
    void oneOverTheLimitLeavesNothing() throws IOException {
        assertThatThrownBy(() -> store("123456")).hasMessageContaining(Uploads.LIMIT_SETTING);
        assertThat(fileCount()).isZero();
    }

    @Test
    void anExpiredUploadIsRefusedAndADayLaterDeleted() throws IOException {
        now = now.minus(Duration.ofHours(25));
        InputSourceSpec.Upload upload = store("1");
        now = now.plus(Duration.ofHours(25));
        uploads.deleteExpired();

        assertThatThrownBy(() -> sources.list(upload)).hasMessageContaining("expired");
        assertThat(fileCount()).isPositive();
        now = now.plus(Duration.ofDays(1));
        uploads.deleteExpired();
        assertThat(fileCount()).isZero();
    }

    @Test
    void anIdCannotNameAnythingElseInDeepStorage() {
        assertThatThrownBy(() -> uploads.delete("../2024-01-01/a.segment"))
                .hasMessageContaining("not the id of an upload");
    }
}
