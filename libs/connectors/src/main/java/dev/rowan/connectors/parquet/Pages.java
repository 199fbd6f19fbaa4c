package dev.rowan.connectors.parquet;

import static java.util.Objects.requireNonNull;

import dev.rowan.connectors.source.InputFile;
import dev.rowan.connectors.source.WindowedStream;
import java.io.IOException;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;

/** The pages of one column chunk, checked and decompressed. Each lives until the next is read. */
final class Pages {
    static final int MAX_BYTES = 256 << 20;
    private static final int MAX_VALUES = 1 << 24;

    private final WindowedStream stream;
    private final CompressionCodec codec;
    private byte[] stored = {};
    private byte[] expanded = {};

    record Page(PageHeader header, PageBytes body) {}

    Pages(InputFile file, ColumnMetaData chunk, int windowBytes) {
        stream = new WindowedStream(file, start(chunk), start(chunk) + chunk.getTotal_compressed_size(), windowBytes);
        codec = requireNonNull(chunk.getCodec());
    }

    /** Writers give 0 for a kind of page that the chunk lacks. */
    static long start(ColumnMetaData chunk) {
        long dictionary = chunk.getDictionary_page_offset();
        long data = chunk.getData_page_offset();
        return dictionary > 0 && (dictionary < data || data == 0) ? dictionary : data;
    }

    /** For a count that is about to size an array. */
    static int checkedCount(int count) throws IOException {
        if (count < 0 || count > MAX_VALUES) {
            throw new IOException("a page or a batch of rows holds more than " + MAX_VALUES + " values");
        }
        return count;
    }

    Page next() throws IOException {
        PageHeader header = Util.readPageHeader(stream);
        int size = header.getCompressed_page_size();
        int length = header.getUncompressed_page_size();
        stored = withRoom(stored, size);
        stream.readFully(stored, 0, size);
        if (header.isSetCrc()) {
            CRC32 checksum = new CRC32();
            checksum.update(stored, 0, size);
            if ((int) checksum.getValue() != header.getCrc()) {
                throw new IOException("a page does not match its checksum. The file is damaged");
            }
        }
        PageBytes body = new PageBytes(stored, 0, size);
        DataPageHeaderV2 second = header.getData_page_header_v2();
        if (codec == CompressionCodec.UNCOMPRESSED || (second != null && !second.isIs_compressed())) {
            return new Page(header, body);
        }
        int levels = second == null
                ? 0
                : second.getRepetition_levels_byte_length() + second.getDefinition_levels_byte_length();
        if (levels > length) {
            throw PageBytes.damaged();
        }
        expanded = withRoom(expanded, length);
        System.arraycopy(stored, body.take(levels), expanded, 0, levels);
        Codecs.decompress(codec, body, expanded, levels, length - levels);
        return new Page(header, new PageBytes(expanded, 0, length));
    }

    private static byte[] withRoom(byte[] buffer, int length) throws IOException {
        if (length < 0 || length > MAX_BYTES) {
            throw new IOException("a page has " + length + " bytes, and the limit is " + MAX_BYTES);
        }
        return buffer.length < length + PageBytes.PADDING ? new byte[length + PageBytes.PADDING] : buffer;
    }
}
