package dev.rowan.query.run;

import com.google.common.collect.Sets;
import dev.rowan.contracts.catalog.ChangeKind;
import dev.rowan.contracts.catalog.SegmentDetails;
import dev.rowan.contracts.catalog.SegmentSchema;
import dev.rowan.contracts.catalog.TableSnapshot;
import dev.rowan.contracts.stream.LiveRows;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.operator.rows.Rows;
import dev.rowan.engine.table.SegmentList;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.table.Splice;
import dev.rowan.engine.table.Table;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The streamed tables of one query. Each tail is fetched when its table is first looked at, and only then. */
final class QueryTails {
    private final CatalogView committed;
    private final Function<String, List<LiveRows.Segments>> tails;
    private final Map<String, Optional<TableSnapshot>> snapshots = new HashMap<>();

    QueryTails(CatalogView committed, Function<String, List<LiveRows.Segments>> tails) {
        this.committed = committed;
        this.tails = tails;
    }

    synchronized Optional<TableSnapshot> snapshot(String name) {
        return snapshots.computeIfAbsent(name, _ -> {
            // The tail comes first, as fetching a table can take longer than an owner remembers a commit.
            List<LiveRows.Segments> tail = tails.apply(name);
            Optional<TableSnapshot> stored = committed.snapshot(name);
            return tail.isEmpty() ? stored : Optional.of(extend(stored.orElseGet(() -> empty(name)), tail));
        });
    }

    synchronized List<String> lookedAt() {
        return List.copyOf(snapshots.keySet());
    }

    private TableSnapshot empty(String name) {
        Table table = new Table(name, committed.revision(), List.of(Field.TIME), Set.of(), List.of());
        return new TableSnapshot(table, List.of(), Map.of());
    }

    private static TableSnapshot extend(TableSnapshot stored, List<LiveRows.Segments> tail) {
        Table table = stored.table();
        Map<String, Field> fields = new LinkedHashMap<>();
        table.fields().forEach(field -> fields.put(field.name(), field));
        Set<String> metrics = new HashSet<>(table.metrics());
        List<SegmentSchema> schemas = new ArrayList<>(stored.schemas());
        Map<String, SegmentDetails> details = new HashMap<>();
        List<SegmentRef> live = new ArrayList<>();
        long now = System.currentTimeMillis();
        for (LiveRows.Segments segments : tail) {
            SegmentSchema schema = segments.schema();
            if (!fits(schema, stored, fields)) {
                continue;
            }
            schema.fields().forEach(field -> fields.put(field.name(), widened(field, fields)));
            metrics.addAll(schema.aggregators().keySet());
            if (!schemas.contains(schema)) {
                schemas.add(schema);
            }
            SegmentDetails shared =
                    new SegmentDetails(schemas.indexOf(schema), now, 0, table.version(), ChangeKind.STREAM, null);
            segments.refs().forEach(ref -> details.put(ref.id(), shared));
            live.addAll(segments.refs());
        }
        return new TableSnapshot(
                new Table(table.name(), table.version(), List.copyOf(fields.values()), metrics,
                        inTimeOrder(table.segments(), live)),
                schemas,
                new BothDetails(stored.details(), details),
                stored.ids(),
                stored.state());
    }

    private static Field widened(Field field, Map<String, Field> known) {
        return new Field(field.name(), DataType.wider(known.getOrDefault(field.name(), field).type(), field.type()));
    }

    /** Rows that the catalog is going to refuse must not break the table meanwhile. */
    private static boolean fits(SegmentSchema schema, TableSnapshot stored, Map<String, Field> fields) {
        try {
            schema.fields().forEach(field -> widened(field, fields));
        } catch (RowanException _) {
            return false;
        }
        return stored.schemas().stream().limit(1).allMatch(other -> Objects.equals(
                other.properties().get(SegmentSchema.ROLLUP_DEFINITION),
                schema.properties().get(SegmentSchema.ROLLUP_DEFINITION)));
    }

    /** Without looking at each stored segment, of which there can be very many. */
    private static List<SegmentRef> inTimeOrder(List<SegmentRef> stored, List<SegmentRef> live) {
        live.sort(Comparator.comparingLong(SegmentRef::minTime));
        int[] places = live.stream()
                .mapToInt(next -> Rows.firstWhere(0, stored.size(), i -> stored.get(i).minTime() > next.minTime()))
                .toArray();
        return SegmentList.of(stored).spliced(new Splice(stored.size(), new int[0], places), live);
    }

    /** Spares each query a copy of the stored segments' details. */
    private static final class BothDetails extends AbstractMap<String, SegmentDetails> {
        private final Map<String, SegmentDetails> stored;
        private final Map<String, SegmentDetails> live;

        BothDetails(Map<String, SegmentDetails> stored, Map<String, SegmentDetails> live) {
            this.stored = stored;
            this.live = live;
        }

        @Override
        public @Nullable SegmentDetails get(Object id) {
            return live.containsKey(id) ? live.get(id) : stored.get(id);
        }

        @Override
        public Set<Map.Entry<String, SegmentDetails>> entrySet() {
            return Sets.union(stored.entrySet(), live.entrySet());
        }
    }
}
