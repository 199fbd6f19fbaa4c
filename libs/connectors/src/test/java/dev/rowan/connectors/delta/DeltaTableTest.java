package dev.rowan.connectors.delta;

import static dev.rowan.connectors.delta.DeltaWriter.column;
import static dev.rowan.connectors.text.Reading.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.connectors.format.Specs;
import dev.rowan.connectors.parquet.DuckFiles;
import dev.rowan.engine.error.RowanException;
import io.delta.kernel.Table;
import io.delta.kernel.defaults.engine.DefaultEngine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import org.apache.hadoop.conf.Configuration;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DeltaTableTest {
    private static final long DAY = 86_400_000;
    private static final Map<String, String> FIRST = Map.of("ts", "1970-01-01", "place", "a b/c");
    private static final Map<String, String> SECOND = Map.of("ts", "1970-01-02");

    @TempDir
    Path folder;
    private Path root;
    private Path table;

    @BeforeEach
    void choosePlaces() {
        root = folder.resolve("allowed");
        table = root.resolve("my table");
    }

    private DeltaWriter newTable() {
        return new DeltaWriter(table, List.of(column("ts", "date"), column("place", "string"), column("n", "long"),
                column("at", "timestamp")), "ts", "place");
    }

    private List<List<Object>> read(String settings, String... columns) {
        return Specs.read(root, "{'type': 'delta', 'tablePath': 'my table'" + settings + "}", "null", columns).rows();
    }

    @Test
    void aVersionHasItsLiveFilesWithTheirPartitionValues() throws IOException {
        newTable().add("place=a%20b/1.parquet", FIRST, "SELECT 1 n").add("2.parquet", SECOND, "SELECT 2 n").commit()
                .remove("2.parquet").add("3.parquet", SECOND, "SELECT 3 n").commit();

        assertThat(read("", "place", "n")).containsExactlyInAnyOrder(row(0L, "a b/c", 1L), row(DAY, null, 3L));
        assertThat(read(", 'snapshotVersion': 0", "n")).containsExactlyInAnyOrder(row(0L, 1L), row(DAY, 2L));
        assertThatThrownBy(() -> read(", 'snapshotVersion': 77")).hasMessageContainingAll("my table", "77");
        assertThatThrownBy(() -> Specs.readAll(root, "{'type': 'parquet'}")).hasMessageContaining("source [delta]");
    }

    @Test
    void aCheckpointStandsForTheCommitsBeforeIt() throws IOException {
        table = root.resolve("plain");
        DeltaWriter writer = newTable().add("1.parquet", FIRST, "SELECT 1 n").add("2.parquet", FIRST, "SELECT 2 n");
        writer.commit().remove("2.parquet").commit();
        DefaultEngine kernel = DefaultEngine.create(new Configuration());
        Table.forPath(kernel, table.toString()).checkpoint(kernel, 1);
        Files.delete(table.resolve("_delta_log/00000000000000000000.json"));
        writer.add("3.parquet", SECOND, "SELECT 3 n").commit();
        Files.move(table, root.resolve("my table"));

        assertThat(read("", "n")).containsExactly(row(0L, 1L), row(DAY, 3L));
    }

    @Test
    void deletedRowsAreLeftOutOfEveryRowGroup() throws IOException {
        Set<Long> deleted = Set.of(0L, 2047L, 2048L, 4999L);
        newTable().add("1.parquet", FIRST, "SELECT range n FROM range(5000)", "ROW_GROUP_SIZE 2048").commit()
                .delete("1.parquet", 0, 2047, 2048, 4999).commit();

        assertThat(read("", "n")).isEqualTo(
                LongStream.range(0, 5000).filter(n -> !deleted.contains(n)).mapToObj(n -> row(0L, n)).toList());
        assertThat(read(", 'snapshotVersion': 0")).hasSize(5000);
    }

    @ParameterizedTest
    @CsvSource({"name, c2, c3, c4", "id, x, y, z"})
    void mappedColumnsTakeTheirPresentNames(String mode, String number, String struct, String member)
            throws IOException {
        Map<String, Object> members = DeltaWriter.struct(List.of(column("inner", "long", 4)));
        new DeltaWriter(table, mode,
                List.of(column("ts", "date", 1), column("renamed", "long", 2), column("nested", members, 3)), "ts")
                .add("1.parquet", Map.of("c1", "1970-01-02"),
                        "SELECT 5 %s, {'%s': 6, 'old': 7} %s, 8 dropped".formatted(number, member, struct),
                        "FIELD_IDS {%s: 2, %s: {__duckdb_field_id: 3, %s: 4, old: 8}, dropped: 9}"
                                .formatted(number, struct, member))
                .commit();

        assertThat(read("", "renamed", "nested")).containsExactly(row(DAY, 5L, Map.of("inner", 6L)));
        assertThatThrownBy(() -> read("", "dropped")).hasMessageContaining("The table has no column [dropped]");
    }

    @Test
    void aFilterDecidesEachRowAsSqlWould() throws IOException {
        newTable().add("1.parquet", FIRST, "SELECT n, make_timestamp(n * 100) \"at\" FROM unnest([1, 2, NULL]) t(n)")
                .add("2.parquet", SECOND, "SELECT 3 n").commit();
        String isTwo = "{'type': '=', 'column': 'n', 'value': '2'}";
        String isLate = "{'type': '>', 'column': 'ts', 'value': '1970-01-01'}";

        assertThat(filtered(isTwo)).containsExactly(2L);
        assertThat(filtered(isLate)).containsExactly(3L);
        assertThat(filtered("{'type': 'not', 'filter': " + isTwo + "}")).containsExactly(1L, 3L);
        assertThat(filtered("{'type': 'or', 'filters': [" + isTwo + ", " + isLate + "]}")).containsExactly(2L, 3L);
        assertThat(filtered("{'type': 'not', 'filter': {'type': '=', 'column': 'place', 'value': 'x'}}"))
                .containsExactly(1L, 2L, null);
        assertThat(filtered("{'type': '>', 'column': 'at', 'value': '1970-01-01 00:00:00.0001'}")).containsExactly(2L);
        assertThatThrownBy(() -> filtered("{'type': '=', 'column': 'm', 'value': '1'}")).hasMessageContaining("[m]");
        assertThatThrownBy(() -> filtered("{'type': '=', 'column': 'n', 'value': 'x'}")).hasMessageContaining("[x]");
    }

    private List<Object> filtered(String filter) {
        return read(", 'filter': " + filter, "n").stream().map(List::getLast).toList();
    }

    @Test
    void aFileThatDiffersFromTheLogIsRefused() throws IOException {
        DuckFiles.write(table.resolve("1.parquet"), "SELECT 1 n");
        newTable().logAdd("1.parquet", FIRST, 2).commit();

        assertThatThrownBy(() -> read("")).hasMessageContainingAll("1.parquet", "1 rows", "log says 2");

        Files.delete(table.resolve("1.parquet"));
        assertThatThrownBy(() -> read("")).hasMessageContainingAll("1.parquet", "does not exist");
    }

    @ParameterizedTest
    @ValueSource(strings = {"../../outside.parquet", "FOLDER/outside.parquet"})
    void aLogCannotLeadOutOfTheAllowedFolders(String path) throws IOException {
        Files.createDirectories(table);
        newTable().add(path.replace("FOLDER", folder.toString()), FIRST, "SELECT 1 n").commit();

        assertThatThrownBy(() -> read("")).hasMessageContainingAll("outside.parquet", "ROWAN_INPUT_ROOTS");
    }

    @Test
    void aFeatureThatCannotBeHonouredIsRefused() throws IOException {
        List<String> features = List.of("fromTheFuture");
        newTable().commit().action("protocol", Map.of("minReaderVersion", 3, "minWriterVersion", 7,
                "readerFeatures", features, "writerFeatures", features)).commit();

        assertThatThrownBy(() -> read("")).isInstanceOf(RowanException.class).hasMessageContaining("fromTheFuture");
    }
}
