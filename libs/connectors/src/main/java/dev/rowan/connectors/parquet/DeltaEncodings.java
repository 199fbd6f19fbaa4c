package dev.rowan.connectors.parquet;

import java.io.IOException;
import java.nio.LongBuffer;
import java.util.Arrays;

/** The encodings that store differences between neighbouring values. */
final class DeltaEncodings {
    private DeltaEncodings() {}

    static Encodings.Values integers(PageBytes page, int count, boolean narrow) throws IOException {
        LongBuffer decoded = decode(page, count, narrow);
        return (values, from, to, _) -> decoded.get(values, from, to - from);
    }

    static Encodings.Values byLengths(PageBytes page, int count) throws IOException {
        LongBuffer lengths = decode(page, count, true);
        return (values, from, to, texts) -> {
            for (int i = from; i < to; i++) {
                int length = (int) lengths.get();
                int start = page.take(length);
                values[i] = texts.add(page.bytes, start, start + length);
            }
        };
    }

    static Encodings.Values byPrefixes(PageBytes page, int count) throws IOException {
        LongBuffer prefixes = decode(page, count, true);
        LongBuffer suffixes = decode(page, count, true);
        // Each byte of a value was once a suffix, so none is longer than the page.
        byte[] value = new byte[page.remaining()];
        return (values, from, to, texts) -> {
            for (int i = from; i < to; i++) {
                int prefix = (int) prefixes.get();
                int suffix = (int) suffixes.get();
                System.arraycopy(page.bytes, page.take(suffix), value, prefix, suffix);
                values[i] = texts.add(value, 0, prefix + suffix);
                if (texts.bytes() > Pages.MAX_BYTES) {
                    throw new IOException("a batch of its values takes more than " + Pages.MAX_BYTES + " bytes");
                }
            }
        };
    }

    private static LongBuffer decode(PageBytes page, int maxCount, boolean narrow) throws IOException {
        int blockSize = Math.toIntExact(page.readVarint());
        int miniblocks = Math.toIntExact(page.readVarint());
        long count = page.readVarint();
        long previous = page.readZigZag();
        if (miniblocks <= 0 || blockSize < miniblocks || count < 0 || count > maxCount) {
            throw PageBytes.damaged();
        }
        long[] values = new long[Pages.checkedCount((int) count)];
        int perMiniblock = blockSize / miniblocks;
        Arrays.fill(values, 0, Math.min(1, values.length), previous);
        for (int at = 1; at < values.length; ) {
            long leastDelta = page.readZigZag();
            int widths = page.take(miniblocks);
            for (int miniblock = 0; miniblock < miniblocks && at < values.length; miniblock++) {
                int width = page.bytes[widths + miniblock];
                if (width < 0 || width > Long.SIZE) {
                    throw PageBytes.damaged();
                }
                long bit = (long) page.take((long) perMiniblock * width / Byte.SIZE) * Byte.SIZE;
                long mask = width == Long.SIZE ? -1 : (1L << width) - 1;
                for (int end = at + Math.min(perMiniblock, values.length - at); at < end; at++, bit += width) {
                    int start = (int) (bit >>> 3);
                    int shift = (int) (bit & 7);
                    long high = (long) page.bytes[start + Long.BYTES] << 1 << (Long.SIZE - 1 - shift);
                    // The format defines these sums to wrap.
                    previous += leastDelta + (((page.word(start) >>> shift) | high) & mask);
                    values[at] = narrow ? (int) previous : previous;
                }
            }
        }
        return LongBuffer.wrap(values);
    }
}
