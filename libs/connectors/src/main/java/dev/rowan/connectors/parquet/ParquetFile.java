package dev.rowan.connectors.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.rowan.connectors.fields.Split;
import dev.rowan.connectors.fields.TableFile;
import dev.rowan.connectors.source.InputFile;
import dev.rowan.contracts.spec.DimensionsSpec;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/**
 * An open Parquet file. Only its footer and page headers are read by the Parquet library, which gives values one at a
 * time; pages are decoded here, in bulk, and strings stay ids into their chunk's dictionary.
 *
 * @param columns those that the load needs, by name
 * @param deletedRows their positions in the file, ascending
 */
public record ParquetFile(InputFile input, Map<String, Shape> columns, long[] deletedRows) {
    /** Enough for most footers, and for all of a small file, to come in one request. */
    private static final int TAIL_BYTES = 256 << 10;
    private static final int TRAILER_BYTES = 8;
    private static final int MAX_FOOTER_BYTES = 100 << 20;

    /** One for each row group. */
    public static List<Split> splits(InputFile stored, Predicate<String> wanted, boolean binaryAsString)
            throws IOException {
        InputFile input = withRange(stored, Math.max(0, stored.size() - TAIL_BYTES), stored.size());
        FileMetaData footer = readFooter(input);
        TableFile table = input.table();
        Map<String, Shape> columns = new LinkedHashMap<>();
        for (Shape.Member member :
                SchemaReader.columns(requireNonNull(footer.getSchema()), table == null
                        ? null : table.columns(), binaryAsString)) {
            String name = member.name();
            if (name != null && isNeeded(name, wanted, table) && columns.put(name, member.shape()) != null) {
                throw new IOException("it has two columns named [" + name + "]");
            }
        }
        if (columns.size() > DimensionsSpec.MAX_COLUMNS) {
            throw new IOException("it has more than " + DimensionsSpec.MAX_COLUMNS + " columns. List the dimensions");
        }
        ParquetFile file = new ParquetFile(input, columns, table == null ? new long[0] : table.deletedRows().get());
        List<Split> splits = new ArrayList<>();
        long rows = 0;
        for (RowGroup group : requireNonNull(footer.getRow_groups())) {
            long firstRow = rows;
            splits.add(new Split(input.size() / footer.getRow_groupsSize(),
                    batchBytes -> new RowGroupReader(file, group, firstRow, batchBytes)));
            rows += group.getNum_rows();
        }
        if (table != null && table.rows().orElse(rows) != rows) {
            throw new IOException("it has " + rows + " rows, but the table's log says " + table.rows().getAsLong());
        }
        long[] deleted = file.deletedRows();
        if (deleted.length > 0 && deleted[deleted.length - 1] >= rows) {
            throw new IOException("it has " + rows + " rows, but its deletion vector names a later one");
        }
        return splits;
    }

    private static boolean isNeeded(String column, Predicate<String> wanted, @Nullable TableFile table) {
        return wanted.test(column) || (table != null && table.filter() != null && table.filter().reads(column));
    }

    /** The same file, with a range of it fetched now and kept in memory. */
    static InputFile withRange(InputFile file, long start, long end) throws IOException {
        byte[] bytes = new byte[(int) (end - start)];
        file.read(start, bytes, 0, bytes.length);
        return new InputFile(file.name(), file.size(), (from, to) -> from >= start && to <= end
                ? new ByteArrayInputStream(bytes, (int) (from - start), (int) (to - from))
                : file.open(from, to), file.table());
    }

    private static FileMetaData readFooter(InputFile file) throws IOException {
        byte[] trailer = new byte[TRAILER_BYTES];
        long end = file.size() - TRAILER_BYTES;
        if (end > 0) {
            file.read(end, trailer, 0, TRAILER_BYTES);
        }
        String magic = new String(trailer, Integer.BYTES, Integer.BYTES, UTF_8);
        if (!magic.equals("PAR1")) {
            throw new IOException(magic.equals("PARE")
                    ? "it is encrypted, which is not supported"
                    : "it does not end as a Parquet file does. It has another format, or was cut short");
        }
        int length = ByteBuffer.wrap(trailer).order(ByteOrder.LITTLE_ENDIAN).getInt();
        if (length < 0 || length > Math.min(end, MAX_FOOTER_BYTES)) {
            throw new IOException("its footer is damaged, or larger than " + MAX_FOOTER_BYTES + " bytes");
        }
        byte[] footer = new byte[length];
        file.read(end - length, footer, 0, length);
        // With this limit no list or string can claim more room than the footer has.
        return Util.readFileMetaData(new ByteArrayInputStream(footer), Math.max(length, TAIL_BYTES));
    }
}
