package dev.rowan.query.sql;

import dev.rowan.engine.exec.RowSource;
import dev.rowan.engine.operator.PlanInputs;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.scan.SegmentSlice;
import dev.rowan.engine.segment.Segment;
import dev.rowan.engine.segment.SegmentWriter;
import dev.rowan.engine.table.Catalog;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.table.Table;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import dev.rowan.engine.vector.DoubleVector;
import dev.rowan.engine.vector.HeapDictionary;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.StringVector;
import dev.rowan.engine.vector.Vector;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A small table of made-up events, outside the catalog, whose columns take every main path through the engine. */
final class PracticeTable implements Catalog, PlanInputs {
    private static final String NAME = "practice";
    private static final int SEGMENTS = 3;
    private static final long DAY = TimeUnit.DAYS.toMillis(1);
    private static final List<Field> FIELDS = List.of(
            Field.TIME, new Field("account", DataType.LONG), new Field("item", DataType.STRING),
            new Field("kind", DataType.STRING), new Field("place", DataType.STRING), new Field("who", DataType.LONG),
            new Field("amount", DataType.LONG), new Field("steps", DataType.LONG), new Field("price", DataType.DOUBLE));

    private final List<SegmentSlice> slices = new ArrayList<>();
    private final Table table;

    /** The files are deleted once they are mapped. */
    PracticeTable(Path folder, int rowsPerSegment) throws IOException {
        List<SegmentRef> segments = new ArrayList<>();
        for (int day = 0; day < SEGMENTS; day++) {
            Path file = Files.createDirectories(folder).resolve(NAME + "-" + UUID.randomUUID());
            List<Vector> columns = columns(day * DAY, rowsPerSegment, new SplittableRandom(day));
            try (SegmentWriter writer = new SegmentWriter(file)) {
                for (int column = 0; column < FIELDS.size(); column++) {
                    writer.add(FIELDS.get(column), columns.get(column));
                }
                long bytes = writer.finish();
                Interval chunk = new Interval(day * DAY, (day + 1) * DAY);
                slices.add(new SegmentSlice(Segment.open(file), List.of(chunk)));
                segments.add(new SegmentRef(
                        NAME + day, NAME, chunk, List.of(chunk), chunk.start(), chunk.end() - 1, rowsPerSegment,
                                bytes));
            } finally {
                Files.delete(file);
            }
        }
        table = new Table(NAME, 1, FIELDS, Set.of(), segments);
    }

    private static List<Vector> columns(long start, int rows, SplittableRandom random) {
        IntFunction<int[]> skewed = count -> random.doubles(rows).mapToInt(u -> (int) Math.pow(count, u)).toArray();
        Function<LongStream, Vector> longs = values -> new LongVector(values.toArray(), null, rows);
        byte[] unpriced = new byte[rows];
        for (int row = 0; row < rows; row++) {
            unpriced[row] = (byte) (row < rows / 2 ? random.nextInt(2) : 0);
        }
        return List.of(
                longs.apply(LongStream.range(0, rows).map(row -> start + row * DAY / rows)),
                longs.apply(Arrays.stream(skewed.apply(1000)).asLongStream()),
                strings("/item/of/stock/", skewed.apply(5000)),
                strings("kind", skewed.apply(6)),
                strings("place", skewed.apply(150)),
                longs.apply(random.longs(rows)),
                longs.apply(random.longs(rows, 0, 1 << 20)),
                longs.apply(random.longs(rows, -20, 200).map(steps -> steps * 5)),
                new DoubleVector(
                        random.ints(rows, 0, 5000).mapToDouble(cents -> cents / 100.0).toArray(), unpriced, rows));
    }

    private static Vector strings(String prefix, int[] numbers) {
        HeapDictionary dictionary = new HeapDictionary();
        IntStream.rangeClosed(1, Arrays.stream(numbers).max().orElse(0)).forEach(id -> dictionary.add(prefix + id));
        return new StringVector(numbers, dictionary, numbers.length);
    }

    @Override
    public List<String> tableNames() {
        return List.of(NAME);
    }

    @Override
    public Optional<Table> table(String name) {
        return Optional.of(table).filter(_ -> name.equals(NAME));
    }

    @Override
    public List<SegmentSlice> segments(Plan.Scan scan) {
        return slices;
    }

    @Override
    public RowSource input(Plan.Input input) {
        throw new IllegalArgumentException("Practice has no input named " + input.name());
    }
}
