package dev.rowan.engine.segment;

import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntList;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.buffer.BufferFastAggregation;
import org.roaringbitmap.buffer.ImmutableRoaringBitmap;

/**
 * Finds the rows of rare values. The column's values (for strings, the ids) are cut into ascending bins, each with a
 * Roaring bitmap of its rows, unless it is so common that a scan finds them as fast. Null is in no bin.
 */
public final class BitmapIndex {
    /** A bin's least and greatest value, its number of rows and its bitmap's offset. */
    static final int BIN_BYTES = 2 * Long.BYTES + 2 * Integer.BYTES;

    static final int NO_BITMAP = -1;

    private final MemorySegment data;
    private final int binCount;
    private final int maxRows;

    BitmapIndex(MemorySegment data, int segmentRows) {
        this.data = data;
        this.binCount = data.get(SegmentFormat.INT, 0);
        this.maxRows = segmentRows / BitmapIndexBuilder.RARITY;
    }

    /**
     * The bins that may hold wanted values.
     *
     * @param exact whether they hold no others
     */
    public record Match(BitmapIndex index, IntList bins, int rowCount, boolean exact) {
        /** Ascending. */
        public int[] rows() {
            ImmutableRoaringBitmap[] bitmaps = new ImmutableRoaringBitmap[bins.size()];
            Arrays.setAll(bitmaps, i -> index.bitmap(bins.getInt(i)));
            return (bitmaps.length == 1 ? bitmaps[0] : BufferFastAggregation.or(bitmaps)).toArray();
        }
    }

    /** Null where a scan would be as quick. */
    public @Nullable Match match(ValueRanges wanted) {
        IntList bins = new IntArrayList();
        int rowCount = 0;
        boolean exact = true;
        int bin = 0;
        for (int range = 0; range < wanted.count(); range++) {
            for (bin = firstReaching(wanted.low(range), bin); bin < binCount && low(bin) <= wanted.high(range); bin++) {
                rowCount += data.get(SegmentFormat.INT, offset(bin) + 2 * Long.BYTES);
                if (rowCount > maxRows) {
                    return null;
                }
                bins.add(bin);
                exact &= low(bin) >= wanted.low(range) && high(bin) <= wanted.high(range);
            }
        }
        return new Match(this, bins, rowCount, exact);
    }

    private int firstReaching(long value, int from) {
        int low = from;
        for (int high = binCount; low < high; ) {
            int middle = (low + high) >>> 1;
            if (high(middle) < value) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return low;
    }

    private ImmutableRoaringBitmap bitmap(int bin) {
        int start = data.get(SegmentFormat.INT, offset(bin) + BIN_BYTES - Integer.BYTES);
        return new ImmutableRoaringBitmap(data.asSlice(start).asByteBuffer());
    }

    private long low(int bin) {
        return data.get(SegmentFormat.LONG, offset(bin));
    }

    private long high(int bin) {
        return data.get(SegmentFormat.LONG, offset(bin) + Long.BYTES);
    }

    private static long offset(int bin) {
        return Integer.BYTES + (long) bin * BIN_BYTES;
    }
}
