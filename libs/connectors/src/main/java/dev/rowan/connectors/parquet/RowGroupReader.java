package dev.rowan.connectors.parquet;

import static java.util.Objects.requireNonNull;

import dev.rowan.connectors.fields.FieldBatch;
import dev.rowan.connectors.fields.FieldValues;
import dev.rowan.connectors.fields.RowFilter;
import dev.rowan.connectors.fields.Split;
import dev.rowan.connectors.fields.TableFile;
import dev.rowan.connectors.read.Problems;
import dev.rowan.connectors.source.InputFile;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;
import org.jspecify.annotations.Nullable;

/** Reads the needed columns of one row group side by side, and leaves out the rows that its table does not want. */
final class RowGroupReader implements Split.Batches {
    private static final int MAX_ROWS = 1 << 17;
    private static final int MIN_WINDOW_BYTES = 64 << 10;

    private final ParquetFile file;
    private final Map<Integer, ChunkReader> readers = new HashMap<>();
    private final int batchRows;
    private final long endRow;
    private long nextRow;

    RowGroupReader(ParquetFile file, RowGroup group, long firstRow, int batchBytes) throws IOException {
        this.file = file;
        nextRow = firstRow;
        endRow = firstRow + group.getNum_rows();
        if (endRow < firstRow || chunkOf(group, 0).getNum_values() < group.getNum_rows()) {
            throw new IOException("a row group does not hold the rows that it declares. The file is damaged");
        }
        List<Shape.Leaf> leaves = file.columns().values().stream().flatMap(Shape::leaves).toList();
        long start = Long.MAX_VALUE;
        long end = 0;
        double decodedBytes = 1;
        for (Shape.Leaf leaf : leaves) {
            ColumnMetaData chunk = chunkOf(group, leaf.index());
            start = Math.min(start, Pages.start(chunk));
            end = Math.max(end, Pages.start(chunk) + chunk.getTotal_compressed_size());
            decodedBytes += (double) chunk.getNum_values() * Long.BYTES
                    + (leaf.isBinary() ? chunk.getTotal_uncompressed_size() : 0);
        }
        batchRows = Math.clamp((long) (batchBytes / decodedBytes * group.getNum_rows()), 1, MAX_ROWS);
        // Small chunks that lie close together are worth one request to a remote store, not one each.
        boolean together = start >= 0 && start < end && end - start <= batchBytes && end <= file.input().size();
        InputFile input = together ? ParquetFile.withRange(file.input(), start, end) : file.input();
        int windowBytes = Math.max(together ? 0 : 2 * batchBytes / Math.max(leaves.size(), 1), MIN_WINDOW_BYTES);
        for (Shape.Leaf leaf : leaves) {
            readers.put(leaf.index(), new ChunkReader(leaf, input, chunkOf(group, leaf.index()), windowBytes));
        }
    }

    private static ColumnMetaData chunkOf(RowGroup group, int leaf) throws IOException {
        ColumnChunk chunk = requireNonNull(group.getColumns()).get(leaf);
        if (chunk.isSetCrypto_metadata() || chunk.isSetFile_path()) {
            throw new IOException("a column is encrypted or lies in another file, which is not supported");
        }
        return requireNonNull(chunk.getMeta_data());
    }

    @Override
    public @Nullable FieldBatch next() throws IOException {
        if (nextRow == endRow) {
            if (!readers.values().stream().allMatch(ChunkReader::isFinished)) {
                throw new IOException("a column has more rows than its row group. The file is damaged");
            }
            return null;
        }
        long firstRow = nextRow;
        int size = (int) Math.min(batchRows, endRow - firstRow);
        nextRow += size;
        Map<String, FieldValues> fields = new LinkedHashMap<>();
        for (Map.Entry<String, Shape> column : file.columns().entrySet()) {
            try {
                fields.put(column.getKey(), read(column.getValue(), size));
            } catch (IOException e) {
                throw new IOException("in column [" + Problems.shown(column.getKey()) + "], " + e.getMessage(), e);
            }
        }
        TableFile table = file.input().table();
        if (table != null) {
            table.partition().forEach((name, value) -> fields.put(name, value.repeat(size)));
        }
        FieldBatch batch =
                new FieldBatch(size, fields, row -> "[" + file.input().name() + "], row " + (firstRow + row + 1));
        return table == null ? batch : live(batch, firstRow, table.filter());
    }

    private FieldValues read(Shape shape, int size) throws IOException {
        Map<Integer, LeafValues> leaves = new HashMap<>();
        for (Shape.Leaf leaf : shape.leaves().toList()) {
            leaves.put(leaf.index(), requireNonNull(readers.get(leaf.index())).read(size));
        }
        return Assembler.sized(new Assembler(leaves).read(shape), size);
    }

    private FieldBatch live(FieldBatch batch, long firstRow, @Nullable RowFilter filter) {
        BitSet dropped = new BitSet();
        if (filter != null) {
            dropped.set(0, batch.size());
            dropped.andNot(filter.matches(batch));
        }
        long[] deleted = file.deletedRows();
        int found = Arrays.binarySearch(deleted, firstRow);
        for (int i = found < 0 ? -found - 1 : found; i < deleted.length && deleted[i] < nextRow; i++) {
            dropped.set((int) (deleted[i] - firstRow));
        }
        return dropped.isEmpty() ? batch : batch.where(row -> !dropped.get(row));
    }
}
