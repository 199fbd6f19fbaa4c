package dev.rowan.query.jdbc;

import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.JsonValues;
import dev.rowan.engine.vector.ArrayVector;
import dev.rowan.engine.vector.DictionaryPage;
import dev.rowan.engine.vector.DoubleVector;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.StringVector;
import dev.rowan.engine.vector.Vector;
import dev.rowan.planner.sql.PlannedQuery;
import dev.rowan.planner.sql.ResultColumn;
import java.sql.JDBCType;
import java.time.Duration;
import org.apache.calcite.avatica.Meta;
import org.joda.time.DateTimeZone;

/** Gathers rows into a frame, as the values that Avatica's drivers expect. A subclass encodes them. */
abstract class FrameWriter {
    private static final long DAY_MILLIS = Duration.ofDays(1).toMillis();

    private final ResultColumn[] columns;
    private final DateTimeZone zone;

    FrameWriter(PlannedQuery query) {
        this.columns = query.columns().toArray(ResultColumn[]::new);
        this.zone = query.zone();
    }

    final void add(Vector[] vectors, int row) {
        beginRow();
        for (int column = 0; column < columns.length; column++) {
            put(columns[column], vectors[column], row, false);
        }
        endRow();
    }

    private void put(ResultColumn column, Vector vector, int row, boolean inArray) {
        if (vector.isNull(row)) {
            putNull();
            return;
        }
        boolean isText = column.type().kind() == DataType.Kind.MULTI_STRING;
        switch (vector) {
            case StringVector strings -> {
                int id = strings.ids()[row];
                DictionaryPage page = strings.dictionary().page(id);
                putText(page.bytes(), page.start(id), page.end(id));
            }
            case LongVector longs -> putLong(longs.values()[row], column.sqlType());
            case DoubleVector doubles -> putReal(doubles.values()[row], column.sqlType() == JDBCType.FLOAT);
            case ArrayVector lists when isText && lists.length(row) == 0 -> putNull();
            case ArrayVector lists when isText && lists.length(row) == 1 ->
                    put(column, lists.elements(), lists.offsets()[row], false);
            case ArrayVector lists when !isText && !inArray -> {
                beginArray();
                for (int element = lists.offsets()[row]; element < lists.offsets()[row + 1]; element++) {
                    put(column, lists.elements(), element, true);
                }
                endArray();
            }
            default -> {
                byte[] json = JsonValues.writeUtf8(vector.get(row));
                putText(json, 0, json.length);
            }
        }
    }

    /** A time travels as what a clock in the query's zone shows, and a date as a number of days. */
    private void putLong(long value, JDBCType type) {
        switch (type) {
            case BOOLEAN -> putBoolean(value != 0);
            case TIMESTAMP -> putWhole(zone.convertUTCToLocal(value));
            case DATE -> putWhole(Math.floorDiv(zone.convertUTCToLocal(value), DAY_MILLIS));
            default -> putWhole(value);
        }
    }

    /** The size of the rows that have not been taken. */
    abstract int bytes();

    abstract Meta.Frame take(long offset, boolean done);

    abstract void beginRow();

    abstract void endRow();

    abstract void beginArray();

    abstract void endArray();

    abstract void putNull();

    abstract void putBoolean(boolean value);

    abstract void putWhole(long value);

    abstract void putReal(double value, boolean isFloat);

    abstract void putText(byte[] utf8, int from, int to);
}
