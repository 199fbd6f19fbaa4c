package dev.rowan.segments.scan;

import dev.rowan.connectors.storage.DeepStorage;
import dev.rowan.connectors.storage.FolderStorage;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.segment.SegmentWriter;
import dev.rowan.engine.table.Catalog;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.table.Table;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import dev.rowan.engine.vector.Vector;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Seeded tables in a folder, as a catalog and as deep storage. */
final class StoredTables implements Catalog {
    static final List<Field> FIELDS = List.of(
            Field.TIME,
            new Field("n", DataType.LONG),
            new Field("m", DataType.LONG),
            new Field("s", DataType.STRING),
            new Field("tags", DataType.MULTI_STRING));
    /** Segment {@code i} holds times from {@code i} times this on. */
    static final long SEGMENT_MILLIS = 100;

    private final DeepStorage storage;
    private final Map<String, Table> tables = new TreeMap<>();

    StoredTables(Path folder) {
        this.storage = new FolderStorage(folder);
    }

    static Plan.Scan scan(String table) {
        return new Plan.Scan(table, FIELDS, Expr.Literal.TRUE);
    }

    SegmentCache newCache(int capacity) {
        return new SegmentCache(storage, capacity);
    }

    /** Every third segment has a stretch that was overwritten. */
    List<SegmentRef> write(String name, int segmentCount, int rows) throws IOException {
        Random random = new Random(name.hashCode());
        List<SegmentRef> segments = new ArrayList<>();
        for (int number = 0; number < segmentCount; number++) {
            Interval chunk = new Interval(number * SEGMENT_MILLIS, (number + 1) * SEGMENT_MILLIS);
            List<Long> times = random.longs(rows, chunk.start(), chunk.end()).sorted().boxed().toList();
            String id = name + "-" + number;
            Path file = storage.stagingPath(id);
            try (SegmentWriter writer = new SegmentWriter(file)) {
                writer.add(Field.TIME, Vector.of(DataType.LONG, times));
                for (Field field : FIELDS.subList(1, FIELDS.size())) {
                    writer.add(field, Vector.of(
                            field.type(), Stream.generate(() -> value(field.type(), random)).limit(rows).toList()));
                }
                writer.finish();
            }
            storage.put(id, file);
            List<Interval> replaced =
                    number % 3 == 2 ? List.of(new Interval(chunk.start() + 20, chunk.start() + 50)) : List.of();
            List<Interval> visible = Interval.subtract(List.of(chunk), replaced);
            segments.add(new SegmentRef(id, id, chunk, visible, times.getFirst(), times.getLast(), rows, rows));
        }
        publish(name, segments);
        return segments;
    }

    void publish(String name, List<SegmentRef> segments) {
        long version = table(name).map(Table::version).orElse(0L) + 1;
        tables.put(name, new Table(name, version, FIELDS, Set.of(), segments));
    }

    static Object value(DataType type, Random random) {
        if (random.nextInt(6) == 0) {
            return null;
        }
        if (type.equals(DataType.MULTI_STRING)) {
            return Stream.generate(() -> "v" + random.nextInt(4)).limit(random.nextInt(1, 4)).toList();
        }
        return type.equals(DataType.LONG) ? (Object) random.nextLong(5) : "v" + random.nextInt(4);
    }

    @Override
    public List<String> tableNames() {
        return List.copyOf(tables.keySet());
    }

    @Override
    public Optional<Table> table(String name) {
        return Optional.ofNullable(tables.get(name));
    }
}
