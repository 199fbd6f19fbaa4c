package dev.rowan.connectors.read;

import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.ArrayVector;
import dev.rowan.engine.vector.Nulls;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.StringVector;
import dev.rowan.engine.vector.Vector;
import dev.rowan.engine.vector.VectorBuilder;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A vector on the heap, with its type. */
public record Column(DataType type, Vector values) {
    public static Column ofNulls(DataType type, int size) {
        return new Column(type, Vector.repeat(type, null, size, Scratch.HEAP));
    }

    public Column gather(int[] rows, int count) {
        return new Column(type, values.gather(rows, count, Scratch.HEAP));
    }

    /** Hears of each value that could not be converted, and is null in the result. */
    @FunctionalInterface
    public interface Refusals {
        void add(int row, @Nullable Object value, String complaint);
    }

    /** These values as a reader would have given them for the request. */
    public Column conform(ColumnRequest request, Refusals refusals) {
        DataType wanted = request.type();
        if (request.exact()) {
            return this;
        }
        if (wanted == null) {
            return type.equals(DataType.JSON) ? convert(narrowestType(), refusals) : this;
        }
        if (wanted.equals(DataType.STRING) && holdsLists()) {
            return map(DataType.MULTI_STRING, value -> InputValues.toStrings(value, request.lists()), refusals);
        }
        return convert(wanted, refusals);
    }

    /** These values in a type that can hold them all. */
    public Column widen(DataType wider) {
        return convert(wider, (_, value, complaint) -> {
            throw new IllegalArgumentException(value + " " + complaint);
        });
    }

    private Column convert(DataType wanted, Refusals refusals) {
        if (type.equals(wanted) || (type.isFloatingPoint() && wanted.equals(DataType.DOUBLE))) {
            return new Column(wanted, values);
        }
        if (values instanceof StringVector strings && wanted.equals(DataType.MULTI_STRING)) {
            return new Column(wanted, asLists(strings));
        }
        return map(wanted, value -> InputValues.convert(value, wanted), refusals);
    }

    private static ArrayVector asLists(StringVector strings) {
        int[] offsets = new int[strings.size() + 1];
        int[] ids = new int[strings.size()];
        for (int row = 0; row < strings.size(); row++) {
            ids[offsets[row]] = strings.ids()[row];
            offsets[row + 1] = offsets[row] + (strings.isNull(row) ? 0 : 1);
        }
        StringVector elements = new StringVector(ids, strings.dictionary(), offsets[strings.size()]);
        return new ArrayVector(offsets, elements, Nulls.of(strings, Scratch.HEAP), strings.size());
    }

    private Column map(DataType wanted, Function<@Nullable Object, @Nullable Object> conversion, Refusals refusals) {
        VectorBuilder converted = VectorBuilder.of(wanted, values.size());
        for (int row = 0; row < values.size(); row++) {
            Object value = values.get(row);
            try {
                converted.add(conversion.apply(value));
            } catch (UnreadableValue e) {
                refusals.add(row, value, e.getMessage());
                converted.add(null);
            }
        }
        return new Column(wanted, converted.build());
    }

    private boolean holdsLists() {
        return type.hasElements() || (type.equals(DataType.JSON)
                && IntStream.range(0, values.size()).anyMatch(row -> values.get(row) instanceof List));
    }

    private DataType narrowestType() {
        DataType narrowest = DataType.LONG;
        for (int row = 0; row < values.size() && !narrowest.equals(DataType.JSON); row++) {
            Object value = values.get(row);
            narrowest = value == null ? narrowest : DataType.wider(narrowest, InputValues.typeOf(value));
        }
        return narrowest;
    }
}
