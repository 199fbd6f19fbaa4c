package dev.rowan.engine.segment;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.roaringbitmap.RoaringBitmap;

/** Builds what {@link BitmapIndex} reads. */
final class BitmapIndexBuilder {
    /** Scanning packed values is as quick as following an index to more than one row in this many. */
    static final int RARITY = 64;

    private static final int MIN_ROWS = 8192;
    /** Rarer values share a bitmap with their neighbours, so that the bitmaps' headers stay small beside their rows. */
    private static final int BIN_ROWS = 256;

    private static final int MIN_ROWS_PER_VALUE = 8;

    private BitmapIndexBuilder() {}

    /**
     * A column as small codes.
     *
     * @param codes 0 for null, and otherwise the value (for strings, the id) less {@code origin}
     * @param rows the row of each code, where a row can have several
     */
    record Source(int[] codes, int codeCount, long origin, int @Nullable [] rows) {}

    private static final class Bin {
        final int firstCode;
        int lastCode;
        int rows;

        Bin(int firstCode) {
            this.firstCode = firstCode;
        }
    }

    /** The stored index, or null where it would not pay or would be larger than {@code maxBytes}. */
    static byte @Nullable [] build(Source source, int rowCount, long maxBytes) {
        if (rowCount < MIN_ROWS) {
            return null;
        }
        int[] counts = new int[source.codeCount()];
        for (int code : source.codes()) {
            counts[code]++;
        }
        int maxBinRows = rowCount / RARITY;
        List<Bin> bins = bins(counts, Math.min(BIN_ROWS, maxBinRows));
        int indexedRows = bins.stream().mapToInt(bin -> bin.rows <= maxBinRows ? bin.rows : 0).sum();
        long distinct = Arrays.stream(counts).filter(count -> count > 0).count();
        if (indexedRows == 0 || distinct * MIN_ROWS_PER_VALUE > rowCount || 2L * indexedRows > maxBytes) {
            return null;
        }
        return serialize(source, bins, maxBinRows, rowsByBin(source, bins, maxBinRows, indexedRows));
    }

    private static List<Bin> bins(int[] counts, int binRows) {
        List<Bin> bins = new ArrayList<>();
        for (int code = 1; code < counts.length; code++) {
            if (counts[code] > 0) {
                if (bins.isEmpty() || bins.getLast().rows + counts[code] > binRows) {
                    bins.add(new Bin(code));
                }
                bins.getLast().lastCode = code;
                bins.getLast().rows += counts[code];
            }
        }
        return bins;
    }

    /** A counting sort of the indexed rows. */
    private static int[] rowsByBin(Source source, List<Bin> bins, int maxBinRows, int indexedRows) {
        // Bin 0 takes the rows that are not indexed, and keeps writing them to one spare place.
        int[] binOfCode = new int[source.codeCount()];
        int[] next = new int[bins.size() + 1];
        next[0] = indexedRows;
        for (int i = 0, start = 0; i < bins.size(); i++) {
            Bin bin = bins.get(i);
            if (bin.rows <= maxBinRows) {
                Arrays.fill(binOfCode, bin.firstCode, bin.lastCode + 1, i + 1);
                next[i + 1] = start;
                start += bin.rows;
            }
        }
        int[] sorted = new int[indexedRows + 1];
        int[] codes = source.codes();
        int[] rows = source.rows();
        for (int i = 0; i < codes.length; i++) {
            int bin = binOfCode[codes[i]];
            sorted[next[bin]] = rows == null ? i : rows[i];
            next[bin] += -bin >>> 31;
        }
        return sorted;
    }

    private static byte[] serialize(Source source, List<Bin> bins, int maxBinRows, int[] sortedRows) {
        List<RoaringBitmap> bitmaps = new ArrayList<>();
        int headerBytes = Integer.BYTES + bins.size() * BitmapIndex.BIN_BYTES;
        int size = headerBytes;
        int start = 0;
        for (Bin bin : bins) {
            if (bin.rows <= maxBinRows) {
                RoaringBitmap bitmap = new RoaringBitmap();
                bitmap.addN(sortedRows, start, bin.rows);
                bitmap.runOptimize();
                bitmaps.add(bitmap);
                start += bin.rows;
                size += bitmap.serializedSizeInBytes();
            }
        }
        ByteBuffer out = ByteBuffer.allocate(size).order(ByteOrder.LITTLE_ENDIAN).putInt(bins.size());
        ByteBuffer body = out.duplicate().order(ByteOrder.LITTLE_ENDIAN).position(headerBytes);
        Iterator<RoaringBitmap> nextBitmap = bitmaps.iterator();
        for (Bin bin : bins) {
            out.putLong(source.origin() + bin.firstCode).putLong(source.origin() + bin.lastCode).putInt(bin.rows);
            out.putInt(bin.rows <= maxBinRows ? body.position() : BitmapIndex.NO_BITMAP);
            if (bin.rows <= maxBinRows) {
                nextBitmap.next().serialize(body);
            }
        }
        return out.array();
    }
}
