package dev.rowan.connectors.parquet;

import com.github.luben.zstd.Zstd;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.zip.GZIPInputStream;
import net.jpountz.lz4.LZ4Factory;
import org.apache.parquet.format.CompressionCodec;
import org.brotli.dec.BrotliInputStream;
import org.xerial.snappy.Snappy;

/** Decompresses pages. */
final class Codecs {
    private Codecs() {}

    /** Fills exactly {@code length} bytes of the target from the rest of the source. */
    static void decompress(CompressionCodec codec, PageBytes source, byte[] target, int at, int length)
            throws IOException {
        if (length == 0) {
            return;
        }
        byte[] bytes = source.bytes;
        int size = source.remaining();
        int from = source.take(size);
        long produced = switch (codec) {
            case UNCOMPRESSED -> fill(new ByteArrayInputStream(bytes, from, size), target, at, length);
            // Snappy writes as much as its input says, however little room there is.
            case SNAPPY -> Snappy.uncompressedLength(bytes, from, size) == length
                    ? Snappy.uncompress(bytes, from, size, target, at)
                    : -1;
            case ZSTD -> Zstd.decompressByteArray(target, at, length, bytes, from, size);
            case GZIP -> fill(new GZIPInputStream(new ByteArrayInputStream(bytes, from, size)), target, at, length);
            case BROTLI -> fill(new BrotliInputStream(new ByteArrayInputStream(bytes, from, size)), target, at, length);
            case LZ4_RAW -> lz4(bytes, from, size, target, at, length);
            case LZ4 -> framedLz4(bytes, from, size, target, at, length);
            case LZO -> throw new IOException("LZO compression is not supported. Write the file with zstd or snappy");
        };
        if (produced != length) {
            throw PageBytes.damaged();
        }
    }

    private static int fill(InputStream source, byte[] target, int at, int length) throws IOException {
        try (source) {
            int count = source.readNBytes(target, at, length);
            return source.read() < 0 ? count : -1;
        }
    }

    private static int lz4(byte[] bytes, int from, int size, byte[] target, int at, int length) {
        return LZ4Factory.safeInstance().safeDecompressor().decompress(bytes, from, size, target, at, length);
    }

    /** Hadoop puts sizes before each block. Early versions of Arrow wrote one bare block under the same name. */
    private static int framedLz4(byte[] bytes, int from, int size, byte[] target, int at, int length) {
        ByteBuffer source = ByteBuffer.wrap(bytes, from, size);
        int first = size < Long.BYTES ? -1 : source.getInt(from);
        if (first < 0 || first > length) {
            return lz4(bytes, from, size, target, at, length);
        }
        int done = 0;
        while (source.hasRemaining()) {
            for (int end = done + source.getInt(); done < end; ) {
                int blockSize = source.getInt();
                int block = source.position();
                source.position(block + blockSize);
                done += lz4(bytes, block, blockSize, target, at + done, length - done);
            }
        }
        return done;
    }
}
