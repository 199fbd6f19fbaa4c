package dev.rowan.connectors.storage;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FolderStorageTest {
    @TempDir
    Path folder;

    @Test
    void keepsAFileWhereItCanBeMappedUntilItIsDeleted() throws IOException {
        DeepStorage storage = new FolderStorage(folder.resolve("deep"));
        Path staged = Files.writeString(storage.stagingPath("a/b"), "rows");
        assertThatThrownBy(() -> storage.fetch("a/b", Path::normalize)).isInstanceOf(NoSuchFileException.class);

        storage.put("a/b", staged);

        assertThat(staged).doesNotExist();
        assertThat(storage.fetch("a/b", Path::normalize)).hasContent("rows").startsWith(folder.resolve("deep"));
        storage.delete("a/b");
        assertThat(folder.resolve("deep/a")).isEmptyDirectory();
    }

    @Test
    void refusesAKeyThatLeavesTheFolder() {
        DeepStorage storage = new FolderStorage(folder.resolve("deep"));

        assertThatThrownBy(() -> storage.delete("../other")).isInstanceOf(IllegalArgumentException.class);
    }
}
