package dev.rowan.segments.ingest;

import dev.rowan.connectors.read.Column;
import dev.rowan.connectors.read.ColumnRequest;
import dev.rowan.connectors.read.Problems;
import dev.rowan.connectors.read.ReadSchema;
import dev.rowan.connectors.read.RecordSource;
import dev.rowan.connectors.read.Records;
import dev.rowan.connectors.read.TimestampFormat;
import dev.rowan.contracts.spec.InputSourceSpec;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.table.Catalog;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.time.Instants;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Vector;
import dev.rowan.fanout.SegmentTimes;
import dev.rowan.planner.ingest.Reindexing;
import dev.rowan.planner.optimize.Optimizer;
import dev.rowan.segments.scan.ExternalTables;
import dev.rowan.segments.scan.FragmentRunner;
import dev.rowan.segments.scan.SegmentCache;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The rows of a stored table as a load's input. Metrics come with their sketches and the times of their events. */
final class TableRecords implements RecordSource {
    private final FragmentRunner runner;
    private final Catalog catalog;
    private final String table;
    private final TimestampFormat timestamp;
    private final Set<ColumnRequest> requests;
    private final List<Field> fields;
    private final Plan plan;
    private final long totalBytes;
    private final long totalRows;
    private final AtomicLong rowsRead = new AtomicLong();
    private volatile boolean finished;

    TableRecords(InputSourceSpec.Druid source, ReadSchema schema, Catalog catalog, SegmentCache segments) {
        this.runner = new FragmentRunner(segments, ExternalTables.NONE);
        this.catalog = catalog;
        table = source.table();
        timestamp = schema.timestamp();
        List<Field> stored = catalog.table(table)
                .orElseThrow(() -> RowanException.invalid("The input source's table [%s] does not exist", table))
                .fields();
        requests = new LinkedHashSet<>(schema.columns());
        stored.stream().filter(field -> !field.hidden()).forEach(field -> discover(field, schema));
        Set<String> wanted = requests.stream().map(ColumnRequest::field).collect(Collectors.toSet());
        Plan scan = Reindexing.scan(source, stored, catalog::lookup);
        int[] read = IntStream.range(0, stored.size())
                .filter(column -> column == 0
                        || wanted.contains(stored.get(column).name())
                        || stored.get(column).name().equals(timestamp.column()))
                .toArray();
        fields = Arrays.stream(read).mapToObj(stored::get).toList();
        plan = Optimizer.optimize(
                new Plan.Project(scan, Arrays.stream(read).mapToObj(scan.columns()::get).toList()), catalog);
        List<SegmentRef> scanned = SegmentTimes.segmentsRead(plan, catalog).getOrDefault(table, List.of());
        totalBytes = scanned.stream().mapToLong(SegmentRef::bytes).sum();
        totalRows = scanned.stream().mapToLong(SegmentRef::rows).sum();
    }

    private void discover(Field field, ReadSchema schema) {
        ColumnRequest request = schema.discovery().apply(field.name());
        if (request != null && field.type().kind() == DataType.Kind.SKETCH) {
            throw RowanException.invalid("The column [%s] holds sketches, so it cannot be a dimension. Merge it in "
                    + "metricsSpec, or list it in dimensionExclusions", field.name());
        }
        if (request != null) {
            requests.add(request);
        }
    }

    @Override
    public void read(Execution execution, Supplier<Consumer<Records>> consumers) {
        RowCollector.drain(runner.open(plan, catalog, execution), plan.types(), execution, () -> {
            Consumer<Records> consumer = consumers.get();
            return rows -> consumer.accept(recordsOf(rows));
        });
        finished = true;
    }

    private Records recordsOf(Batch rows) {
        Map<String, Column> byName = new HashMap<>();
        for (int column = 0; column < fields.size(); column++) {
            byName.put(fields.get(column).name(), new Column(fields.get(column).type(), rows.column(column)));
        }
        Problems problems = new Problems();
        Map<ColumnRequest, Column> columns = new LinkedHashMap<>();
        for (ColumnRequest request : requests) {
            Column column = byName.get(request.field());
            if (column != null) {
                columns.put(request, column.conform(
                        request, (row, value, complaint) -> problems.badValue(row, request.field(), value, complaint)));
            } else if (request.type() != null) {
                columns.put(request, Column.ofNulls(request.type(), rows.size()));
            }
        }
        long[] storedTimes = ((LongVector) rows.column(0)).values();
        return new Records(
                rowsRead.getAndAdd(rows.size()),
                times(byName.getOrDefault(timestamp.column(), Column.ofNulls(DataType.LONG, rows.size())), problems),
                columns,
                problems,
                row -> "the table [" + table + "] at " + Instants.format(storedTimes[row]));
    }

    private LongVector times(Column column, Problems problems) {
        Vector values = column.values();
        long[] times = new long[values.size()];
        for (int row = 0; row < times.length; row++) {
            times[row] = values instanceof LongVector numbers && timestamp.readsNumbers() && !numbers.isNull(row)
                    ? timestamp.fromNumber(numbers.values()[row])
                    : timestamp.parse(Objects.toString(values.get(row), ""), column.type().isNumeric());
            if (times[row] == TimestampFormat.UNREADABLE) {
                problems.badRecord(row, timestamp.complaint(Objects.toString(values.get(row), "")));
            }
        }
        return new LongVector(times, null, times.length);
    }

    /** Columns are read in place, so the share of rows stands for the share of bytes. */
    @Override
    public long bytesRead() {
        return finished || totalRows == 0 ? totalBytes : (long) ((double) totalBytes * rowsRead.get() / totalRows);
    }

    @Override
    public long totalBytes() {
        return totalBytes;
    }
}
