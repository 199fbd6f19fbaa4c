package dev.rowan.metadata.catalog;

import static java.util.Objects.requireNonNull;

import dev.rowan.contracts.catalog.SegmentDetails;
import dev.rowan.contracts.catalog.SegmentSchema;
import dev.rowan.contracts.catalog.TableSnapshot;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.table.Table;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Turns a version's segment entries into the table that queries see. */
final class TableSnapshots {
    private static final Comparator<SegmentEntry> COMMIT_ORDER = Comparator
            .<SegmentEntry>comparingLong(entry -> entry.originVersion)
            .thenComparingInt(entry -> entry.originPosition);

    private TableSnapshots() {}

    static TableSnapshot of(String name, long version, List<SegmentEntry> entries, Map<String, SegmentSchema> byId) {
        List<SegmentEntry> sorted = new ArrayList<>(entries);
        sorted.sort(COMMIT_ORDER);
        Map<String, Integer> positions = new LinkedHashMap<>();
        Map<Interval, Integer> chunkSizes = new HashMap<>();
        Map<String, SegmentDetails> details = new HashMap<>();
        List<SegmentRef> segments = new ArrayList<>();
        for (SegmentEntry entry : sorted) {
            SegmentRef segment = entry.toRef();
            int schema = positions.computeIfAbsent(entry.schemaId, _ -> positions.size());
            int partition = chunkSizes.merge(segment.chunk(), 1, Integer::sum) - 1;
            details.put(segment.id(), new SegmentDetails(schema, entry.committedAt, partition));
            segments.add(segment);
        }
        segments.sort(Comparator.comparingLong(SegmentRef::minTime));

        // As in Druid, columns come in the order of the latest time chunk, then of those before it.
        sorted.sort(Comparator.<SegmentEntry>comparingLong(entry -> entry.chunkStart).reversed());
        List<SegmentSchema> latestFirst = schemas(sorted.stream().map(entry -> entry.schemaId).distinct(), byId);
        Set<String> metrics = new HashSet<>();
        latestFirst.forEach(schema -> metrics.addAll(schema.aggregators().keySet()));
        Table table = new Table(name, version, widestFields(latestFirst), metrics, segments);
        return new TableSnapshot(table, schemas(positions.keySet().stream(), byId), details);
    }

    /** Every column of any schema, with the widest type that it has in them. */
    static List<Field> widestFields(Collection<SegmentSchema> schemas) {
        Map<String, Field> fields = new LinkedHashMap<>();
        fields.put(Field.TIME.name(), Field.TIME);
        for (SegmentSchema schema : schemas) {
            schema.fields().forEach(field -> fields.merge(field.name(), field, TableSnapshots::wider));
        }
        return List.copyOf(fields.values());
    }

    private static Field wider(Field first, Field second) {
        try {
            return new Field(first.name(), DataType.wider(first.type(), second.type()));
        } catch (RowanException _) {
            throw RowanException.invalid(
                    "Column [%s] cannot be both %s and %s in one table. Give the new column another name",
                    first.name(), first.type(), second.type());
        }
    }

    private static List<SegmentSchema> schemas(Stream<String> ids, Map<String, SegmentSchema> byId) {
        return ids.map(id -> requireNonNull(byId.get(id))).toList();
    }
}
