package dev.rowan.engine.segment;

import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Positions;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Summary;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Longs that are read in place. Each block stores its values as multiples of a common step above its least value, in as
 * few bits as they need; codes wider than 32 bits have a second plane for their high halves.
 */
public final class PackedLongs {
    public static final int BLOCK_BITS = 11;
    public static final int BLOCK_ROWS = 1 << BLOCK_BITS;

    /** Unpacking a whole block is faster than reading more than this many of its values one by one. */
    private static final int FEW_ROWS = 32;

    private final int size;
    private final long step;
    private final long[] mins;
    private final long[] maxes;
    /** Each block's sum, with a null counted as its least value. It means nothing where it may have overflowed. */
    private final long[] sums;
    private final byte[] widths;
    private final long[] offsets;
    private final int planes;
    private final MemorySegment data;

    PackedLongs(SectionReader in) {
        size = in.readInt();
        step = in.readLong();
        int blocks = Math.ceilDiv(size, BLOCK_ROWS);
        mins = in.readLongs(blocks);
        maxes = in.readLongs(blocks);
        sums = in.readLongs(blocks);
        widths = new byte[blocks];
        offsets = new long[blocks + 1];
        for (int block = 0; block < blocks; block++) {
            widths[block] = (byte) width(mins[block], maxes[block], step);
            offsets[block + 1] = offsets[block] + planeBytes(block, planeWidth(block, 0))
                    + planeBytes(block, planeWidth(block, 1));
        }
        planes = IntStream.range(0, blocks).anyMatch(block -> widths[block] > Integer.SIZE) ? 2 : 1;
        data = in.readSlice(offsets[blocks] + BitPacking.LANES * Integer.BYTES);
    }

    static int width(long min, long max, long step) {
        return Long.SIZE - Long.numberOfLeadingZeros(Long.divideUnsigned(max - min, step));
    }

    public int size() {
        return size;
    }

    public long min(int block) {
        return mins[block];
    }

    public long max(int block) {
        return maxes[block];
    }

    public long get(int row) {
        int block = row >>> BLOCK_BITS;
        int index = row & (BLOCK_ROWS - 1);
        int width = widths[block];
        long code = BitPacking.get(data, offsets[block], index, planeWidth(block, 0));
        if (width > Integer.SIZE) {
            code |= BitPacking.get(data, highPlane(block), index, width - Integer.SIZE) << Integer.SIZE;
        }
        return mins[block] + code * step;
    }

    @Nullable Summary summary(Rows rows, NullBits nulls, double divisor) {
        int block = rows.first() >>> BLOCK_BITS;
        long limit = Long.MAX_VALUE >> (BLOCK_BITS + 1);
        if (rows.list() != null || rows.first() % BLOCK_ROWS != 0 || rows.count() != rowsIn(block)
                || rows.count() == 0 || mins[block] < -limit || maxes[block] > limit) {
            return null;
        }
        int nullCount = nulls.count(block);
        long sum = sums[block] - nullCount * mins[block];
        return new Summary(rows.count() - nullCount, sum, mins[block], maxes[block], divisor);
    }

    /** Where the values ascend, the first row whose value is at least this one. */
    public int firstAtLeast(long value) {
        int low = 0;
        for (int high = size; low < high; ) {
            int middle = (low + high) >>> 1;
            int block = middle >>> BLOCK_BITS;
            if (maxes[block] < value || (mins[block] < value && get(middle) < value)) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    public LongVector read(Rows rows, byte @Nullable [] nulls, Scratch scratch) {
        long[] values = scratch.longs(rows.count());
        if (rows.count() == 0) {
            return new LongVector(values, nulls, 0);
        }
        if (isSparse(rows)) {
            gather(rows, values, scratch);
        } else {
            for (int from = 0, to; from < rows.count(); from = to) {
                to = rows.endOfBlock(from);
                decode(rows, values, from, to);
            }
        }
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int block = rows.first() >>> BLOCK_BITS; block <= rows.last() >>> BLOCK_BITS; block++) {
            min = Math.min(min, mins[block]);
            max = Math.max(max, maxes[block]);
        }
        return new LongVector(values, nulls, rows.count(), min, max);
    }

    /** For values that all fit an int, stored with a step of 1. */
    public int[] readInts(Rows rows, Scratch scratch) {
        int[] list = rows.list();
        if (rows.mask() != null) {
            int block = rows.first() >>> BLOCK_BITS;
            return moveToFront(unpackLow(block, (int) mins[block], scratch.ints(BLOCK_ROWS)), rows, 0, rows.count());
        }
        int[] values = scratch.ints(rows.count());
        if (list == null && rows.count() == BLOCK_ROWS && rows.first() % BLOCK_ROWS == 0) {
            int block = rows.first() >>> BLOCK_BITS;
            return unpackLow(block, (int) mins[block], values);
        }
        if (rows.count() > 0 && isSparse(rows)) {
            long[] gathered = gather(rows, scratch.longs(rows.count()), scratch);
            for (int i = 0; i < rows.count(); i++) {
                values[i] = (int) gathered[i];
            }
            return values;
        }
        for (int from = 0, to; from < rows.count(); from = to) {
            int block = rows.get(from) >>> BLOCK_BITS;
            to = rows.endOfBlock(from);
            int[] all = unpackLow(block, (int) mins[block], BlockDecoder.ofThread().low);
            if (list == null) {
                System.arraycopy(all, rows.get(from) & (BLOCK_ROWS - 1), values, from, to - from);
            } else {
                pick(all, list, values, from, to);
            }
        }
        return values;
    }

    private static boolean isSparse(Rows rows) {
        return rows.count() <= FEW_ROWS * (1 + (rows.last() >>> BLOCK_BITS) - (rows.first() >>> BLOCK_BITS));
    }

    /** Reads scattered rows in place. Waiting for memory is most of the work, so that has a loop of its own. */
    private long[] gather(Rows rows, long[] values, Scratch scratch) {
        int count = rows.count();
        long[] places = scratch.longs(2 * count);
        int[] words = scratch.ints(2 * count);
        Arrays.fill(values, 0, count, 0);
        for (int plane = 0; plane < planes; plane++) {
            for (int i = 0; i < count; i++) {
                int block = rows.get(i) >>> BLOCK_BITS;
                int width = planeWidth(block, plane);
                long offset = plane == 0 || width == 0 ? offsets[block] : highPlane(block);
                places[2 * i] = BitPacking.place(offset, rows.get(i) & (BLOCK_ROWS - 1), width);
                places[2 * i + 1] = BitPacking.lastPlace(places[2 * i], width);
            }
            BitPacking.readWords(data, places, 2 * count, words);
            for (int i = 0; i < count; i++) {
                int width = planeWidth(rows.get(i) >>> BLOCK_BITS, plane);
                values[i] |= BitPacking.code(words[2 * i], words[2 * i + 1], places[2 * i], width) << (
                        plane * Integer.SIZE);
            }
        }
        for (int i = 0; i < count; i++) {
            values[i] = mins[rows.get(i) >>> BLOCK_BITS] + values[i] * step;
        }
        return values;
    }

    private int planeWidth(int block, int plane) {
        return Math.max(0, Math.min(widths[block] - plane * Integer.SIZE, Integer.SIZE));
    }

    private void decode(Rows rows, long[] values, int from, int to) {
        int block = rows.get(from) >>> BLOCK_BITS;
        BlockDecoder decoder = BlockDecoder.ofThread();
        int count = to - from;
        int[] low = moveToFront(unpackLow(block, 0, decoder.low), rows, from, count);
        long min = mins[block];
        if (widths[block] > Integer.SIZE) {
            join(low, moveToFront(highCodes(block), rows, from, count), count, step == 1 ? min : 0, values, from);
            if (step != 1) {
                scale(values, from, to, step, min);
            }
        } else if (step == 1) {
            widen(low, count, min, values, from);
        } else {
            widen(low, count, 0, values, from);
            scale(values, from, to, step, min);
        }
    }

    /** Leaves the wanted codes of an unpacked block at its start. No code is overwritten before it has moved. */
    private static int[] moveToFront(int[] codes, Rows rows, int from, int count) {
        int[] list = rows.list();
        int firstRow = rows.get(from);
        if (rows.mask() != null) {
            Positions.compress(codes, rows.mask());
        } else if (list != null) {
            for (int i = 0; i < count; i++) {
                codes[i] = codes[list[from + i] & (BLOCK_ROWS - 1)];
            }
        } else if (firstRow % BLOCK_ROWS != 0) {
            System.arraycopy(codes, firstRow & (BLOCK_ROWS - 1), codes, 0, count);
        }
        return codes;
    }

    private static void pick(int[] codes, int[] list, int[] values, int from, int to) {
        for (int i = from; i < to; i++) {
            values[i] = codes[list[i] & (BLOCK_ROWS - 1)];
        }
    }

    private static void widen(int[] codes, int count, long base, long[] values, int from) {
        for (int i = 0; i < count; i++) {
            values[from + i] = (codes[i] & 0xFFFFFFFFL) + base;
        }
    }

    private static void join(int[] low, int[] high, int count, long base, long[] values, int from) {
        for (int i = 0; i < count; i++) {
            values[from + i] = ((low[i] & 0xFFFFFFFFL) | (long) high[i] << Integer.SIZE) + base;
        }
    }

    private static void scale(long[] values, int from, int to, long step, long min) {
        for (int i = from; i < to; i++) {
            values[i] = values[i] * step + min;
        }
    }

    /** Whether {@link #codes} can give this block: its codes have at most 31 bits. */
    public boolean isNarrow(int block) {
        return widths[block] < Integer.SIZE;
    }

    public long step() {
        return step;
    }

    /** Each row's number of steps above the block's least value, plus {@code base}, until this thread's next read. */
    public int[] codes(int block, int base) {
        return unpackLow(block, base, BlockDecoder.ofThread().low);
    }

    /** The bits that the block's codes have beyond their low 32. */
    public int highWidth(int block) {
        return planeWidth(block, 1);
    }

    /** Those bits of each row's code, until this thread's next read. */
    public int[] highCodes(int block) {
        BlockDecoder decoder = BlockDecoder.ofThread();
        decoder.unpack(data, highPlane(block), rowsIn(block), highWidth(block), 0, decoder.high);
        return decoder.high;
    }

    private int[] unpackLow(int block, int base, int[] codes) {
        int width = planeWidth(block, 0);
        BlockDecoder.ofThread().unpack(data, offsets[block], rowsIn(block), width, base, codes);
        return codes;
    }

    private int rowsIn(int block) {
        return Math.min(BLOCK_ROWS, size - (block << BLOCK_BITS));
    }

    private long highPlane(int block) {
        return offsets[block] + planeBytes(block, Integer.SIZE);
    }

    private long planeBytes(int block, int width) {
        return (long) BitPacking.words(rowsIn(block), width) * Integer.BYTES;
    }
}
