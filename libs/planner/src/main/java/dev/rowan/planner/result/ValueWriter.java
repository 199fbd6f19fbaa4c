package dev.rowan.planner.result;

import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.ArrayVector;
import dev.rowan.engine.vector.DictionaryPage;
import dev.rowan.engine.vector.DoubleVector;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.StringVector;
import dev.rowan.engine.vector.Vector;
import tools.jackson.core.JsonGenerator;

/** Writes one value of a vector as Druid shows it in JSON. */
@FunctionalInterface
public interface ValueWriter {
    void write(JsonGenerator json, Vector vector, int row);

    static ValueWriter of(DataType type) {
        ValueWriter present = ofPresent(type);
        return (json, vector, row) -> {
            if (vector.isNull(row)) {
                json.writeNull();
            } else {
                present.write(json, vector, row);
            }
        };
    }

    private static ValueWriter ofPresent(DataType type) {
        return switch (type.kind()) {
            case LONG -> (json, vector, row) -> json.writeNumber(((LongVector) vector).values()[row]);
            case FLOAT -> (json, vector, row) -> json.writeNumber((float) ((DoubleVector) vector).values()[row]);
            case DOUBLE -> (json, vector, row) -> json.writeNumber(((DoubleVector) vector).values()[row]);
            case STRING -> ValueWriter::writeString;
            case MULTI_STRING -> ofMultiValue();
            case ARRAY -> ofArray(of(type.elementOrSelf()));
            case JSON, SKETCH -> (json, vector, row) -> json.writePOJO(vector.get(row));
        };
    }

    private static void writeString(JsonGenerator json, Vector vector, int row) {
        StringVector strings = (StringVector) vector;
        int id = strings.ids()[row];
        DictionaryPage page = strings.dictionary().page(id);
        json.writeUTF8String(page.bytes(), page.start(id), page.length(id));
    }

    private static ValueWriter ofMultiValue() {
        ValueWriter element = of(DataType.STRING);
        ValueWriter list = ofArray(element);
        return (json, vector, row) -> {
            ArrayVector lists = (ArrayVector) vector;
            switch (lists.length(row)) {
                case 0 -> json.writeNull();
                case 1 -> element.write(json, lists.elements(), lists.offsets()[row]);
                default -> list.write(json, vector, row);
            }
        };
    }

    private static ValueWriter ofArray(ValueWriter element) {
        return (json, vector, row) -> {
            ArrayVector lists = (ArrayVector) vector;
            json.writeStartArray();
            for (int at = lists.offsets()[row]; at < lists.offsets()[row + 1]; at++) {
                element.write(json, lists.elements(), at);
            }
            json.writeEndArray();
        };
    }
}
