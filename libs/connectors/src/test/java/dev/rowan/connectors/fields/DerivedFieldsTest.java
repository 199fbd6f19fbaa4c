package dev.rowan.connectors.fields;

import static dev.rowan.connectors.text.Reading.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.connectors.format.Specs;
import dev.rowan.connectors.parquet.DuckFiles;
import dev.rowan.engine.type.JsonValues;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DerivedFieldsTest {
    private static final String CSV = "{'type': 'csv', 'findColumnsFromHeader': true}";
    private static final String RECORD =
            "{'at': {'ms': 5}, 'id': 1, 'a': {'b c': true, 'items': [{'n': 2, 'k': 'x'}, {'n': 4, 'k': 'y'}]}}";

    @TempDir
    Path folder;

    private void write(String file, String text) throws IOException {
        Files.createDirectories(folder.resolve(file).getParent());
        Files.writeString(folder.resolve(file), text.replace('\'', '"'));
    }

    private static String flatten(boolean discovers, String field) {
        return """
                {'type': 'json', 'flattenSpec': {'useFieldDiscovery': %s, 'fields': [
                  {'type': 'path', 'name': 'ts', 'expr': '$.at.ms'}, {'name': 'f', %s}]}}
                """.formatted(discovers, field);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            'type': 'root', 'expr': 'id'                              | 1
            'type': 'tree', 'nodes': ['a', 'b c']                     | true
            'type': 'jq', 'expr': '.a.items[1].k'                     | "y"
            'type': 'path', 'expr': '$.a[`b c`]'                      | true
            'type': 'path', 'expr': '$.a.items[-1].n'                 | 4
            'type': 'path', 'expr': '$.a.none.deeper'                 | null
            'type': 'path', 'expr': '$.a.items[*].k'                  | ["x","y"]
            'type': 'path', 'expr': '$.a.items[?(@.n > 3)].k'         | ["y"]
            'type': 'path', 'expr': '$.a.items.length()'              | 2
            'type': 'path', 'expr': '$..n'                            | [2,4]
            """)
    void aFlattenSpecPicksValuesAndTheTime(String field, String expected) throws IOException {
        write("in.json", RECORD);

        assertThat(Specs.readAll(folder, flatten(true, field), "f COMPLEX<json>", "id LONG").rows())
                .containsExactly(row(5L, JsonValues.parse(expected), 1L));
    }

    @Test
    void withoutFieldDiscoveryOnlyTheListedFieldsAreFound() throws IOException {
        write("in.json", RECORD);
        String field = "'type': 'jq', 'expr': '.a.items[0].k'";

        assertThat(Specs.discover(folder, flatten(false, field))).containsExactly("f STRING");
        assertThat(Specs.discover(folder, flatten(true, field)))
                .containsExactlyInAnyOrder("f STRING", "id LONG", "a COMPLEX<json>", "at COMPLEX<json>");
    }

    @Test
    void anExpressionThatCannotBeRunIsRefused() throws IOException {
        write("in.json", RECORD);

        assertThatThrownBy(() -> Specs.readAll(folder, flatten(true, "'type': 'jq', 'expr': '.a | keys'")))
                .hasMessageContainingAll("fields[1].expr", "jq path");
        assertThatThrownBy(() -> Specs.readAll(folder, flatten(true, "'type': 'path', 'expr': '$.a[?('")))
                .hasMessageContainingAll("[f]", "invalid path");
    }

    @Test
    void foldersGiveWhatARecordLacks() throws IOException {
        write("ts=1970-01-02/place=a%2Fb+c 5%/0.csv", "n\n1");
        write("ts=1970-01-03/place=__HIVE_DEFAULT_PARTITION__/0.csv", "n\n2");
        write("ts=1970-01-04/place=folder/0.csv", "n,place\n3,own\n4,");

        assertThat(Specs.readAll(folder, CSV, "n LONG", "place STRING").rows()).containsExactly(
                row(86_400_000L, 1L, "a/b+c 5%"), row(172_800_000L, 2L, null),
                row(259_200_000L, 3L, "own"), row(259_200_000L, 4L, "folder"));
    }

    @Test
    void aManifestStandsForTheFilesThatItNames() throws IOException {
        DuckFiles.write(folder.resolve("ts=7/live.parquet"), "SELECT 1 AS n");
        DuckFiles.write(folder.resolve("ts=7/dead.parquet"), "SELECT 2 AS n");
        write("_symlink_format_manifest/ts=7/manifest", "file:" + folder + "/ts=7/live.parquet\n");
        String source = "{'type': 'local', 'baseDir': '_symlink_format_manifest', 'filter': '*'}";

        assertThat(Specs.read(folder, source, "{'type': 'parquet'}", "n").rows()).containsExactly(row(7L, 1L));

        write("_symlink_format_manifest/ts=7/manifest", folder + "/../outside.parquet\n");
        assertThatThrownBy(() -> Specs.read(folder, source, "{'type': 'parquet'}", "n"))
                .hasMessageContaining("ROWAN_INPUT_ROOTS");
    }
}
