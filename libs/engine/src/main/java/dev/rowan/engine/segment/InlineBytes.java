package dev.rowan.engine.segment;

import dev.rowan.engine.vector.Dictionary;
import dev.rowan.engine.vector.HeapDictionary;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.StringVector;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/**
 * Byte strings end to end in row order, after the offset of each and of the end. An empty one is null. Where few values
 * repeat, a scan reads this from front to back, while it would jump about a sorted dictionary.
 */
record InlineBytes(PackedLongs offsets, MemorySegment bytes) {
    static void write(SectionWriter out, byte[][] values) {
        long[] offsets = new long[values.length + 1];
        for (int row = 0; row < values.length; row++) {
            offsets[row + 1] = offsets[row] + values[row].length;
        }
        PackedLongsWriter.write(out, new LongVector(offsets, null, offsets.length));
        for (byte[] value : values) {
            out.writeBytes(value, 0, value.length);
        }
    }

    /** The rows' values, in a dictionary of their own that outlives the batch. */
    StringVector read(Rows rows, Scratch scratch) {
        long[] starts = offsets.read(rows, null, scratch).values();
        long[] ends = offsets.read(rows.following(scratch), null, scratch).values();
        int[] ids = scratch.ints(rows.count());
        if (rows.list() == null && rows.count() > 0) {
            for (int row = 0; row < rows.count(); row++) {
                ids[row] = ends[row] == starts[row] ? Dictionary.NULL_ID : row + 1;
            }
            return new StringVector(ids, HeapDictionary.copyOf(bytes, starts[0], ends, rows.count()), rows.count());
        }
        HeapDictionary dictionary = new HeapDictionary();
        byte[] buffer = {};
        for (int row = 0; row < rows.count(); row++) {
            int length = Math.toIntExact(ends[row] - starts[row]);
            if (length > buffer.length) {
                buffer = new byte[length + length / 2];
            }
            MemorySegment.copy(bytes, ValueLayout.JAVA_BYTE, starts[row], buffer, 0, length);
            ids[row] = length == 0 ? Dictionary.NULL_ID : dictionary.add(buffer, 0, length);
        }
        return new StringVector(ids, dictionary, rows.count());
    }
}
