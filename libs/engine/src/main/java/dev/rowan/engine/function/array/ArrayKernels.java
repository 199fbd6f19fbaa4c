package dev.rowan.engine.function.array;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowan.engine.function.Kernel;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.ArrayVector;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.StringVector;
import dev.rowan.engine.vector.StringVectorBuilder;
import dev.rowan.engine.vector.Vector;
import dev.rowan.engine.vector.VectorBuilder;
import java.util.Objects;
import java.util.stream.Stream;

/** The loops behind {@link ArrayFunctions}. They work on offsets and positions, whatever the type of the elements. */
final class ArrayKernels {
    private ArrayKernels() {}

    static Kernel construct(DataType elementType) {
        return (inputs, size, scratch) -> {
            VectorBuilder all = VectorBuilder.of(elementType, Elements.checkedCount((long) size * inputs.length));
            Stream.of(inputs).forEach(all::addAll);
            ListPositions arrays = new ListPositions(size, scratch);
            for (int row = 0; row < size; row++) {
                for (int input = 0; input < inputs.length; input++) {
                    arrays.add(input * size + row);
                }
                arrays.endRow(false);
            }
            return arrays.build(all.build());
        };
    }

    static Kernel concatenate(DataType elementType) {
        return (inputs, size, scratch) -> {
            ArrayVector first = (ArrayVector) inputs[0];
            ArrayVector second = (ArrayVector) inputs[1];
            int shift = first.elements().size();
            VectorBuilder all = VectorBuilder.of(elementType, shift + second.elements().size());
            all.addAll(first.elements());
            all.addAll(second.elements());
            ListPositions arrays = new ListPositions(size, scratch);
            for (int row = 0; row < size; row++) {
                boolean isNull = first.isNull(row) || second.isNull(row);
                if (!isNull) {
                    arrays.addRange(first.offsets()[row], first.offsets()[row + 1]);
                    arrays.addRange(shift + second.offsets()[row], shift + second.offsets()[row + 1]);
                }
                arrays.endRow(isNull);
            }
            return arrays.build(all.build());
        };
    }

    static Vector length(Vector[] inputs, int size, Scratch scratch) {
        ArrayVector arrays = (ArrayVector) inputs[0];
        long[] lengths = scratch.longs(size);
        for (int row = 0; row < size; row++) {
            lengths[row] = arrays.length(row);
        }
        return new LongVector(lengths, arrays.nulls(), size, 0, arrays.elements().size());
    }

    /** @param base the index of the first element */
    static Kernel element(int base) {
        return (inputs, size, scratch) -> {
            ArrayVector arrays = (ArrayVector) inputs[0];
            LongVector indexes = (LongVector) inputs[1];
            int[] positions = scratch.ints(size);
            for (int row = 0; row < size; row++) {
                long index = indexes.values()[row];
                boolean present = !indexes.isNull(row) && index >= base && index - base < arrays.length(row);
                positions[row] = present ? arrays.offsets()[row] + (int) (index - base) : -1;
            }
            return Elements.pick(arrays.elements(), positions, size, scratch);
        };
    }

    /** As in Druid, an end beyond the array pads the slice with nulls. */
    static Vector slice(Vector[] inputs, int size, Scratch scratch) {
        ArrayVector arrays = (ArrayVector) inputs[0];
        LongVector starts = (LongVector) inputs[1];
        LongVector ends = (LongVector) inputs[2];
        ListPositions slices = new ListPositions(size, scratch);
        for (int row = 0; row < size; row++) {
            long start = starts.values()[row];
            long end = ends.values()[row];
            int length = arrays.length(row);
            boolean isNull = arrays.isNull(row) || starts.isNull(row) || ends.isNull(row)
                    || start < 0 || start > length || start > end;
            if (!isNull) {
                int first = arrays.offsets()[row];
                slices.addRange(first + (int) start, first + (int) Math.min(end, length));
                slices.addNulls(Math.max(0, end - length));
            }
            slices.endRow(isNull);
        }
        return slices.build(arrays.elements());
    }

    static Vector join(Vector[] inputs, int size, Scratch scratch) {
        ArrayVector arrays = (ArrayVector) inputs[0];
        StringVector parts = (StringVector) arrays.elements();
        StringVector separators = (StringVector) inputs[1];
        StringVectorBuilder joined = new StringVectorBuilder(size);
        byte[] separator = {};
        for (int row = 0; row < size; row++) {
            if (row == 0 || separators.ids()[row] != separators.ids()[row - 1]) {
                separator = Objects.requireNonNullElse(separators.get(row), "").getBytes(UTF_8);
            }
            int first = arrays.offsets()[row];
            if (arrays.isNull(row) || (arrays.length(row) == 1 && parts.isNull(first))) {
                joined.add(null);
            } else {
                byte[] text = JoinedText.of(parts, first, arrays.offsets()[row + 1], separator);
                joined.addUtf8(text, 0, text.length);
            }
        }
        return joined.build();
    }
}
