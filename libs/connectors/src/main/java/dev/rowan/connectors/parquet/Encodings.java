package dev.rowan.connectors.parquet;

import static java.util.Objects.requireNonNull;

import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.HeapDictionary;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/**
 * Decodes the values of a page in bulk. Every physical type becomes a long: an integer, the bits of a float, the
 * microseconds of an INT96, or the id of some bytes in a dictionary.
 */
final class Encodings {
    private static final long JULIAN_DAY_OF_1970 = 2_440_588;
    private static final long MICROS_PER_DAY = 86_400_000_000L;
    private static final int INT96_BYTES = 12;

    @FunctionalInterface
    interface Values {
        /** @param texts takes the bytes of a binary type */
        void read(long[] values, int from, int to, HeapDictionary texts) throws IOException;
    }

    private Encodings() {}

    /** @param count no fewer than the values in the page */
    static Values of(Encoding encoding, SchemaElement leaf, PageBytes page, int count) throws IOException {
        return switch (encoding) {
            case PLAIN -> plain(leaf, page);
            case RLE -> booleans(new Runs(page.section(page.readInt()), 1));
            case BYTE_STREAM_SPLIT -> plain(leaf, joinStreams(page, widthOf(leaf)));
            case DELTA_BINARY_PACKED -> DeltaEncodings.integers(page, count, leaf.getType() == Type.INT32);
            case DELTA_LENGTH_BYTE_ARRAY -> DeltaEncodings.byLengths(page, count);
            case DELTA_BYTE_ARRAY -> DeltaEncodings.byPrefixes(page, count);
            default -> throw new IOException("the encoding " + encoding + " is not supported");
        };
    }

    static Values fromDictionary(long[] entries, PageBytes page) throws IOException {
        Runs runs = new Runs(page, page.readByte());
        int[] ids = new int[Batch.MAX_ROWS];
        return (values, from, to, _) -> {
            for (int at = from; at < to; at += ids.length) {
                int count = Math.min(ids.length, to - at);
                runs.read(ids, 0, count);
                for (int i = 0; i < count; i++) {
                    values[at + i] = entries[ids[i]];
                }
            }
        };
    }

    static Values plain(SchemaElement leaf, PageBytes page) {
        int width = widthOf(leaf);
        return switch (requireNonNull(leaf.getType())) {
            case BOOLEAN -> bits(page);
            case INT32, FLOAT -> (values, from, to, _) -> {
                int at = page.take((long) (to - from) * Integer.BYTES);
                for (int i = 0; i < to - from; i++) {
                    values[from + i] = (int) page.word(at + i * Integer.BYTES);
                }
            };
            case INT64, DOUBLE -> (values, from, to, _) -> {
                int length = Math.multiplyExact(to - from, Long.BYTES);
                ByteBuffer.wrap(page.bytes, page.take(length), length)
                        .order(ByteOrder.LITTLE_ENDIAN).asLongBuffer().get(values, from, to - from);
            };
            case INT96 -> (values, from, to, _) -> {
                for (int i = from; i < to; i++) {
                    long nanos = page.word(page.take(Long.BYTES));
                    // Spark lets this sum wrap when it writes a distant year, and wrapping again restores it.
                    values[i] = (page.readInt() - JULIAN_DAY_OF_1970) * MICROS_PER_DAY + Math.floorDiv(nanos, 1000);
                }
            };
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> (values, from, to, texts) -> {
                for (int i = from; i < to; i++) {
                    int length = width == 0 ? page.readInt() : width;
                    int start = page.take(length);
                    values[i] = texts.add(page.bytes, start, start + length);
                }
            };
        };
    }

    private static Values bits(PageBytes page) {
        return new Values() {
            private int pending = 1;

            @Override
            public void read(long[] values, int from, int to, HeapDictionary texts) throws IOException {
                for (int i = from; i < to; i++) {
                    // A marker bit above the byte tells when it is used up.
                    pending = pending == 1 ? page.readByte() | 0x100 : pending;
                    values[i] = pending & 1;
                    pending >>>= 1;
                }
            }
        };
    }

    private static Values booleans(Runs runs) {
        return (values, from, to, _) -> {
            int[] bits = new int[to - from];
            runs.read(bits, 0, bits.length);
            for (int i = 0; i < bits.length; i++) {
                values[from + i] = bits[i];
            }
        };
    }

    private static PageBytes joinStreams(PageBytes page, int width) throws IOException {
        int count = page.remaining() / width;
        byte[] joined = new byte[count * width + PageBytes.PADDING];
        for (int stream = 0; stream < width && count > 0; stream++) {
            int start = page.take(count);
            for (int i = 0; i < count; i++) {
                joined[i * width + stream] = page.bytes[start + i];
            }
        }
        return new PageBytes(joined, 0, count * width);
    }

    /** In bytes, or 0 where it is not a fixed number of them. */
    private static int widthOf(SchemaElement leaf) {
        return switch (requireNonNull(leaf.getType())) {
            case BOOLEAN, BYTE_ARRAY -> 0;
            case INT32, FLOAT -> Integer.BYTES;
            case INT64, DOUBLE -> Long.BYTES;
            case INT96 -> INT96_BYTES;
            case FIXED_LEN_BYTE_ARRAY -> leaf.getType_length();
        };
    }
}
