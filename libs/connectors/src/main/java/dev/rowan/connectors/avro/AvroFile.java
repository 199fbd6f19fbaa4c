package dev.rowan.connectors.avro;

import dev.rowan.connectors.fields.FieldBatch;
import dev.rowan.connectors.fields.FieldValues;
import dev.rowan.connectors.fields.Split;
import dev.rowan.connectors.source.InputFile;
import dev.rowan.connectors.source.WindowedStream;
import dev.rowan.contracts.spec.InputFormatSpec;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.avro.Schema;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.file.SeekableInput;
import org.jspecify.annotations.Nullable;

/** Reads an Avro object container file. A split takes the blocks whose sync marker starts in its range of bytes. */
public final class AvroFile implements Split.Batches {
    private static final long SPLIT_BYTES = 8 << 20;
    private static final int WINDOW_BYTES = 1 << 20;
    private static final int MAX_ROWS = 1 << 14;
    private static final int BYTES_PER_BOXED_VALUE = 64;
    private static final byte[] MAGIC = {'O', 'b', 'j', 1};

    private final InputFile file;
    private final long start;
    private final long end;
    private final AvroValues values;
    private final DataFileReader<@Nullable Object[]> reader;
    private final AvroLengths lengths;
    private final int batchRows;
    private long checkedBlock;
    private long rowsRead;

    private AvroFile(InputFile file, long start, long end, AvroValues values, int batchBytes) throws IOException {
        this.file = file;
        this.start = start;
        this.end = end;
        this.values = values;
        WindowedStream stream = new WindowedStream(file, 0, file.size(), WINDOW_BYTES);
        lengths = new AvroLengths(stream, file.size());
        lengths.checkHeader(MAGIC.length);
        reader = new DataFileReader<>(new Input(file.size(), stream), values);
        if (start > 0) {
            reader.sync(start);
        }
        batchRows = Math.clamp(batchBytes / BYTES_PER_BOXED_VALUE / (values.fields().size() + 1), 1, MAX_ROWS);
    }

    public static List<Split> splits(InputFile file, Predicate<String> wanted, InputFormatSpec.Avro format)
            throws IOException {
        try (InputStream head = file.open(0, Math.min(file.size(), MAGIC.length))) {
            if (!Arrays.equals(head.readAllBytes(), MAGIC)) {
                throw new IOException("it does not start as an Avro object container file does");
            }
        }
        // Reading the header refuses a damaged one now, and asks about each field.
        new AvroFile(file, 0, 0, new AvroValues(wanted, format), 1).reader.close();
        List<Split> splits = new ArrayList<>();
        for (long from = 0; from < file.size(); from += SPLIT_BYTES) {
            long start = from;
            long end = Math.min(from + SPLIT_BYTES, file.size());
            splits.add(new Split(end - start,
                    batchBytes -> new AvroFile(file, start, end, new AvroValues(wanted, format), batchBytes)));
        }
        return splits;
    }

    @Override
    public @Nullable FieldBatch next() throws IOException {
        List<@Nullable Object[]> records = new ArrayList<>();
        while (records.size() < batchRows && hasNext()) {
            records.add(reader.next(null));
        }
        if (records.isEmpty()) {
            return null;
        }
        Map<String, FieldValues> fields = new LinkedHashMap<>();
        for (Schema.Field field : values.fields()) {
            @Nullable Object[] column = new Object[records.size()];
            for (int row = 0; row < column.length; row++) {
                column[row] = records.get(row)[field.pos()];
            }
            fields.put(field.name(), AvroColumns.of(field.schema(), column));
        }
        long firstRow = rowsRead + 1;
        rowsRead += records.size();
        return new FieldBatch(records.size(), fields,
                row -> "[" + file.name() + "], record " + (firstRow + row)
                        + (start == 0 ? "" : " after byte " + start));
    }

    /** The library takes a file that ends within a block, or an empty block, for the end of the records. */
    private boolean hasNext() throws IOException {
        while (!reader.pastSync(end)) {
            if (checkedBlock != reader.previousSync()) {
                checkedBlock = reader.previousSync();
                lengths.checkBlock(checkedBlock);
            }
            if (reader.hasNext()) {
                return true;
            }
            byte[] count = new byte[1];
            file.read(reader.previousSync(), count, 0, 1);
            if (count[0] != 0) {
                throw new IOException("the block at byte " + reader.previousSync() + " is damaged, or was cut short");
            }
            reader.sync(reader.previousSync());
        }
        return false;
    }

    private record Input(long length, WindowedStream stream) implements SeekableInput {
        @Override
        public void seek(long position) {
            stream.seek(position);
        }

        @Override
        public long tell() {
            return stream.position();
        }

        @Override
        public int read(byte[] bytes, int offset, int count) throws IOException {
            return stream.read(bytes, offset, count);
        }

        @Override
        public void close() throws IOException {
            stream.close();
        }
    }
}
