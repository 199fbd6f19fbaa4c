package dev.rowan.segments.ingest;

import dev.rowan.connectors.read.ReadSchema;
import dev.rowan.connectors.read.Records;
import dev.rowan.contracts.spec.DataSchema;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.RowSource;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import dev.rowan.planner.ingest.LoadPlan;
import dev.rowan.segments.sink.Rollup;
import dev.rowan.segments.sink.RowBatch;
import dev.rowan.segments.sink.TimeChunks;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Takes records one by one through the steps of a load, and keeps what became of each instead of storing it. */
public final class RowPreview {
    private final ColumnPlan columns;
    private final TimeChunks chunks;
    private final Metrics metrics;
    private final Execution execution;
    private final boolean rollup;
    /** By stored time and dimensions where rows are rolled up, and otherwise by the record's number. */
    private final Map<Object, Group> groups = new LinkedHashMap<>();
    private final Map<String, Field> dimensions = new LinkedHashMap<>();
    private final Map<String, Field> metricFields = new LinkedHashMap<>();
    private int recordCount;

    /**
     * A stored row, or a rejected record. One that was filtered out has no outcome.
     *
     * @param record the number of the first record that went into it
     * @param count how many records did
     */
    public record Outcome(int record, int count, Map<String, @Nullable Object> row, @Nullable String error) {}

    private record Group(int record, List<RowBatch> rows, @Nullable String error) {}

    public RowPreview(
            DataSchema schema, Function<String, Optional<Map<String, String>>> lookups, Execution execution) {
        LoadPlan plan = new LoadPlan(schema, lookups);
        this.execution = execution;
        columns = new ColumnPlan(plan);
        chunks = BatchLoader.chunksOf(plan);
        metrics = new Metrics(plan, execution);
        rollup = schema.granularity().rollup();
    }

    public ReadSchema readSchema() {
        return columns.readSchema();
    }

    /** Adds the first {@code count} of these records. */
    public void add(Records records, int count) {
        InputRows all = InputRows.of(records);
        for (int row = 0; row < count; row++) {
            execution.checkpoint();
            int record = recordCount++;
            RowLedger ledger = new RowLedger(Long.MAX_VALUE, "");
            new RowShaper(columns, chunks, metrics, ledger, (_, stored) -> keep(record, stored), execution)
                    .shape(all.select(new int[] {row}), records);
            ledger.firstRejection().ifPresent(error -> groups.put(record, new Group(record, List.of(), error)));
        }
    }

    private void keep(int record, RowBatch stored) {
        Object key = rollup ? List.of(stored.fields(), stored.rows().row(0).subList(0, stored.keyCount())) : record;
        groups.computeIfAbsent(key, _ -> new Group(record, new ArrayList<>(), null)).rows().add(stored);
    }

    /** In the order of the input. */
    public List<Outcome> outcomes() {
        return groups.values().stream()
                .map(group -> group.error() == null
                        ? new Outcome(group.record(), group.rows().size(), finish(group.rows()), null)
                        : new Outcome(group.record(), 1, Map.of(), group.error()))
                .toList();
    }

    private Map<String, @Nullable Object> finish(List<RowBatch> rows) {
        RowBatch first = rows.getFirst();
        RowSource source = RowSource.of(rows.stream().map(RowBatch::rows).toList());
        Rollup.Result result =
                rollup ? metrics.merge(first.fields(), first.keyCount(), source) : new Rollup.Result(
                        first.fields(), source);
        Map<String, @Nullable Object> row = new LinkedHashMap<>();
        execution.stream(result.rows(), batch -> {
            for (int column = 0; column < result.fields().size(); column++) {
                Field field = result.fields().get(column);
                Object value = batch.column(column).get(0);
                if (!field.hidden()) {
                    boolean isOneOfMany = field.type().equals(DataType.MULTI_STRING)
                            && value instanceof List<?> list && list.size() == 1;
                    row.put(field.name(), isOneOfMany && value instanceof List<?> one ? one.getFirst() : value);
                    (column < first.keyCount() ? dimensions : metricFields).merge(field.name(), field,
                            (known, seen) -> new Field(known.name(), DataType.wider(known.type(), seen.type())));
                }
            }
            return true;
        });
        return row;
    }

    /** Those of the outcomes that have been asked for. */
    public List<Field> dimensions() {
        return dimensions.values().stream().filter(field -> !field.equals(Field.TIME)).toList();
    }

    /** The time, the dimensions and the metrics. */
    public List<Field> fields() {
        return Stream.of(List.of(Field.TIME), dimensions(), metricFields.values()).flatMap(Collection::stream).toList();
    }
}
