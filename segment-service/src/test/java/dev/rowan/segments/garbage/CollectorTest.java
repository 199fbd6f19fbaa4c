package dev.rowan.segments.garbage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.connectors.storage.FolderStorage;
import dev.rowan.contracts.catalog.Garbage;
import dev.rowan.contracts.spec.KillSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CollectorTest {
    private static final String KEY = "2026-01-01/" + new UUID(1, 2) + ".segment";

    @TempDir
    private Path root;

    @Test
    void aCatalogTakesNothingFromStorageThatAnotherHasMarkedOrThatIsOlderThanItself() throws IOException {
        Files.createDirectories(root.resolve(KEY).getParent());
        Files.setLastModifiedTime(Files.createFile(root.resolve(KEY)), FileTime.fromMillis(5000));

        assertThat(orphansFor("first", 0)).containsExactly(KEY);
        assertThat(orphansFor("second", 0)).isEmpty();
        assertThat(orphansFor("first", 0)).isEmpty();
        Files.delete(root.resolve("owners/first"));
        assertThat(orphansFor("second", 0)).containsExactly(KEY);
        assertThat(orphansFor("second", 6000)).isEmpty();
    }

    private List<String> orphansFor(String id, long createdAt) {
        List<String> shown = new ArrayList<>();
        new Collector(new Garbage() {
            @Override
            public Identity identity() {
                return new Identity(id, createdAt);
            }

            @Override
            public void found(List<FoundFile> files) {
                files.forEach(file -> shown.add(file.key()));
            }

            @Override
            public int kill(KillSpec spec) {
                return 0;
            }

            @Override
            public List<String> due() {
                return List.of();
            }

            @Override
            public void deleted(List<String> keys) {}

            @Override
            public void reading(String node, long ageMillis) {}
        }, new FolderStorage(root)).findOrphans();
        return shown;
    }
}
