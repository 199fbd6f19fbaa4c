package dev.rowan.segments.ingest;

import static dev.rowan.segments.ingest.TestLoad.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.connectors.storage.DeepStorage;
import dev.rowan.contracts.task.TaskProgress;
import dev.rowan.engine.time.Interval;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BatchLoaderTest {
    private static final String DIMENSIONS = "dataSchema/dimensionsSpec/dimensions";
    private static final String TRANSFORMS = "dataSchema/transformSpec/transforms";
    private static final String METRICS = "dataSchema/metricsSpec";
    private static final long DAY = 86_400_000;

    private TestLoad load;

    @BeforeEach
    void createLoad(@TempDir Path folder) {
        load = new TestLoad(folder);
    }

    @Test
    void discoversEveryFieldThatIsNotOtherwiseUsed() {
        load.with("dataSchema/dimensionsSpec", "{'useSchemaDiscovery': true, 'dimensionExclusions': ['secret']}")
                .with(METRICS,
                        "[{'type': 'floatSum', 'name': 'total', 'fieldName': 'v'}, {'type': 'count', 'name': 'n'}]")
                .with(TRANSFORMS, "[{'name': 'z', 'expression': 'upper(z)'}, {'name': 'unused', 'expression': '1'}]")
                .run("{'ts': 2, 'z': 'b', 'v': 1.5, 'secret': 1, 'never': null}", "{'ts': 1, 'tags': [1, 2]}");

        assertThat(load.fields())
                .containsExactly("__time LONG", "tags ARRAY<LONG>", "z STRING", "total FLOAT", "n LONG");
        assertThat(load.rows()).containsExactly(row(1L, row(1L, 2L), null, null, 1L), row(2L, null, "B", 1.5, 1L));
    }

    @Test
    void aTransformSeesEachRowsOwnTypes() {
        load.with(DIMENSIONS, "[{'type': 'double', 'name': 'half'}, {'type': 'long', 'name': 'open'}, 'country']")
                .with(TRANSFORMS, """
                        [{'name': 'half', 'expression': 'v / 2'}, {'name': 'open', 'expression': 'open == `true`'},
                         {'name': 'country', 'expression': 'lookup(country, `countries`)'}]""")
                .run("{'ts': 1, 'v': 3, 'open': true, 'country': 'NO'}", "{'ts': 2, 'v': 3.5, 'open': 'true'}",
                        "{'ts': 3, 'open': false}");

        assertThat(load.rows())
                .containsExactly(row(1L, 1.0, 1L, "Norway"), row(2L, 1.75, 1L, null), row(3L, null, 0L, null));
    }

    @Test
    void accountsForEveryRecord() {
        load.with(DIMENSIONS, "[{'type': 'long', 'name': 'v'}, {'type': 'long', 'name': 'w'}, 'typo']")
                .with(TRANSFORMS, "[{'name': 'w', 'expression': 'w * 2'}]")
                .with("dataSchema/transformSpec/filter", "{'type': 'null', 'column': 'drop'}")
                .with("dataSchema/granularitySpec/intervals", "['1970-01-01/P1D']")
                .with("tuningConfig/maxParseExceptions", "3")
                .run("{'ts': 1, 'v': 1, 'w': 2}", "{'ts': 2, 'v': 'x', 'drop': 1}", "{'ts': '1999-01-01', 'v': 'x'}",
                        "{'ts': 3, 'v': 'x'}", "broken", "{'ts': 4, 'w': 9223372036854775807}");

        assertThat(load.rows()).containsExactly(row(1L, 1L, 4L, null));
        TaskProgress progress = load.progress();
        assertThat(row(progress.processed(), progress.thrownAway(), progress.unparseable())).isEqualTo(row(1L, 2L, 3L));
        assertThat(progress.unparseableEvents()).extracting(event -> event.get("input"))
                .containsExactly("[in], line 4", "[in], line 5", "[in], line 6");
        assertThat(load.log).anyMatch(line -> line.contains("no record has a value for [typo]"));
    }

    @Test
    void aMetricRefusesTextThatIsNotItsNumber() {
        load.with(METRICS, """
                [{'type': 'filtered', 'filter': {'type': 'selector', 'dimension': 'v', 'value': 'x'},
                  'aggregator': {'type': 'longSum', 'name': 'total', 'fieldName': 'v'}}]""");

        assertThatThrownBy(() -> load.run("{'ts': 1, 'v': 1}", "{'ts': 1, 'v': 'many'}"))
                .hasMessageContainingAll("[in], line 2", "[many] in column [v]", "maxParseExceptions");
    }

    @Test
    void toleranceDoesNotLetAWhollyUnreadableInputEmptyATable() {
        load.with("tuningConfig/maxParseExceptions", "100");

        assertThatThrownBy(() -> load.run("ts,v", "1,2")).hasMessageContaining("No row of the input is readable");
    }

    @Test
    void rollupKeepsListsWholeAndRemembersWhenTheLastValueHappened() {
        load.with("dataSchema/granularitySpec", "{'queryGranularity': 'second'}")
                .with(DIMENSIONS, "['tags']")
                .with(METRICS, """
                        [{'type': 'count', 'name': 'n'}, {'type': 'stringLast', 'name': 'last', 'fieldName': 's'},
                         {'type': 'filtered', 'name': 'big', 'filter': {'type': 'expression', 'expression': 'v > 1'},
                          'aggregator': {'type': 'longSum', 'name': 'x', 'fieldName': 'v'}}]""")
                .run("{'ts': 1900, 'tags': ['a', 'b'], 's': 'late', 'v': 1}", "{'ts': 1500, 'tags': 'a', 's': 'only'}",
                        "{'ts': 1100, 'tags': ['b', 'a'], 's': 'early', 'v': 5}");

        assertThat(load.rows()).containsExactly(
                row(1000L, row("a"), 1L, "only", 1500L, null), row(1000L, row("a", "b"), 2L, "late", 1900L, 5L));
    }

    @Test
    void aRowIsNeverTruncatedOutOfItsChunk() {
        load.with("dataSchema/granularitySpec/queryGranularity", "'year'").run("{'ts': '1970-01-03T12:00'}");

        assertThat(load.rows()).containsExactly(row(2 * DAY));
    }

    @Test
    void anAppendLeasesAndReplacesNothing() {
        load.with("ioConfig/appendToExisting", "true").run("{'ts': 1}");

        assertThat(load.leased).isEmpty();
        assertThat(load.change.replaced()).isEmpty();
    }

    @Test
    void anOverwriteReplacesOnlyTheChunksThatGetRows() {
        load.run("{'ts': 1}", "{'ts': '1970-01-03'}");

        assertThat(load.leased).containsExactly(Interval.ETERNITY);
        assertThat(load.change.replaced()).containsExactly(new Interval(0, DAY), new Interval(2 * DAY, 3 * DAY));
    }

    @Test
    void dropExistingAlsoEmptiesTheRestOfItsIntervals() {
        load.with("dataSchema/granularitySpec/intervals", "['1970-01-01T12/P2D']")
                .with("ioConfig/dropExisting", "true")
                .run("{'ts': 1}");

        assertThat(load.leased).containsExactly(new Interval(0, 3 * DAY));
        assertThat(load.change.replaced()).containsExactly(new Interval(0, 5 * DAY / 2));
    }

    @Test
    void anEmptyFileDropsNothing() {
        load.with("dataSchema/granularitySpec/intervals", "['2024/2025']").with("ioConfig/dropExisting", "true");

        assertThatThrownBy(() -> load.run("")).hasMessageContaining("The input has no bytes");
    }

    @Test
    void secondsThatWereReadAsMillisecondsGetAWarning() {
        assertThat(load.run("{'ts': 1704067200}").log).anyMatch(line -> line.contains("every row is in 1970"));
    }

    @Test
    void aFailureLateInTheInputLeavesNoFile() throws IOException {
        load.memoryBytes = 20_000;
        load.with("tuningConfig/maxRowsPerSegment", "100");
        String[] records =
                IntStream.range(0, 1000).mapToObj(i -> i < 999 ? "{'ts': " + i + "}" : "?").toArray(String[]::new);

        assertThatThrownBy(() -> load.run(records)).hasMessageContaining("line 1000");
        assertThat(load.storedFiles()).isEmpty();
    }

    @Test
    void aFailedUploadFailsTheLoad() throws IOException {
        load.storageFaults = storage -> (DeepStorage) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {DeepStorage.class}, (_, method, arguments) -> {
                    if (method.getName().equals("put")) {
                        throw new IOException("No space left on device");
                    }
                    return method.invoke(storage, arguments);
                });

        assertThatThrownBy(() -> load.run("{'ts': 1}")).hasMessageContaining("No space left");
        assertThat(load.storedFiles()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            transformSpec/transforms | [{'name': 'a', 'expression': '1 +'}] | transforms[a].expression
            transformSpec/transforms | [{'name': 'a', 'expression': 'nope(b)'}] | nope
            transformSpec/filter | {'type': 'selecter'} | selecter
            metricsSpec | [{'type': 'longSum', 'name': 'a'}] | fieldName
            metricsSpec | [{'type': 'doubleMean', 'name': 'a', 'fieldName': 'b'}] | cannot be merged
            granularitySpec/segmentGranularity | 'fortnight' | segmentGranularity
            granularitySpec/intervals | ['2024/2024'] | granularitySpec.intervals
            """)
    void aMistakeInTheSchemaIsFoundBeforeAnythingIsLeased(String path, String value, String message) {
        assertThatThrownBy(() -> load.with("dataSchema/" + path, value).run("")).hasMessageContaining(message);
        assertThat(load.leased).isEmpty();
    }
}
