package dev.rowan.engine.segment;

import dev.rowan.engine.vector.Scratch;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One bit a row, set where it is null. A column without nulls stores none. */
public final class NullBits {
    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    /** For each byte of bits, the eight bytes of a null mask. */
    private static final long[] SPREAD = new long[256];

    static {
        Arrays.setAll(SPREAD, bits -> Long.expand(bits, 0x0101010101010101L));
    }

    private final MemorySegment bits;

    NullBits(SectionReader in) {
        bits = in.readSlice((long) in.readInt() * Long.BYTES);
    }

    static void write(SectionWriter out, byte @Nullable [] nulls, int size) {
        long[] words = new long[nulls == null ? 0 : Math.ceilDiv(size, Long.SIZE)];
        long any = 0;
        for (int row = 0; nulls != null && row < size; row++) {
            words[row >>> 6] |= (long) nulls[row] << row;
            any |= nulls[row];
        }
        out.writeInt(any == 0 ? 0 : words.length);
        for (int word = 0; any != 0 && word < words.length; word++) {
            out.writeLong(words[word]);
        }
    }

    public boolean any() {
        return bits.byteSize() > 0;
    }

    /** The bits of the 64 rows from {@code 64 * index} on. */
    public long word(int index) {
        long offset = (long) index * Long.BYTES;
        return offset < bits.byteSize() ? bits.get(SegmentFormat.LONG, offset) : 0;
    }

    int count(int block) {
        int count = 0;
        int words = any() ? PackedLongs.BLOCK_ROWS / Long.SIZE : 0;
        for (int index = 0; index < words; index++) {
            count += Long.bitCount(word(block * words + index));
        }
        return count;
    }

    public byte @Nullable [] read(Rows rows, Scratch scratch) {
        if (!any()) {
            return null;
        }
        byte[] nulls = scratch.bytes(rows.count());
        int position = 0;
        long seen = 0;
        if (rows.list() == null && rows.first() % Long.SIZE == 0) {
            for (; position + Long.SIZE <= rows.count(); position += Long.SIZE) {
                long word = word((rows.first() + position) >>> 6);
                seen |= word;
                for (int shift = 0; shift < Long.SIZE; shift += Byte.SIZE) {
                    LONGS.set(nulls, position + shift, SPREAD[(int) (word >>> shift) & 0xFF]);
                }
            }
        }
        for (; position < rows.count(); position++) {
            int row = rows.get(position);
            nulls[position] = (byte) (bits.get(ValueLayout.JAVA_BYTE, row >>> 3) >>> (row & 7) & 1);
            seen |= nulls[position];
        }
        return seen == 0 ? null : nulls;
    }
}
