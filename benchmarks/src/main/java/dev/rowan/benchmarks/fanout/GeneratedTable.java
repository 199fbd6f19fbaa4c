package dev.rowan.benchmarks.fanout;

import static java.util.Objects.requireNonNull;

import dev.rowan.contracts.scan.Fragment;
import dev.rowan.engine.exec.RowSource;
import dev.rowan.engine.expr.Expr;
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
import dev.rowan.engine.vector.LongVector;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.stream.LongStream;

/** Segment files with a key of evenly spread values and an amount, as the only table of a catalog. */
final class GeneratedTable implements Catalog {
    private static final String NAME = "events";
    private static final List<Field> FIELDS =
            List.of(Field.TIME, new Field("key", DataType.LONG), new Field("amount", DataType.LONG));

    private final Map<String, Segment> files = new HashMap<>();
    private final Table table;

    GeneratedTable(Path folder, int segmentCount, int rows, int keys) throws IOException {
        Files.createDirectories(folder);
        SplittableRandom random = new SplittableRandom(1);
        int each = Math.ceilDiv(rows, segmentCount);
        List<SegmentRef> segments = new ArrayList<>();
        for (long start = 0; segments.size() < segmentCount; start += each) {
            String id = new UUID(random.nextLong(), random.nextLong()).toString();
            Interval chunk = new Interval(start, start + each);
            List<LongStream> columns = List.of(
                    LongStream.range(start, chunk.end()), random.longs(each, 0, keys), random.longs(each, 0, 1000));
            try (SegmentWriter writer = new SegmentWriter(folder.resolve(id))) {
                for (int column = 0; column < FIELDS.size(); column++) {
                    writer.add(FIELDS.get(column), new LongVector(columns.get(column).toArray(), null, each));
                }
                segments.add(
                        new SegmentRef(id, id, chunk, List.of(chunk), start, chunk.end() - 1, each, writer.finish()));
            }
            files.put(id, Segment.open(folder.resolve(id)));
        }
        table = new Table(NAME, 1, FIELDS, Set.of(), segments);
    }

    /** The key and the amount. */
    Plan scan() {
        return new Plan.Scan(NAME, FIELDS.subList(1, FIELDS.size()), Expr.Literal.TRUE);
    }

    /** What a segment node would scan for the fragment. */
    PlanInputs inputsOf(Fragment fragment) {
        return new PlanInputs() {
            @Override
            public List<SegmentSlice> segments(Plan.Scan scan) {
                return fragment.segments().getOrDefault(NAME, List.of()).stream()
                        .map(segment -> new SegmentSlice(requireNonNull(files.get(segment.id())), segment.visible()))
                        .toList();
            }

            @Override
            public RowSource input(Plan.Input input) {
                return RowSource.of(requireNonNull(fragment.inputs().get(input.name())));
            }
        };
    }

    @Override
    public List<String> tableNames() {
        return List.of(NAME);
    }

    @Override
    public Optional<Table> table(String name) {
        return Optional.of(table);
    }
}
