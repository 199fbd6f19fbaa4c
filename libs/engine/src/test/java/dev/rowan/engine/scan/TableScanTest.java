package dev.rowan.engine.scan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.engine.exec.Engine;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.MemoryBudget;
import dev.rowan.engine.exec.RowSource;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.expr.Selector;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.segment.Segment;
import dev.rowan.engine.testing.StoredTable;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class TableScanTest {
    private static final List<DataType> TYPES = List.of(
            DataType.LONG, DataType.STRING, DataType.MULTI_STRING, DataType.LONG, DataType.STRING, DataType.DOUBLE,
            DataType.DOUBLE, DataType.FLOAT);

    @TempDir
    Path folder;

    static IntStream seeds() {
        return IntStream.range(0, 16);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aFilterKeepsTheRowsForWhichItsExpressionIsTrue(int seed) {
        Random random = new Random(seed * 7919L);
        StoredTable table = withPadding(seed % 4 == 0 ? 700 : 20_000, random);
        List<Vector> vectors = IntStream.range(0, table.fields().size())
                .mapToObj(column -> Vector.of(table.fields().get(column).type(), table.columns().get(column)))
                .toList();
        try (Engine engine = new Engine(folder, 2, MemoryBudget.ofHeap(), seed % 3 == 0 ? 100 : Batch.MAX_ROWS)) {
            for (int query = 0; query < 60; query++) {
                Expr filter = Functions.and(
                        Stream.generate(() -> term(table, random)).limit(random.nextInt(1, 4)).toList());
                List<Object> expected = new ArrayList<>();
                Selector selector = Functions.selector(filter);
                Batch all = Batch.of(vectors, vectors.getFirst().size(), Scratch.HEAP);
                RowSource.emit(all, 0, all.size(), new Scratch(), batch -> addIds(selector.filter(batch), expected));

                assertThat(ids(engine, table, filter, Interval.ETERNITY)).as("%s", filter).isEqualTo(expected);
            }
        }
    }

    /** Unique numbers at the end identify each row, and make the segment large enough to get indexes. */
    private StoredTable withPadding(int rows, Random random) {
        StoredTable plain = StoredTable.random(folder.resolve("plain"), TYPES, rows, random);
        List<Field> fields = new ArrayList<>(plain.fields());
        List<List<Object>> columns = new ArrayList<>(plain.columns());
        for (int padding = 0; padding < 4; padding++) {
            fields.add(new Field("id" + padding, DataType.LONG));
            columns.add(Stream.<Object>generate(random::nextLong).limit(rows).toList());
        }
        return StoredTable.write(folder.resolve("padded"), fields, columns);
    }

    private static Expr term(StoredTable table, Random random) {
        int index = random.nextInt(TYPES.size() + 1);
        DataType type = table.fields().get(index).type();
        Expr column = new Expr.Column(index, type);
        DataType scalar = type.elementOrSelf();
        Supplier<Object> values = () -> {
            List<Object> stored = table.columns().get(index);
            Object value = stored.get(random.nextInt(stored.size()));
            value = value instanceof List<?> list ? list.getFirst() : value;
            if (value instanceof Double number && random.nextInt(3) == 0) {
                return random.nextBoolean() ? Math.nextUp(number) : number - 0.004;
            }
            return value instanceof String text && random.nextInt(4) == 0 ? text + "!" : value;
        };
        List<String> comparisons = List.of("==", "==", "==", "!=", "<", "<=", ">", ">=");
        int form = random.nextInt(comparisons.size() + 5) - comparisons.size();
        Expr among = new Expr.Literal(
                Stream.generate(values).limit(random.nextInt(1, 12)).toList(), DataType.arrayOf(scalar));
        return switch (form) {
            case 0 -> Functions.call("in", column, among);
            case 1 -> Functions.call("!", Functions.call("in", column, among));
            case 2 -> Functions.call(random.nextBoolean() ? "isnull" : "notnull", column);
            case 3 -> Functions.call("like", Functions.cast(column, scalar.isNumeric() ? DataType.STRING : type),
                    Expr.of("%" + random.nextInt(66) + "%"));
            case 4 -> Functions.or(List.of(term(table, random), term(table, random)));
            default -> Functions.call(comparisons.get(-form - 1), column, new Expr.Literal(values.get(), scalar));
        };
    }

    @Test
    void rowsOutsideTheVisibleIntervalsAreNeverRead() {
        StoredTable table =
                StoredTable.write(folder.resolve("s"), List.of(Field.TIME), List.of(List.of(1L, 2L, 2L, 3L)));
        try (Engine engine = new Engine(folder)) {
            assertThat(ids(engine, table, Expr.Literal.TRUE, new Interval(2, 3))).containsExactly(2L, 2L);
        }
    }

    @Test
    void aMissingColumnIsNullAndAnotherTypeIsConverted() {
        List<List<Object>> columns = List.of(List.of(1L, 2L), List.of(7L, 8L));
        Segment segment = StoredTable.write(
                folder.resolve("s"), List.of(Field.TIME, new Field("code", DataType.LONG)), columns).segment();
        List<Field> wanted = List.of(new Field("code", DataType.STRING), new Field("added", DataType.DOUBLE));
        Expr filter = Functions.call("==", new Expr.Column(0, DataType.STRING), Expr.of("8"));
        List<List<Object>> rows = new ArrayList<>();

        try (Engine engine = new Engine(folder); Execution execution = engine.start()) {
            List<SegmentSlice> slices = List.of(new SegmentSlice(segment, List.of(Interval.ETERNITY)));
            execution.stream(TableScan.open(new Plan.Scan("t", wanted, filter), slices, execution),
                    batch -> rows.add(batch.row(0)));
        }

        assertThat(rows).containsExactly(Arrays.asList("8", null));
    }

    private static List<Object> ids(Engine engine, StoredTable table, Expr filter, Interval visible) {
        List<Object> ids = new ArrayList<>();
        try (Execution execution = engine.start()) {
            List<SegmentSlice> slices = List.of(new SegmentSlice(table.segment(), List.of(visible)));
            RowSource source = TableScan.open(new Plan.Scan("t", table.fields(), filter), slices, execution);
            execution.stream(source, batch -> addIds(batch, ids));
        }
        return ids;
    }

    private static boolean addIds(Batch batch, List<Object> ids) {
        for (int row = 0; row < batch.size(); row++) {
            ids.add(batch.column(batch.width() - 1).get(row));
        }
        return true;
    }
}
