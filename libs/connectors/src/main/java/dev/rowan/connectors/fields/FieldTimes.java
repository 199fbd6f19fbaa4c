package dev.rowan.connectors.fields;

import dev.rowan.connectors.read.Column;
import dev.rowan.connectors.read.Problems;
import dev.rowan.connectors.read.TimestampFormat;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.StringVector;
import dev.rowan.engine.vector.Vector;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads the time column of typed fields. A date or timestamp is one already, whatever format the spec names. */
final class FieldTimes {
    private FieldTimes() {}

    static LongVector read(@Nullable FieldValues field, int size, TimestampFormat format, Problems problems) {
        Vector values = field == null ? Column.ofNulls(DataType.LONG, size).values() : field.values();
        boolean isInstant = field != null && field.meaning() == FieldValues.Meaning.INSTANT;
        long[] times = new long[size];
        if (values instanceof LongVector longs && (isInstant || format.readsNumbers())) {
            for (int row = 0; row < size; row++) {
                long number = longs.values()[row];
                times[row] = longs.isNull(row) ? format.missingValue() : isInstant ? number : format.fromNumber(number);
            }
        } else {
            for (int row = 0; row < size; row++) {
                times[row] = row > 0 && repeats(values, row) ? times[row - 1] : parse(values.get(row), format);
            }
        }
        for (int row = 0; row < size; row++) {
            if (times[row] == TimestampFormat.UNREADABLE || !TimestampFormat.isValid(times[row])) {
                problems.badRecord(row, format.complaint(Objects.toString(values.get(row), "")));
            }
        }
        return new LongVector(times, null, size);
    }

    /** Neighbouring records often share their time, and parsing it is slow. */
    private static boolean repeats(Vector values, int row) {
        return values instanceof StringVector strings
                ? strings.ids()[row] == strings.ids()[row - 1]
                : Objects.equals(values.get(row), values.get(row - 1));
    }

    private static long parse(@Nullable Object value, TimestampFormat format) {
        return value == null ? format.missingValue() : format.parse(value.toString(), value instanceof Number);
    }
}
