package dev.rowan.segments.sink;

import dev.rowan.contracts.spec.DimensionsSpec;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The fields of all the batches that a write has seen, each in the widest type that it has had. */
final class RowLayout {
    private final Map<String, Entry> entries = new HashMap<>();
    private List<Field> lastAdded = List.of();
    private long lastOrder;

    /** Sorts the time first, then declared dimensions, other dimensions as the input brings them, and metrics. */
    private record Entry(Field field, Rank rank, long order, int position) {}

    private enum Rank {
        DECLARED,
        DISCOVERED,
        METRIC
    }

    record Snapshot(List<Field> fields, int keyCount) {
        List<DataType> types() {
            return fields.stream().map(Field::type).toList();
        }
    }

    private static final Comparator<Entry> ORDER =
            Comparator.comparing(Entry::rank).thenComparingLong(Entry::order).thenComparingInt(Entry::position);

    private final Set<String> unseen = new HashSet<>();

    /** A declared dimension that never gets a value is a long, the type that gives way to any other in the table. */
    RowLayout(List<String> declared) {
        entries.put(Field.TIME.name(), new Entry(Field.TIME, Rank.DECLARED, 0, 0));
        for (String name : declared) {
            entries.put(name, new Entry(new Field(name, DataType.LONG), Rank.DECLARED, 0, entries.size()));
            unseen.add(name);
        }
    }

    synchronized void add(long order, RowBatch batch) {
        if (order >= lastOrder && batch.fields().equals(lastAdded)) {
            return;
        }
        lastAdded = batch.fields();
        lastOrder = order;
        for (int i = 0; i < lastAdded.size(); i++) {
            Field field = lastAdded.get(i);
            Entry seen = new Entry(field, i < batch.keyCount() ? Rank.DISCOVERED : Rank.METRIC, order, i);
            entries.merge(field.name(), seen, this::merge);
        }
        long discovered = entries.values().stream().filter(entry -> entry.rank() == Rank.DISCOVERED).count();
        if (discovered > DimensionsSpec.MAX_COLUMNS) {
            throw RowanException.invalid("The input has more than %d fields. List the dimensions, or keep the fields "
                    + "in one json column", DimensionsSpec.MAX_COLUMNS);
        }
    }

    private Entry merge(Entry known, Entry seen) {
        String name = seen.field().name();
        DataType type = unseen.remove(name)
                ? seen.field().type()
                : DataType.wider(known.field().type(), seen.field().type());
        Entry first = ORDER.compare(known, seen) <= 0 ? known : seen;
        return new Entry(new Field(name, type), first.rank(), first.order(), first.position());
    }

    synchronized Snapshot snapshot() {
        return new Snapshot(
                entries.values().stream().sorted(ORDER).map(Entry::field).toList(),
                (int) entries.values().stream().filter(entry -> entry.rank() != Rank.METRIC).count());
    }
}
