package dev.rowan.query.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowan.engine.type.JsonValues;
import dev.rowan.engine.vector.ArrayVector;
import dev.rowan.engine.vector.Dictionary;
import dev.rowan.engine.vector.DictionaryPage;
import dev.rowan.engine.vector.DoubleVector;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.StringVector;
import dev.rowan.engine.vector.Vector;
import dev.rowan.planner.sql.ResultColumn;
import java.sql.JDBCType;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;

/** Writes the values of one result column, as JSON or as CSV. */
final class CellWriter {
    private static final byte[] NULL = "null".getBytes(UTF_8);
    private static final byte[] TRUE = "true".getBytes(UTF_8);
    private static final byte[] FALSE = "false".getBytes(UTF_8);

    private enum Style { LONG, BOOLEAN, TIME, FLOAT, DOUBLE, STRING, MULTI_STRING, JSON, JSON_AS_STRING }

    private final Style style;
    private final boolean csv;
    private final DateTimeZone zone;
    private final TextBuffer out;

    CellWriter(ResultColumn column, ResultOptions options, DateTimeZone zone, TextBuffer out) {
        this.csv = options.format() == ResultFormat.CSV;
        this.zone = zone;
        this.out = out;
        this.style = switch (column.type().kind()) {
            case LONG -> column.sqlType() == JDBCType.BOOLEAN ? Style.BOOLEAN
                    : column.sqlType() == JDBCType.TIMESTAMP || column.sqlType() == JDBCType.DATE ? Style.TIME
                    : Style.LONG;
            case FLOAT -> Style.FLOAT;
            case DOUBLE -> Style.DOUBLE;
            case STRING -> Style.STRING;
            case MULTI_STRING -> Style.MULTI_STRING;
            case ARRAY -> csv || options.stringifyArrays() ? Style.JSON_AS_STRING : Style.JSON;
            case JSON, SKETCH -> Style.JSON_AS_STRING;
        };
    }

    void write(Vector vector, int row) {
        switch (vector) {
            case StringVector strings -> writeString(strings, row);
            case LongVector longs when !longs.isNull(row) -> writeLong(longs.values()[row]);
            case DoubleVector doubles when !doubles.isNull(row) -> writeDouble(doubles.values()[row]);
            case ArrayVector lists when style == Style.MULTI_STRING && lists.length(row) == 1 ->
                    writeString((StringVector) lists.elements(), lists.offsets()[row]);
            case ArrayVector lists when style == Style.MULTI_STRING && lists.length(row) == 0 -> writeNull();
            default -> writeBoxed(vector.get(row));
        }
    }

    private void writeLong(long value) {
        if (style == Style.LONG) {
            out.putLong(value);
        } else if (style == Style.BOOLEAN) {
            out.put(value != 0 ? TRUE : FALSE);
        } else {
            quote();
            out.putTime(value, zone);
            quote();
        }
    }

    private void writeDouble(double value) {
        if (!Double.isFinite(value)) {
            writeText(Double.toString(value));
        } else if (style == Style.FLOAT) {
            out.put(Float.toString((float) value));
        } else {
            out.putDouble(value);
        }
    }

    private void writeString(StringVector strings, int row) {
        int id = strings.ids()[row];
        if (id == Dictionary.NULL_ID) {
            writeNull();
        } else {
            DictionaryPage page = strings.dictionary().page(id);
            writeText(page.bytes(), page.start(id), page.end(id));
        }
    }

    private void writeBoxed(@Nullable Object value) {
        if (value == null) {
            writeNull();
            return;
        }
        byte[] json = JsonValues.writeUtf8(value);
        if (style == Style.JSON) {
            out.put(json);
        } else {
            writeText(json, 0, json.length);
        }
    }

    void writeText(String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        writeText(utf8, 0, utf8.length);
    }

    private void writeText(byte[] text, int from, int to) {
        if (csv) {
            out.putCsvField(text, from, to);
        } else {
            out.putJsonString(text, from, to);
        }
    }

    private void writeNull() {
        if (!csv) {
            out.put(NULL);
        }
    }

    private void quote() {
        if (!csv) {
            out.put('"');
        }
    }
}
