package dev.rowan.connectors.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.contracts.spec.InputSourceSpec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InputSourcesTest {
    private Path root;
    private Path outside;
    private InputSources sources;

    @BeforeEach
    void createFolders(@TempDir Path folder) throws IOException {
        root = Files.createDirectories(folder.resolve("import"));
        outside = Files.createDirectories(folder.resolve("import-not"));
        Files.writeString(outside.resolve("private.csv"), "x");
        Files.createDirectories(root.resolve("below"));
        for (String name : List.of("b.csv", "a.csv", "a.json", "below/c.csv", "acsv")) {
            Files.writeString(root.resolve(name), name);
        }
        sources = new InputSources(List.of(root));
    }

    private List<String> list(String baseDir, String filter, String... files) {
        return sources.list(new InputSourceSpec.Local(baseDir, filter, List.of(files))).stream()
                .map(file -> Path.of(file.name()).getFileName().toString())
                .toList();
    }

    @Test
    void findsEachMatchingFileOnceAndInOrder() {
        assertThat(list(root.toString(), "*.csv", "a.csv", "a.json"))
                .containsExactly("a.csv", "b.csv", "c.csv", "a.json");
    }

    @Test
    void refusesEveryWayOutOfTheRoots() throws IOException {
        Files.createSymbolicLink(root.resolve("link.csv"), outside.resolve("private.csv"));
        Files.createSymbolicLink(root.resolve("below/door"), outside);

        for (String file : List.of(outside + "/private.csv", outside + "/absent.csv", "../import-not/private.csv",
                "link.csv", "below/door/private.csv", "below/door/../import-not/private.csv")) {
            assertThatThrownBy(() -> list(null, "*", file)).hasMessageContaining("ROWAN_INPUT_ROOTS");
        }
        for (Path folder : List.of(outside, root, root.resolve("below"))) {
            assertThatThrownBy(() -> list(folder.toString(), "*.csv")).hasMessageContaining("ROWAN_INPUT_ROOTS");
        }
    }

    @Test
    void saysWhenThereIsNothingToRead() {
        assertThatThrownBy(() -> list(root.toString(), "*.tsv")).hasMessageContaining("matches the filter [*.tsv]");
        assertThatThrownBy(() -> list(null, "*", "absent.csv")).hasMessageContaining("does not exist");
        assertThatThrownBy(() -> list(null, "*", "below")).hasMessageContaining("is not a file");
    }
}
