package dev.rowan.engine.scan;

import dev.rowan.engine.expr.Evaluator;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.segment.ArrayColumn;
import dev.rowan.engine.segment.Rows;
import dev.rowan.engine.segment.Segment;
import dev.rowan.engine.segment.StoredColumn;
import dev.rowan.engine.segment.StringColumn;
import dev.rowan.engine.type.Field;
import dev.rowan.engine.vector.Alike;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Summary;
import dev.rowan.engine.vector.Vector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads a scan's columns from one segment, in the types that the scan wants. For one worker. */
final class SegmentColumns {
    private final Segment segment;
    private final String table;
    private final List<Field> fields;
    private final @Nullable ColumnReader[] readers;

    @FunctionalInterface
    private interface ColumnReader {
        Vector read(Rows rows, Scratch scratch);
    }

    private record AsStored(StoredColumn values) implements ColumnReader {
        @Override
        public Vector read(Rows rows, Scratch scratch) {
            return values.read(rows, scratch);
        }
    }

    SegmentColumns(Segment segment, Plan.Scan scan) {
        this.segment = segment;
        this.table = scan.table();
        this.fields = scan.fields();
        this.readers = new ColumnReader[fields.size()];
    }

    Batch batch(Rows rows, Scratch scratch) {
        return new StoredRows(rows, scratch);
    }

    private ColumnReader reader(int column) {
        ColumnReader reader = readers[column];
        if (reader == null) {
            reader = open(fields.get(column));
            readers[column] = reader;
        }
        return reader;
    }

    private ColumnReader open(Field field) {
        if (field.equals(Field.ROW_ID)) {
            return SegmentColumns::positions;
        }
        Segment.Column stored = segment.column(field.name());
        if (stored == null) {
            Vector nulls = Vector.repeat(field.type(), null, Batch.MAX_ROWS, Scratch.HEAP);
            return (rows, scratch) -> nulls.slice(0, rows.count(), scratch);
        }
        StoredColumn values = stored.values();
        if ((values instanceof ArrayColumn lists ? lists.elements() : values) instanceof StringColumn strings) {
            strings.belongsTo(table, field.name());
        }
        if (stored.field().type().equals(field.type())) {
            return new AsStored(values);
        }
        Evaluator cast = Functions.evaluator(Functions.cast(new Expr.Column(0, stored.field().type()), field.type()));
        return (rows, scratch) -> cast.evaluate(Batch.of(List.of(values.read(rows, scratch)), rows.count(), scratch));
    }

    private static Vector positions(Rows rows, Scratch scratch) {
        long[] positions = scratch.longs(rows.count());
        for (int i = 0; i < rows.count(); i++) {
            positions[i] = rows.get(i);
        }
        return new LongVector(positions, null, rows.count());
    }

    private class StoredRows extends Batch {
        private final Rows rows;

        StoredRows(Rows rows, Scratch scratch) {
            super(fields.size(), rows.count(), scratch);
            this.rows = rows;
        }

        @Override
        protected Vector load(int column) {
            return reader(column).read(rows, scratch());
        }

        @Override
        public @Nullable Summary summary(int column) {
            return reader(column) instanceof AsStored(StoredColumn values) ? values.summary(rows) : null;
        }

        @Override
        public @Nullable LongVector coarse(int column, Alike alike) {
            return reader(column) instanceof AsStored(StoredColumn values)
                    ? values.coarse(rows, alike, scratch()) : null;
        }

        /** A column that nobody has read yet is decoded for the selected rows alone. */
        @Override
        public Batch select(int[] positions, int count) {
            if (count == size()) {
                return this;
            }
            StoredRows all = this;
            return new StoredRows(rows.select(positions, count, scratch()), scratch()) {
                @Override
                protected Vector load(int column) {
                    return all.has(column)
                            ? all.column(column).gather(positions, count, scratch()) : super.load(column);
                }
            };
        }

        private boolean has(int column) {
            return isLoaded(column);
        }
    }
}
