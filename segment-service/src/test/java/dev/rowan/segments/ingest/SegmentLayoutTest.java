package dev.rowan.segments.ingest;

import static dev.rowan.segments.ingest.TestLoad.row;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whatever the memory and the order of the input, the same rows are stored, in few segments. */
class SegmentLayoutTest {
    private static final long DAY = 86_400_000;
    private static final int ROWS = 12_000;
    private static final int DAYS = 12;

    @TempDir
    Path folder;

    /** Time, a key, a number. */
    private static List<List<Object>> events(boolean shuffled) {
        Random random = new Random(7);
        List<List<Object>> events = new ArrayList<>();
        for (long i = 0; i < ROWS; i++) {
            events.add(row(i * DAYS * DAY / ROWS, "key" + random.nextInt(40), i));
        }
        if (shuffled) {
            Collections.shuffle(events, random);
        }
        return events;
    }

    private TestLoad load(long memoryBytes) {
        TestLoad load = new TestLoad(folder)
                .with("dataSchema/dimensionsSpec/dimensions", "['k', {'type': 'long', 'name': 'v'}]");
        load.memoryBytes = memoryBytes;
        return load;
    }

    private static String[] records(List<List<Object>> events) {
        return events.stream().map(event -> "{'ts': %s, 'k': '%s', 'v': %s}".formatted(event.toArray()))
                .toArray(String[]::new);
    }

    @ParameterizedTest
    @CsvSource({"false, 64000000", "true, 64000000", "false, 250000", "true, 250000"})
    void eachChunkGetsOneSegment(boolean shuffled, long memoryBytes) {
        TestLoad load = load(memoryBytes).run(records(events(shuffled)));

        assertThat(load.segments()).hasSize(DAYS);
        assertThat(load.rows()).isEqualTo(events(false));
    }

    @Test
    void aChunkLargerThanMemoryIsCutIntoSegmentsThatFit() {
        TestLoad load =
                load(100_000).with("dataSchema/granularitySpec/segmentGranularity", "'all'").run(records(events(true)));

        assertThat(load.segments()).hasSizeBetween(2, 40);
        assertThat(new HashSet<>(load.rows())).isEqualTo(new HashSet<>(events(false)));
        assertThat(load.rows()).hasSize(ROWS);
    }

    @Test
    void inputThatStartsAgainCostsAtMostOneMoreSegmentForEachChunk() {
        List<List<Object>> thrice = Collections.nCopies(3, events(false)).stream().flatMap(List::stream).toList();

        TestLoad load = load(800_000).run(records(thrice));

        assertThat(load.segments()).hasSizeLessThanOrEqualTo(2 * DAYS);
        assertThat(load.rows()).hasSize(3 * ROWS);
    }

    @Test
    void allButTheLastSegmentOfAChunkAreFull() {
        TestLoad load =
                load(250_000).with("tuningConfig/partitionsSpec", "{'type': 'dynamic', 'maxRowsPerSegment': 300}")
                .run(records(events(true)));

        assertThat(load.segments()).hasSize(4 * DAYS).filteredOn(segment -> segment.rows() == 300).hasSize(3 * DAYS);
    }

    @ParameterizedTest
    @CsvSource({"64000000", "100000"})
    void hashedRollupIsPerfectAndKeepsEachKeyInOneShard(long memoryBytes) {
        List<List<Object>> events = events(true);
        TestLoad load = load(memoryBytes)
                .with("dataSchema/dimensionsSpec/dimensions", "['k']")
                .with("dataSchema/metricsSpec", "[{'type': 'longSum', 'name': 'v', 'fieldName': 'v'}]")
                .with("dataSchema/granularitySpec", "{'segmentGranularity': 'month', 'queryGranularity': 'day'}")
                .with("tuningConfig/partitionsSpec", "{'targetRowsPerSegment': 200, 'partitionDimensions': ['k']}")
                .run(records(events));

        Map<List<Object>, Long> sums = new HashMap<>();
        events.forEach(event ->
                sums.merge(row((Long) event.get(0) / DAY * DAY, event.get(1)), (Long) event.get(2), Long::sum));
        assertThat(load.rows().stream().collect(Collectors.toMap(row -> row.subList(0, 2), row -> (Long) row.get(2))))
                .isEqualTo(sums);
        assertThat(load.segments()).hasSize(3);
        assertThat(load.change.added().stream()
                .flatMap(added -> load.rows(added).stream().map(row -> row.get(1)).distinct()))
                .doesNotHaveDuplicates();
    }

    @Test
    void columnsThatAppearOrWidenLateApplyToSpilledRowsToo() {
        List<String> records = new ArrayList<>();
        for (int i = 0; i < 3000; i++) {
            records.add("{'ts': %d, 'k': 'a', 'v': 1}".formatted(i % 2));
        }
        records.add("{'ts': 2, 'k': ['a', 'b'], 'v': 1.5, 'late': 'x'}");
        TestLoad load = load(20_000)
                .with("dataSchema/dimensionsSpec", "{'dimensions': ['k'], 'useSchemaDiscovery': true}")
                .with("dataSchema/metricsSpec", "[{'type': 'count', 'name': 'n'}]")
                .with("dataSchema/granularitySpec/rollup", "true")
                .with("tuningConfig/forceGuaranteedRollup", "true")
                .run(records.toArray(String[]::new));

        assertThat(load.rows()).containsExactly(
                row(0L, row("a"), 1.0, null, 1500L),
                row(1L, row("a"), 1.0, null, 1500L),
                row(2L, row("a", "b"), 1.5, "x", 1L));
    }
}
