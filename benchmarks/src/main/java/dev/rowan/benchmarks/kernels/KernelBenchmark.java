package dev.rowan.benchmarks.kernels;

import dev.rowan.engine.aggregate.AggregateCall;
import dev.rowan.engine.aggregate.Aggregates;
import dev.rowan.engine.aggregate.HashAggregation;
import dev.rowan.engine.exec.Engine;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.MemoryBudget;
import dev.rowan.engine.exec.RowSource;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.scan.SegmentSlice;
import dev.rowan.engine.scan.TableScan;
import dev.rowan.engine.segment.Segment;
import dev.rowan.engine.segment.SegmentWriter;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.DoubleVector;
import dev.rowan.engine.vector.Hashes;
import dev.rowan.engine.vector.HeapDictionary;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.StringVector;
import dev.rowan.engine.vector.Vector;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;

/** Nanoseconds a row on one core, for the kernels that queries are made of, over a segment larger than the caches. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@OperationsPerInvocation(KernelBenchmark.ROWS)
@Fork(1)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 1)
public class KernelBenchmark {
    static final int ROWS = 1 << 23;

    private static final List<Field> FIELDS = List.of(
            Field.TIME, new Field("narrow", DataType.LONG), new Field("wide", DataType.LONG),
            new Field("price", DataType.DOUBLE), new Field("label", DataType.STRING));
    private static final Plan.Scan SCAN = new Plan.Scan("rows", FIELDS, Expr.Literal.TRUE);
    private static final Expr TIME = SCAN.columns().get(0);
    private static final Expr NARROW = SCAN.columns().get(1);
    private static final Expr WIDE = SCAN.columns().get(2);
    private static final Expr PRICE = SCAN.columns().get(3);
    private static final Expr LABEL = SCAN.columns().get(4);

    private final Path folder;
    private final Engine engine;
    private final List<SegmentSlice> slices;
    private final long[] plainLongs = new Random(1).longs(ROWS).toArray();

    public KernelBenchmark() {
        try {
            folder = Files.createTempDirectory("kernels");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        engine = new Engine(folder, 1, MemoryBudget.ofHeap(), Batch.MAX_ROWS);
        Random random = new Random(1);
        HeapDictionary labels = new HeapDictionary();
        IntStream.range(0, 200).forEach(label -> labels.add("label " + label));
        List<Vector> columns = List.of(
                longs(LongStream.range(0, ROWS).map(row -> row * 100 + random.nextInt(100))),
                longs(random.longs(ROWS, 0, 2000)),
                longs(random.longs(ROWS, 0, 1 << 20).map(key -> Hashes.mix(key) >>> 2)),
                new DoubleVector(
                        random.ints(ROWS, 0, 10_000).mapToDouble(cents -> cents / 100.0).toArray(), null, ROWS),
                new StringVector(random.ints(ROWS, 1, labels.size()).toArray(), labels, ROWS));
        try (SegmentWriter writer = new SegmentWriter(folder.resolve("segment"))) {
            IntStream.range(0, FIELDS.size()).forEach(column -> writer.add(FIELDS.get(column), columns.get(column)));
            writer.finish();
        }
        slices = List.of(new SegmentSlice(Segment.open(folder.resolve("segment")), List.of(Interval.ETERNITY)));
    }

    private static Vector longs(LongStream values) {
        return new LongVector(values.toArray(), null, ROWS);
    }

    @TearDown
    public void removeFiles() throws IOException {
        engine.close();
        Files.delete(folder.resolve("segment"));
        Files.delete(folder);
    }

    /** The yardstick: eight bytes a row, as fast as one core reads memory. */
    @Benchmark
    public long readMemory() {
        long sum = 0;
        for (long value : plainLongs) {
            sum += value;
        }
        return sum;
    }

    @Benchmark
    public long sumFromBlockHeaders() {
        return run(Expr.Literal.TRUE, List.of(), Aggregates.call("sum", NARROW));
    }

    @Benchmark
    public long xorOf62Bits() {
        return run(Expr.Literal.TRUE, List.of(), Aggregates.call("bit_xor", WIDE));
    }

    @Benchmark
    public long sumOfDoubledDecimals() {
        return run(Expr.Literal.TRUE, List.of(), Aggregates.call("sum", Functions.call("+", PRICE, PRICE)));
    }

    @Benchmark
    public long countWhereHalfPass() {
        return run(Functions.call("<", NARROW, Expr.of(1000)), List.of(), Aggregates.call("count"));
    }

    @Benchmark
    public long sumOfArithmetic() {
        Expr value = Functions.call("+", Functions.call("*", NARROW, Expr.of(8)), NARROW);
        return run(Expr.Literal.TRUE, List.of(), Aggregates.call("sum", value));
    }

    @Benchmark
    public long countByHour() {
        Expr hour = Functions.call("timestamp_floor", TIME, Expr.of("PT1H"));
        return run(Expr.Literal.TRUE, List.of(hour), Aggregates.call("count"));
    }

    @Benchmark
    public long countBy200Strings() {
        return run(Expr.Literal.TRUE, List.of(LABEL), Aggregates.call("count"));
    }

    @Benchmark
    public long countByAMillionLongs() {
        return run(Expr.Literal.TRUE, List.of(WIDE), Aggregates.call("count"));
    }

    private long run(Expr filter, List<Expr> keys, AggregateCall call) {
        Plan.Scan scan = new Plan.Scan(SCAN.table(), FIELDS, filter);
        LongAdder groups = new LongAdder();
        try (Execution execution = engine.start()) {
            RowSource rows = TableScan.open(scan, slices, execution);
            execution.stream(
                    HashAggregation.run(new Plan.Aggregate(scan, keys, List.of(call)), rows, execution), batch -> {
                groups.add(batch.column(keys.size()).size());
                return true;
            });
        }
        return groups.sum();
    }
}
