package dev.rowan.segments.rewrite;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.ImmutableMap;
import dev.rowan.contracts.catalog.NewSegment;
import dev.rowan.contracts.catalog.SegmentSchema;
import dev.rowan.contracts.catalog.TableChange;
import dev.rowan.contracts.catalog.TableSnapshot;
import dev.rowan.engine.aggregate.AggregateCall;
import dev.rowan.engine.aggregate.Aggregates;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.RowSource;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.PlanExecutor;
import dev.rowan.engine.table.Catalog;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.time.Intervals;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import dev.rowan.fanout.SegmentTimes;
import dev.rowan.segments.scan.ExternalTables;
import dev.rowan.segments.scan.FragmentRunner;
import dev.rowan.segments.scan.SegmentCache;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rows and totals before and after a change, in the time chunks that it touches. */
final class ChangeReport {
    private static final int MAX_CHUNKS = 1000;

    /** Up to here a double holds every whole number. */
    private static final double MAX_EXACT = 0x1p53;

    private final String table;
    private final FragmentRunner runner;
    private final List<Interval> chunks;
    private final Catalog before;
    private final Catalog after;
    private final List<Field> totalled = new ArrayList<>();
    private final List<String> functions = new ArrayList<>();

    ChangeReport(TableSnapshot snapshot, TableChange change, SegmentCache segments) {
        table = change.table();
        runner = new FragmentRunner(segments, ExternalTables.NONE);
        Set<String> removed = Set.copyOf(change.removed());
        List<Interval> touched = new ArrayList<>();
        List<SegmentRef> left = new ArrayList<>();
        Set<SegmentSchema> schemas = new LinkedHashSet<>();
        for (SegmentRef segment : snapshot.table().segments()) {
            boolean isRemoved = removed.contains(segment.id());
            if (isRemoved || !SegmentTimes.overlap(segment, change.replaced()).isEmpty()) {
                touched.add(segment.chunk());
            }
            StoredRows.without(segment, change.replaced()).filter(_ -> !isRemoved).ifPresent(rest -> {
                left.add(rest);
                schemas.add(snapshot.schemaOf(segment));
            });
        }
        for (NewSegment added : change.added()) {
            touched.add(added.segment().chunk());
            left.add(added.segment());
            schemas.add(added.schema());
        }
        chunks = withoutOverlaps(touched);
        // As the commit would, this refuses a column that no one type could read.
        List<Field> fields = SegmentSchema.widestFields(schemas);
        before = Catalog.of(snapshot.table());
        after = StoredRows.catalogOf(table, fields, left);
        schemas.addAll(snapshot.schemas());
        chooseTotals(Stream.concat(snapshot.table().fields().stream(), fields.stream()), schemas);
    }

    /** Chunks of different granularities that overlap count as one. */
    private static List<Interval> withoutOverlaps(List<Interval> touched) {
        List<Interval> chunks = new ArrayList<>();
        touched.stream().sorted(Comparator.comparingLong(Interval::start)).forEach(chunk -> {
            Interval first = chunks.isEmpty() || !chunks.getLast().overlaps(chunk) ? chunk : chunks.removeLast();
            chunks.add(new Interval(first.start(), Math.max(first.end(), chunk.end())));
        });
        return chunks;
    }

    /** A metric is totalled as it merges, if that is by sum, least or greatest, and any other number is summed. */
    private void chooseTotals(Stream<Field> fields, Set<SegmentSchema> schemas) {
        Map<String, String> types = new HashMap<>();
        schemas.forEach(schema -> schema.aggregators().forEach((name, aggregator) ->
                types.put(name, String.valueOf(aggregator.get("type")).toLowerCase(Locale.ROOT))));
        Map<String, Field> numbers = new LinkedHashMap<>();
        fields.filter(field -> field.type().isNumeric() && !field.hidden() && !field.equals(Field.TIME))
                .forEach(field -> numbers.merge(field.name(), field, (first, second) ->
                        new Field(first.name(), DataType.wider(first.type(), second.type()))));
        for (Field field : numbers.values()) {
            String type = types.getOrDefault(field.name(), "sum");
            Stream.of("sum", "min", "max").filter(type::endsWith).forEach(function -> {
                totalled.add(field);
                functions.add(function);
            });
        }
    }

    Map<String, Object> compute(Execution execution) {
        Map<String, Object> report = compare(Interval.condense(chunks), execution);
        report.put("chunkCount", chunks.size());
        report.put("chunks", chunks.stream().limit(MAX_CHUNKS).map(chunk -> {
            Map<String, Object> entry = new LinkedHashMap<>(Map.of("interval", Intervals.format(chunk)));
            entry.putAll(compare(List.of(chunk), execution));
            return entry;
        }).toList());
        return report;
    }

    private Map<String, Object> compare(List<Interval> times, Execution execution) {
        return new LinkedHashMap<>(
                ImmutableMap.of("before", totals(before, times, execution), "after", totals(after, times, execution)));
    }

    private Map<String, Object> totals(Catalog catalog, List<Interval> times, Execution execution) {
        List<Field> stored = catalog.table(table).orElseThrow().fields();
        List<Field> read = new ArrayList<>(List.of(Field.TIME));
        List<AggregateCall> calls = new ArrayList<>(List.of(Aggregates.call("count")));
        for (int i = 0; i < totalled.size(); i++) {
            String name = totalled.get(i).name();
            if (stored.stream().anyMatch(field -> field.name().equals(name) && field.type().isNumeric())) {
                // A sum of longs that are really ids would overflow.
                Expr value = Functions.cast(new Expr.Column(read.size(), totalled.get(i).type()), DataType.DOUBLE);
                calls.add(Aggregates.call(functions.get(i), value));
                read.add(totalled.get(i));
            }
        }
        List<SegmentRef> within = SegmentTimes.overlapping(catalog.table(table).orElseThrow(), times).stream()
                .flatMap(segment -> StoredRows.narrowed(segment, times).stream())
                .toList();
        Plan plan = new Plan.Aggregate(StoredRows.scan(table, read), List.of(), calls);
        try (Execution part = execution.part(Integer.MAX_VALUE)) {
            RowSource rows = runner.open(plan, StoredRows.catalogOf(table, read, within), part);
            PlanExecutor executor = (_, consumer) -> part.stream(rows, consumer);
            return describe(read, executor.rows(plan).getFirst());
        }
    }

    private static Map<String, Object> describe(List<Field> fields, List<@Nullable Object> values) {
        Map<String, Object> totals = new LinkedHashMap<>();
        for (int column = 1; column < fields.size(); column++) {
            if (values.get(column) instanceof Double total) {
                boolean whole = fields.get(column).type().equals(DataType.LONG) && Math.abs(total) < MAX_EXACT;
                totals.put(fields.get(column).name(), whole ? (Object) total.longValue() : total);
            }
        }
        return ImmutableMap.of("rows", requireNonNull(values.getFirst()), "totals", totals);
    }
}
