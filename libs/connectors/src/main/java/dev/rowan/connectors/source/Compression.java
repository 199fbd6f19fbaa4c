package dev.rowan.connectors.source;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.rowan.contracts.spec.Secrets;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.zip.GZIPInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.tukaani.xz.XZInputStream;

/** How a file is compressed, which the ending of its name tells. Streams that were joined end to end are all read. */
public enum Compression {
    NONE,
    GZIP(".gz", ".gzip"),
    BZIP2(".bz2"),
    ZSTANDARD(".zst", ".zstd"),
    XZ(".xz"),
    /** Holds files, which {@link ZipArchive} gives one by one. */
    ZIP(".zip");

    private static final int BUFFER_BYTES = 128 << 10;
    /** The strongest preset needs 65 MiB. */
    private static final int MAX_XZ_KIB = 256 << 10;

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> endings;

    Compression(String... endings) {
        this.endings = List.of(endings);
    }

    public static Compression of(String name) {
        String plain = name.replace("?" + Secrets.MASK, "").toLowerCase(Locale.ROOT);
        return Arrays.stream(values())
                .filter(compression -> compression.endings.stream().anyMatch(plain::endsWith))
                .findFirst()
                .orElse(NONE);
    }

    /** Closing the result closes the stored bytes. */
    public InputStream decompress(InputStream stored) throws IOException {
        return switch (this) {
            case NONE -> stored;
            case GZIP -> new GZIPInputStream(stored, BUFFER_BYTES);
            case BZIP2 -> new BZip2CompressorInputStream(new BufferedInputStream(stored, BUFFER_BYTES), true);
            case ZSTANDARD -> new ZstdInputStreamNoFinalizer(stored);
            case XZ -> new XZInputStream(new BufferedInputStream(stored, BUFFER_BYTES), MAX_XZ_KIB);
            case ZIP -> throw new IOException("a zip archive cannot be read here. Unpack it first");
        };
    }
}
