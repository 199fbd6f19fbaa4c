package dev.rowan.connectors.parquet;

import static java.util.Objects.requireNonNull;

import dev.rowan.connectors.fields.FieldValues;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.JsonValues;
import dev.rowan.engine.vector.ArrayVector;
import dev.rowan.engine.vector.LongVector;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Rebuilds values from the leaves of a batch, a level at a time. A shape has one value for each element of the list
 * around it, or for each row where there is none, and any of its leaves tells which are null.
 */
final class Assembler {
    private final Map<Integer, LeafValues> leaves;

    /** @param leaves by their index */
    Assembler(Map<Integer, LeafValues> leaves) {
        this.leaves = leaves;
    }

    FieldValues read(Shape shape) throws IOException {
        LeafValues levels = requireNonNull(leaves.get(shape.leaves().findFirst().orElseThrow().index()));
        return switch (shape) {
            case Shape.Leaf leaf ->
                    new LogicalTypes(leaf.element(), spread(levels, leaf.place()), levels.texts()).read(leaf.isText());
            case Shape.Struct struct -> structs(struct, nulls(levels, shape.place()));
            case Shape.ListOf list -> lists(list, levels);
            case Shape.MapOf map -> maps(map, levels);
            case Shape.Variant variant -> Variants.read(read(variant.parts()));
        };
    }

    /** Moves the values apart, in place, to leave room for the nulls. */
    private static LongVector spread(LeafValues leaf, Shape.Place place) {
        long[] values = leaf.values();
        if (leaf.present() == leaf.entries()) {
            return new LongVector(values, null, leaf.entries());
        }
        byte[] nulls = nulls(leaf, place);
        for (int row = nulls.length - 1, next = leaf.present(); row >= 0; row--) {
            next -= 1 - nulls[row];
            values[row] = values[next] & (nulls[row] - 1);
        }
        return new LongVector(values, nulls, nulls.length);
    }

    private static byte[] nulls(LeafValues levels, Shape.Place place) {
        byte[] nulls = new byte[levels.entries()];
        int size = 0;
        for (int entry = 0; entry < nulls.length; entry++) {
            if (levels.starts(entry, place)) {
                nulls[size++] = (byte) (levels.reaches(entry, place.definition()) ? 0 : 1);
            }
        }
        return size == nulls.length ? nulls : Arrays.copyOf(nulls, size);
    }

    private static int[] offsets(LeafValues levels, Shape.Place list, Shape.Place element, int size) {
        int[] offsets = new int[size + 1];
        for (int entry = 0, lists = 0, elements = 0; entry < levels.entries(); entry++) {
            lists += levels.starts(entry, list) ? 1 : 0;
            elements += levels.starts(entry, element) ? 1 : 0;
            offsets[lists] = elements;
        }
        return offsets;
    }

    private FieldValues structs(Shape.Struct struct, byte[] nulls) throws IOException {
        Map<String, FieldValues> members = new LinkedHashMap<>();
        for (Shape.Member member : struct.members()) {
            if (member.name() != null) {
                members.put(member.name(), sized(read(member.shape()), nulls.length));
            }
        }
        return boxed(nulls, row -> {
            Map<String, @Nullable Object> object = LinkedHashMap.newLinkedHashMap(members.size());
            members.forEach((name, values) -> object.put(name, values.boxed(row)));
            return object;
        });
    }

    private FieldValues lists(Shape.ListOf list, LeafValues levels) throws IOException {
        byte[] nulls = nulls(levels, list.place());
        int[] offsets = offsets(levels, list.place(), list.element().place(), nulls.length);
        FieldValues elements = sized(read(list.element()), offsets[nulls.length]);
        DataType type = elements.column().type();
        if ((type.isNumeric() || type.equals(DataType.STRING)) && elements.meaning() != FieldValues.Meaning.BOOLEAN) {
            return new FieldValues(DataType.arrayOf(type.isFloatingPoint() ? DataType.DOUBLE : type),
                    new ArrayVector(offsets, elements.values(), nulls, nulls.length));
        }
        return boxed(nulls, row -> {
            List<@Nullable Object> items = new ArrayList<>(offsets[row + 1] - offsets[row]);
            for (int at = offsets[row]; at < offsets[row + 1]; at++) {
                items.add(elements.boxed(at));
            }
            return items;
        });
    }

    private FieldValues maps(Shape.MapOf map, LeafValues levels) throws IOException {
        byte[] nulls = nulls(levels, map.place());
        int[] offsets = offsets(levels, map.place(), map.key().place(), nulls.length);
        FieldValues keys = sized(read(map.key()), offsets[nulls.length]);
        FieldValues values = sized(read(map.value()), offsets[nulls.length]);
        return boxed(nulls, row -> {
            Map<String, @Nullable Object> object = new LinkedHashMap<>();
            for (int at = offsets[row]; at < offsets[row + 1]; at++) {
                Object key = keys.boxed(at);
                object.put(key instanceof String text ? text : JsonValues.write(key), values.boxed(at));
            }
            return object;
        });
    }

    static FieldValues sized(FieldValues values, int size) throws IOException {
        if (values.values().size() != size) {
            throw PageBytes.damaged();
        }
        return values;
    }

    private static FieldValues boxed(byte[] nulls, IntFunction<Object> valueAt) {
        @Nullable Object[] values = new Object[nulls.length];
        for (int row = 0; row < values.length; row++) {
            values[row] = nulls[row] == 0 ? valueAt.apply(row) : null;
        }
        return FieldValues.ofBoxed(values);
    }
}
