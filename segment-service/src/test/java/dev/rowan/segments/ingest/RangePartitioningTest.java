package dev.rowan.segments.ingest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.contracts.catalog.NewSegment;
import dev.rowan.engine.exec.Engine;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.scan.SegmentSlice;
import dev.rowan.engine.scan.TableScan;
import dev.rowan.engine.segment.Segment;
import dev.rowan.engine.table.ColumnRange;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import dev.rowan.fanout.PartitionFilter;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RangePartitioningTest {
    private static final String DIMENSIONS =
            "['s', {'type': 'long', 'name': 'n'}, {'type': 'double', 'name': 'd'}, {'type': 'float', 'name': 'f'}]";
    private static final List<Object> TEXTS = List.of("", "a", "a%", "ab", "abc", "b", "10", "9", "é", "\uFFFD", "😀");
    private static final List<Object> WHOLES = List.of(Long.MIN_VALUE + 1, -3L, 0L, 1L, 2L, 9L, 10L, 1L << 60);
    private static final List<Object> REALS = List.of(
            Double.NEGATIVE_INFINITY, -2.5, -0.0, 0.0, 0.1, 1.0, 9.0, Double.POSITIVE_INFINITY, Double.NaN);

    @TempDir
    Path folder;

    private TestLoad load(String partitionsSpec) {
        return new TestLoad(folder)
                .with("dataSchema/dimensionsSpec/dimensions", DIMENSIONS)
                .with("tuningConfig/partitionsSpec", partitionsSpec);
    }

    @ParameterizedTest
    @ValueSource(longs = {64_000_000, 400_000})
    void segmentsHoldAscendingRangesAndStayInTimeOrder(long memoryBytes) {
        TestLoad load = load("{'type': 'single_dim', 'partitionDimension': 'n', 'targetRowsPerSegment': 1100}");
        load.memoryBytes = memoryBytes;
        load.run(IntStream.range(0, 10_000).mapToObj(i -> "{'ts': %d, 'n': %d}".formatted(i, i * 7919 % 10_000))
                .toArray(String[]::new));

        assertThat(load.segments()).extracting(segment -> segment.ranges().getFirst())
                .containsExactlyInAnyOrderElementsOf(
                LongStream.range(0, 10)
                        .mapToObj(i -> new ColumnRange(new Field("n", DataType.LONG), i * 1000, i * 1000 + 999, false))
                        .toList());
        for (NewSegment segment : load.change.added()) {
            assertThat(load.rows(segment).stream().map(row -> (Long) row.getFirst()).toList()).hasSize(1000).isSorted();
        }
    }

    @Test
    void rollupIsPerfectAndSketchesAndJsonComeAlong() {
        TestLoad load = load("{'type': 'range', 'partitionDimensions': ['s', 'j'], 'maxRowsPerSegment': 2}")
                .with("dataSchema/dimensionsSpec/dimensions", "['s', {'type': 'json', 'name': 'j'}]")
                .with("dataSchema/granularitySpec/rollup", "true")
                .with("dataSchema/metricsSpec", "[{'type': 'count', 'name': 'c'},"
                        + " {'type': 'thetaSketch', 'name': 'u', 'fieldName': 'v'}]")
                .run(IntStream.range(0, 40)
                        .mapToObj(i -> "{'ts': 0, 's': 'k%d', 'j': {'a': 1}, 'v': %d}".formatted(i % 4, i))
                        .toArray(String[]::new));

        assertThat(load.segments()).extracting(segment -> segment.ranges().getFirst().max())
                .containsExactlyInAnyOrder("k1", "k3");
        assertThat(load.rows()).hasSize(4).allMatch(row -> row.get(3).equals(10L));
    }

    @Test
    void aRangeNeedsADimensionThatExists() {
        assertThatThrownBy(() -> load("{'type': 'range'}").run("{}")).hasMessageContaining("at least one dimension");
        assertThatThrownBy(() -> load("{'type': 'single_dim', 'partitionDimension': 'x'}").run("{}"))
                .hasMessageContaining("partitionDimension] names [x]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"'s', 'n'", "'n', 'd'", "'d', 'f', 's'", "'f'"})
    void aSegmentThatIsPrunedHasNoMatchingRow(String columns) {
        Random random = new Random(columns.hashCode());
        TestLoad load = load("{'type': 'range', 'maxRowsPerSegment': 12, 'partitionDimensions': [" + columns + "]}")
                .run(IntStream.range(0, 300).mapToObj(i -> "{'ts': %d, 's': %s, 'n': %s, 'd': %s, 'f': %s}".formatted(
                                i, cell(TEXTS, random), cell(WHOLES, random), cell(REALS, random), cell(REALS, random)))
                        .toArray(String[]::new));
        List<Field> stored = load.change.added().getFirst().schema().fields();
        // As when a later load has made the numbers of a column text.
        List<Field> widened = stored.stream()
                .map(field -> field.name().equals("n") ? new Field("n", DataType.STRING) : field).toList();

        int pruned = 0;
        try (Engine engine = new Engine(folder.resolve("spill")); Execution execution = engine.start()) {
            Map<SegmentRef, SegmentSlice> slices = load.segments().stream().collect(Collectors.toMap(
                    segment -> segment,
                    segment -> new SegmentSlice(
                            Segment.open(folder.resolve("deep").resolve(segment.storageKey())), segment.visible())));
            for (int trial = 0; trial < 600; trial++) {
                List<Field> fields = trial % 5 == 0 ? widened : stored;
                Plan.Scan scan = new Plan.Scan("t", fields, condition(fields, random, 2));
                List<SegmentSlice> skipped =
                        load.segments().stream().filter(PartitionFilter.of(scan).negate()).map(slices::get).toList();
                pruned += skipped.size();
                execution.stream(TableScan.open(scan, skipped, execution), batch -> {
                    assertThat(batch.size()).as("rows that match %s", scan.filter()).isZero();
                    return true;
                });
            }
        }
        assertThat(pruned).isGreaterThan(500);
    }

    private static String cell(List<Object> values, Random random) {
        return random.nextInt(8) == 0 ? "null" : "'" + pick(values, random) + "'";
    }

    private static <T> T pick(List<T> values, Random random) {
        return values.get(random.nextInt(values.size()));
    }

    private static Expr condition(List<Field> fields, Random random, int depth) {
        if (depth > 0 && random.nextInt(3) == 0) {
            Expr first = condition(fields, random, depth - 1);
            return random.nextInt(3) == 0
                    ? Functions.call(pick(List.of("!", "istrue", "nottrue"), random), first)
                    : Functions.call(pick(List.of("&&", "||"), random), first, condition(fields, random, depth - 1));
        }
        int index = random.nextInt(1, fields.size());
        Expr column = new Expr.Column(index, fields.get(index).type());
        boolean isText = column.type().equals(DataType.STRING);
        boolean isWhole = !isText && column.type().equals(DataType.LONG) == (random.nextInt(6) > 0);
        DataType type = isText ? DataType.STRING : isWhole ? DataType.LONG : DataType.DOUBLE;
        List<Object> values = isText ? TEXTS : isWhole ? WHOLES : REALS;
        return switch (random.nextInt(isText ? 7 : 6)) {
            case 0 -> Functions.call(pick(List.of("isnull", "notnull"), random), column);
            case 1 -> Functions.call("in", column, new Expr.Literal(
                    Arrays.asList(pick(values, random), random.nextBoolean() ? null : pick(values, random)),
                    DataType.arrayOf(type)));
            case 6 -> Functions.call(
                    "like", column, Expr.of(pick(values, random) + pick(List.of("", "%", "_", "%c"), random)));
            default -> Functions.call(
                    pick(List.of("==", "!=", "<", "<=", ">", ">=", "notdistinctfrom", "isdistinctfrom"), random),
                    column,
                    new Expr.Literal(random.nextInt(10) == 0 ? null : pick(values, random), type));
        };
    }
}
