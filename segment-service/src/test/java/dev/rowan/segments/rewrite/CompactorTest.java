package dev.rowan.segments.rewrite;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.contracts.catalog.ChangeKind;
import dev.rowan.contracts.spec.CompactSpec;
import dev.rowan.engine.time.Intervals;
import dev.rowan.planner.ingest.CompactionTarget;
import dev.rowan.segments.ingest.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

class CompactorTest {
    private static final String COUNTED = """
            'granularitySpec': {'queryGranularity': 'day', 'rollup': true},
            'metricsSpec': [{'type': 'count', 'name': 'events'}, {'type': 'longSum', 'name': 'n', 'fieldName': 'n'}]""";

    @TempDir
    private Path folder;
    private Warehouse tables;

    @BeforeEach
    void open() {
        tables = new Warehouse(folder, 4 << 20);
    }

    @AfterEach
    void close() {
        tables.close();
    }

    private void append(String chunks, String... records) {
        String schema = "'granularitySpec': {'rollup': false, 'segmentGranularity': '" + chunks + "'}, "
                + "'dimensionsSpec': {'useSchemaDiscovery': true}";
        tables.load(schema, true, List.of(records));
    }

    private List<String> chunks() {
        return tables.snapshot("t").table().segments().stream()
                .map(segment -> Intervals.format(segment.chunk()).replaceAll("2026-|T00:00:00.000Z", ""))
                .toList();
    }

    @Test
    void segmentsWithOtherColumnsAndTypesMergeWithoutChangingAValue() {
        append("day", "{'ts': '2026-01-01T01', 'v': 1, 'a': ['x', null], 'doc': {'k': [1]}}");
        append("day", "{'ts': '2026-01-01T02', 'v': 1.5, 'b': true}");
        append("day", "{'ts': '2026-01-02T00', 'v': 'text'}");
        String all = "SELECT __time, v, a, b, doc FROM t";
        List<String> before = tables.query(all);

        assertThat(tables.compact("2026-01-01/P1D").query(all)).isEqualTo(before);
        assertThat(tables.change.kind()).isEqualTo(ChangeKind.COMPACT);
        assertThat(chunks()).containsExactly("01-01/01-02", "01-02/01-03");
    }

    @Test
    void everyKindOfMetricSurvivesAMerge() {
        String metrics = Stream.of("longSum", "doubleMin", "floatMax", "floatSum", "longFirst", "stringLast",
                        "hyperUnique", "HLLSketchBuild", "thetaSketch", "quantilesDoublesSketch")
                .map(type -> "{'type': '%s', 'name': 'm_%1$s', 'fieldName': 'n'}".formatted(type))
                .collect(Collectors.joining(","));
        for (int n : List.of(5, 9, 2)) {
            tables.load("'granularitySpec': {'queryGranularity': 'day'}, 'metricsSpec': [" + metrics + "]", true,
                    List.of("{'ts': '2026-01-01T0%d', 'k': ['a', 'b'], 'n': %1$d}".formatted(n)));
        }
        String totals = """
                SELECT k, SUM(m_longSum), MIN(m_doubleMin), MAX(m_floatMax), SUM(m_floatSum), EARLIEST(m_longFirst),
                  LATEST(m_stringLast, 9), APPROX_COUNT_DISTINCT(m_hyperUnique),
                  APPROX_COUNT_DISTINCT_DS_HLL(m_HLLSketchBuild), APPROX_COUNT_DISTINCT_DS_THETA(m_thetaSketch),
                  APPROX_QUANTILE_DS(m_quantilesDoublesSketch, 0.5) FROM t GROUP BY 1 ORDER BY 1""";

        assertThat(tables.compact("2026/2027").query(totals))
                .containsExactly("a,16,2.0,9.0,16.0,2,9,3,3,3,5.0", "b,16,2.0,9.0,16.0,2,9,3,3,3,5.0");
        assertThat(tables.query("SELECT COUNT(*) FROM t")).containsExactly("1");
    }

    @Test
    void aSketchThatSqlStoredStaysAsPreciseAsItWasAskedToBe() {
        for (int load = 0; load < 2; load++) {
            tables.write("""
                    SET finalizeAggregations = FALSE;
                    INSERT INTO t SELECT DS_THETA(a * 200 + b + %d, 65536) AS people
                    FROM UNNEST(ARRAY[%s]) AS x (a) CROSS JOIN UNNEST(ARRAY[%2$s]) AS y (b) PARTITIONED BY ALL
                    """.formatted(
                    load, IntStream.range(0, 200).mapToObj(String::valueOf).collect(Collectors.joining(","))));
        }

        assertThat(tables.compact("1970/1971").query("SELECT THETA_SKETCH_ESTIMATE(people) FROM t"))
                .containsExactly("40001.0");
    }

    @Test
    void whatLiesOutsideTheIntervalIsNeitherFilteredNorMoved() {
        append("month", "{'ts': '2026-01-05', 'k': 'a'}", "{'ts': '2026-01-05', 'k': 'b'}",
                "{'ts': '2026-01-20', 'k': 'b'}");

        tables.compact("2026-01-05/P1D", "'segmentGranularity': 'day'",
                "'transformSpec': {'filter': {'type': 'selector', 'dimension': 'k', 'value': 'a'}}");

        assertThat(tables.change.kind()).isEqualTo(ChangeKind.UPDATE);
        assertThat(tables.progress().thrownAway()).isEqualTo(1);
        assertThat(tables.query("SELECT EXTRACT(DAY FROM __time), k FROM t")).containsExactly("5,a", "20,b");
        assertThat(chunks()).containsExactly("01-05/01-06", "01-01/02-01");
    }

    @Test
    void lateRowsJoinReshapedOnesWhichAreNotFilteredOrCountedAgain() throws IOException {
        String[] target = {COUNTED, "'dimensionsSpec': {'dimensions': ['k']}",
            "'transformSpec': {'filter': {'type': 'selector', 'dimension': 'keep', 'value': 'y'}}"};
        append("day", "{'ts': '2026-01-01T01', 'k': 'a', 'n': 1, 'keep': 'y'}",
                "{'ts': '2026-01-01T02', 'k': 'a', 'n': 2, 'keep': 'y'}", "{'ts': '2026-01-01T02', 'k': 'a', 'n': 9}");
        tables.compact("2026/2027", target);
        append("day", "{'ts': '2026-01-01T03', 'k': 'a', 'n': 4, 'keep': 'y'}");

        assertThat(tables.compact("2026/2027", target).query("SELECT k, events, n FROM t")).containsExactly("a,3,7");
        assertThat(tables.storedFiles()).isEqualTo(4);

        append("day", "{'ts': '2027-01-01', 'keep': 'y'}");
        target[0] = COUNTED.replace("day", "month");
        assertThat(tables.compact("2026/2027", target).query("SELECT SUM(events) FROM t")).containsExactly("3");
        assertThatThrownBy(() -> tables.compact("2026/2027", target[2].replace("'y'", "'yes'")))
                .hasMessageContaining("reads [keep], which an earlier compaction took");
    }

    @Test
    void aMetricThatTheRowsHaveAlreadyIsMerged() {
        tables.load(COUNTED, true, Collections.nCopies(3, "{'ts': '2026-01-01', 'k': 'a', 'n': 2}"));

        assertThat(tables.compact("2026/2027", COUNTED).query("SELECT k, events, n FROM t")).containsExactly("a,3,6");
    }

    @Test
    void aLaterMergeKeepsThePartitioningThatWasAskedFor() {
        append("day",
                IntStream.range(0, 6).mapToObj("{'ts': '2026-01-01', 'k': %d}"::formatted).toArray(String[]::new));
        tables.compact("2026/2027", "'tuningConfig': {'partitionsSpec': "
                + "{'type': 'range', 'partitionDimensions': ['k'], 'targetRowsPerSegment': 4}}");
        append("day", "{'ts': '2026-01-01', 'k': -1}", "{'ts': '2026-01-01', 'k': 9}");

        assertThat(tables.compact("2026/2027").change.added())
                .extracting(added -> added.segment().ranges().getFirst().max())
                .containsExactlyInAnyOrder(2L, 9L);
    }

    @Test
    void mistakesAreNamed() {
        append("day", "{'ts': '2026-01-01', 'k': 'a'}");

        assertThatThrownBy(() -> tables.compact("2020/2021")).hasMessageContaining("has no segments in [2020-01-01");
        assertThatThrownBy(() -> tables.compact("2026/2027", "'dimensionsSpec': {'dimensions': ['kk']}"))
                .hasMessageContaining("has no column [kk]");
        assertThatThrownBy(() -> tables.compact("2026/2027", "'granularity': {}")).hasMessageContaining("Did you mean");
        assertThatThrownBy(() -> CompactionTarget.check(CompactSpec.parse(JsonMapper.shared().readTree("""
                {"dataSource": "t", "interval": "2026-01-01/P1M", "segmentGranularity": "week"}"""))))
                .hasMessageContaining("not aligned");
    }
}
