package dev.rowan.segments.ingest;

import dev.rowan.connectors.format.RecordSources;
import dev.rowan.connectors.read.Column;
import dev.rowan.connectors.read.ColumnRequest;
import dev.rowan.connectors.read.ReadSchema;
import dev.rowan.connectors.read.RecordSource;
import dev.rowan.connectors.read.Records;
import dev.rowan.connectors.read.TimestampFormat;
import dev.rowan.connectors.remote.Cancellation;
import dev.rowan.connectors.source.InputFile;
import dev.rowan.connectors.source.InputSources;
import dev.rowan.contracts.spec.DataSchema;
import dev.rowan.contracts.spec.ExternalTable;
import dev.rowan.contracts.task.TaskProgress;
import dev.rowan.engine.exec.BatchConsumer;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.PushedRows;
import dev.rowan.engine.exec.RowSource;
import dev.rowan.engine.expr.Evaluator;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.expr.Selector;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;
import dev.rowan.engine.vector.VectorBuilder;
import dev.rowan.segments.scan.ExternalTables;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Reads the files of one plan's {@code EXTERN} calls, and accounts for their records. */
public final class ExternalReads implements ExternalTables {
    /** A reader gives each record a time. Where the query wants none, this field, which no input has, stands in. */
    private static final DataSchema.Timestamp NO_TIME =
            new DataSchema.Timestamp(Field.eventTimeOf("").name(), "auto", 0L);
    private static final DataSchema.Timestamp TIME = new DataSchema.Timestamp(Field.TIME.name(), "auto", null);

    private final InputSources sources;
    private final EmptyFields emptyFields = new EmptyFields();
    private final List<Read> reads = new CopyOnWriteArrayList<>();

    public ExternalReads(InputSources sources) {
        this.sources = sources;
    }

    @Override
    public RowSource open(Plan.Scan scan, Execution execution) {
        ExternalTable table = ExternalTable.of(scan);
        ReadSchema schema = new ReadSchema(
                new TimestampFormat(scan.fields().contains(Field.TIME) ? TIME : NO_TIME),
                scan.fields().stream().filter(field -> !field.equals(Field.TIME)).map(ExternalReads::request).toList(),
                _ -> null);
        List<InputFile> files = Cancellation.during(execution, () -> sources.list(table.source()));
        Read read = new Read(
                scan,
                RecordSources.of(files, table.format(), schema),
                new RowLedger(table.maxParseExceptions(), "the context key maxParseExceptions"),
                emptyFields);
        emptyFields.expect(schema.columns());
        reads.add(read);
        return new PushedRows(execution, read);
    }

    /** Empty until the plan has opened a file. */
    Optional<TaskProgress> progress() {
        return reads.stream().map(read -> read.ledger().progress(read.source())).reduce(TaskProgress::plus);
    }

    SortedSet<String> emptyFields() {
        return emptyFields.names();
    }

    /** A sketch is read as its base64, and a text column is found to hold lists as it is read. */
    private static ColumnRequest request(Field field) {
        boolean text = field.type().kind() == DataType.Kind.SKETCH || field.type().equals(DataType.MULTI_STRING);
        return ColumnRequest.of(field.name(), text ? DataType.STRING : field.type());
    }

    private static final class Enough extends RuntimeException {}

    private record Read(Plan.Scan scan, RecordSource source, RowLedger ledger, EmptyFields emptyFields)
            implements PushedRows.Producer {
        @Override
        public boolean produce(Execution execution, Supplier<? extends BatchConsumer> consumers) {
            try {
                ledger.watch(() -> source.read(execution, () -> worker(consumers.get(), execution)));
                return true;
            } catch (Enough _) {
                return false;
            }
        }

        private Consumer<Records> worker(BatchConsumer consumer, Execution execution) {
            Scratch scratch = new Scratch();
            Selector filter = Functions.selector(scan.filter());
            BatchConsumer filtered = batch -> {
                execution.checkpoint();
                Batch kept = filter.filter(batch);
                ledger.countProcessed(kept.size());
                ledger.countThrownAway(batch.size() - kept.size());
                return kept.size() == 0 || consumer.accept(kept);
            };
            return records -> {
                emptyFields.note(records.columns());
                Batch rows = rowsOf(
                        ledger.reject(InputRows.of(records), records, row -> records.problems().reason(row) != null));
                if (!RowSource.emit(rows, 0, rows.size(), scratch, filtered)) {
                    throw new Enough();
                }
            };
        }

        private Batch rowsOf(InputRows rows) {
            List<Vector> vectors = new ArrayList<>();
            List<String> lists = new ArrayList<>();
            for (Field field : scan.fields()) {
                Column column = field.equals(Field.TIME)
                        ? new Column(DataType.LONG, rows.times())
                        : rows.columns().get(request(field));
                if (column == null) {
                    vectors.add(Column.ofNulls(field.type(), rows.size()).values());
                } else if (column.type().equals(DataType.MULTI_STRING) && !column.type().equals(field.type())) {
                    lists.add(field.name());
                } else if (field.type().kind() == DataType.Kind.SKETCH) {
                    vectors.add(sketches(column.values(), field.type()));
                } else {
                    vectors.add(column.widen(field.type()).values());
                }
            }
            if (!lists.isEmpty()) {
                throw ExternalTable.holdsLists(lists);
            }
            return Batch.of(vectors, rows.size(), Scratch.HEAP);
        }

        private static Vector sketches(Vector base64, DataType type) {
            Evaluator decoder = Functions.evaluator(Functions.cast(new Expr.Column(0, DataType.STRING), type));
            VectorBuilder sketches = VectorBuilder.of(type, base64.size());
            RowSource.emit(Batch.of(List.of(base64), base64.size(), Scratch.HEAP), 0, base64.size(), new Scratch(),
                    batch -> {
                        sketches.addAll(decoder.evaluate(batch));
                        return true;
                    });
            return sketches.build();
        }
    }
}
