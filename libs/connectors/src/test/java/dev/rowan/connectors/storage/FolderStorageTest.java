package dev.rowan.connectors.storage;

class FolderStorageTest {
    @TempDir
    Path folder;

    @Test
    void keepsAFileWhereItCanBeMappedUntilItIsDeleted() throws IOException {
        DeepStorage storage = new FolderStorage(folder.resolve("deep"));
        Path staged = Files.writeString(storage.stagingPath("a/b"), "rows");
        assertThatThrownBy(() -> storage.fetch("a/b", folder)).isInstanceOf(NoSuchFileException.class);

        storage.put("a/b", staged);

        assertThat(staged).doesNotExist();
        assertThat(storage.fetch("a/b", folder)).hasContent("rows").startsWith(folder.resolve("deep"));
        storage.delete("a/b");
        assertThat(folder.resolve("deep/a")).isEmptyDirectory();
    }

    @Test
    void refusesAKeyThatLeavesTheFolder() {
        DeepStorage storage = new FolderStorage(folder.resolve("deep"));

        assertThatThrownBy(() -> storage.delete("../other")).isInstanceOf(IllegalArgumentException.class);
    }
}
