package dev.rowan.segments.ingest;

import dev.rowan.connectors.read.Column;
import dev.rowan.connectors.read.ColumnRequest;
import dev.rowan.connectors.read.Records;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.type.Field;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;
import dev.rowan.segments.dedupe.Deduplicator;
import dev.rowan.segments.sink.RowBatch;
import dev.rowan.segments.sink.RowSink;
import dev.rowan.segments.sink.TimeChunks;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Takes one worker's records through the transforms, the filter and the metrics to the sink, and counts each one. */
final class RowShaper implements Consumer<Records> {
    private final ColumnPlan columns;
    private final TimeChunks chunks;
    private final Transformer transformer;
    private final Metrics metrics;
    private final @Nullable Deduplicator repeats;
    private final @Nullable RowGrouper groups;
    private final RowLedger ledger;
    private final RowSink sink;
    private final List<ColumnRequest> transformInputs;
    private final List<ColumnRequest> metricInputs;

    RowShaper(
            ColumnPlan columns,
            TimeChunks chunks,
            Metrics metrics,
            RowLedger ledger,
            RowSink sink,
            Execution execution) {
        this(columns, chunks, metrics, null, ledger, sink, execution);
    }

    /** @param repeats null where every row is stored */
    RowShaper(
            ColumnPlan columns,
            TimeChunks chunks,
            Metrics metrics,
            @Nullable Deduplicator repeats,
            RowLedger ledger,
            RowSink sink,
            Execution execution) {
        this.repeats = repeats;
        this.columns = columns;
        this.chunks = chunks;
        this.metrics = metrics;
        this.ledger = ledger;
        this.sink = sink;
        groups = columns.plan().rollup() == null
                ? null
                : new RowGrouper(columns.plan(), chunks, ledger, sink, execution);
        transformer = new Transformer(columns, execution);
        transformInputs = columns.plan().transformInputs().stream().map(ColumnPlan::raw).toList();
        metricInputs = columns.plan().metricInputs().stream().map(ColumnPlan::requestOf).toList();
    }

    @Override
    public void accept(Records records) {
        columns.noteValues(records.columns());
        shape(InputRows.of(records), records);
    }

    /** For these of the records only. */
    void shape(InputRows rows, Records records) {
        InputRows readable = ledger.reject(rows, records, records.problems()::isBadRecord);
        if (transformer.hasWork()) {
            readable.splitByType(transformInputs).forEach(part -> transform(part, records));
        } else {
            store(readable, records);
        }
    }

    private void transform(InputRows rows, Records records) {
        if (rows.size() == 0) {
            return;
        }
        InputRows transformed;
        try {
            transformed = transformer.apply(rows, records.problems());
        } catch (RowanException e) {
            blame(rows, records, "transformSpec", e, this::transform);
            return;
        }
        ledger.countThrownAway(rows.size() - transformed.size());
        store(ledger.reject(transformed, records, records.problems()::isBadRecord), records);
    }

    private void store(InputRows rows, Records records) {
        long[] times = rows.times().values();
        InputRows inRange = chunks.coverEverything() ? rows : rows.where(row -> chunks.cover(times[row]));
        ledger.countThrownAway(rows.size() - inRange.size());
        InputRows valid = ledger.reject(inRange, records, origin -> records.problems().reason(origin) != null);
        if (repeats != null) {
            int[] fresh = repeats.admit(valid.times(), columns.idsOf(valid));
            ledger.countDuplicates(valid.size() - fresh.length);
            valid = valid.select(fresh);
        }
        if (valid.size() == 0) {
            return;
        }
        if (groups != null) {
            groups.store(valid, records);
            return;
        }
        valid.splitByType(metricInputs).forEach(part -> measure(part, records));
    }

    private void measure(InputRows rows, Records records) {
        List<Field> fields = new ArrayList<>(List.of(Field.TIME));
        List<Vector> vectors =
                new ArrayList<>(List.of(chunks.truncate(rows.times(), columns.plan().queryGranularity())));
        for (ColumnRequest dimension : columns.dimensionsAmong(rows.columns().keySet())) {
            Column column = Objects.requireNonNull(rows.columns().get(dimension));
            fields.add(new Field(dimension.field(), column.type()));
            vectors.add(column.values());
        }
        RowBatch dimensions = new RowBatch(fields, fields.size(), Batch.of(vectors, rows.size(), Scratch.HEAP));
        RowBatch measured;
        try {
            measured = metrics.apply(dimensions, rows);
        } catch (RowanException e) {
            blame(rows, records, "a metric", e, this::measure);
            return;
        }
        sink.add(records.order(), measured);
        ledger.countProcessed(rows.size());
    }

    /** An expression that fails does so for a whole batch, which is then halved until the row to blame is found. */
    private void blame(
            InputRows rows, Records records, String step, RowanException failure,
            BiConsumer<InputRows, Records> again) {
        if (failure.category() != RowanException.Category.INVALID_INPUT) {
            throw failure;
        }
        if (rows.size() == 1) {
            ledger.reject(records, rows.origins()[0], step + " fails on this record: " + failure.getMessage());
        } else {
            again.accept(rows.where(row -> row < rows.size() / 2), records);
            again.accept(rows.where(row -> row >= rows.size() / 2), records);
        }
    }
}
