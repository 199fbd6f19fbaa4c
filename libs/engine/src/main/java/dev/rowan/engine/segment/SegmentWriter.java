package dev.rowan.engine.segment;

import static java.util.Objects.requireNonNull;

import dev.rowan.engine.type.Field;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Vector;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.channels.FileChannel;
import java.nio.channels.WritableByteChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes one segment file, a column at a time. The caller makes it durable. */
public final class SegmentWriter implements AutoCloseable {
    /** Indexes may add this share to the size of the columns. Earlier columns get theirs first. */
    private static final double INDEX_SHARE = 0.2;

    /** How far ahead of that share the indexes may run while later columns are still to come. */
    private static final int ADVANCE_BYTES_PER_ROW = 8;

    private static final int COPY_BYTES = 1 << 16;

    private final WritableByteChannel file;
    private final SectionWriter out;
    private final List<Written> columns = new ArrayList<>();
    private int rowCount;
    private long heldIndexBytes;

    private record Written(Field field, SegmentFormat.Section data, byte @Nullable [] index) {}

    public SegmentWriter(Path path) {
        this(create(path));
    }

    /** Closes the channel in the end. */
    public SegmentWriter(WritableByteChannel file) {
        this.file = file;
        out = new SectionWriter(file);
        out.writeLong(SegmentFormat.MAGIC);
        out.writeInt(SegmentFormat.VERSION);
        out.endSection();
    }

    private static FileChannel create(Path path) {
        try {
            return FileChannel.open(
                    path, StandardOpenOption.CREATE, StandardOpenOption.TRUNCATE_EXISTING, StandardOpenOption.WRITE);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Adds a whole column. The first must be {@code __time}, ascending and without nulls. */
    public void add(Field field, Vector values) {
        boolean isTime = columns.isEmpty();
        if (isTime) {
            requireTime(field, values);
            rowCount = values.size();
        } else if (values.size() != rowCount) {
            throw new IllegalArgumentException(field.name() + " has " + values.size() + " rows, not " + rowCount);
        }
        BitmapIndexBuilder.Source source = ColumnCodec.write(out, field.type(), values);
        SegmentFormat.Section data = out.endSection();
        long allowance = Math.max(indexBudget(), (long) rowCount * ADVANCE_BYTES_PER_ROW) - heldIndexBytes;
        byte[] index = source == null || isTime ? null : BitmapIndexBuilder.build(source, rowCount, allowance);
        heldIndexBytes += index == null ? 0 : index.length;
        columns.add(new Written(field, data, index));
    }

    /** Adds a column of another segment as it is stored there, with its index. */
    public void copy(Segment source, String name) {
        Segment.Column column = requireNonNull(source.column(name));
        if (columns.isEmpty() ? !column.field().equals(Field.TIME) : source.rowCount() != rowCount) {
            throw new IllegalArgumentException("The column " + name + " does not fit here");
        }
        rowCount = source.rowCount();
        MemorySegment data = column.dataBytes();
        for (long at = 0; at < data.byteSize(); at += COPY_BYTES) {
            byte[] piece = data.asSlice(at, Math.min(COPY_BYTES, data.byteSize() - at)).toArray(ValueLayout.JAVA_BYTE);
            out.writeBytes(piece, 0, piece.length);
        }
        byte[] index = column.indexBytes().toArray(ValueLayout.JAVA_BYTE);
        heldIndexBytes += index.length;
        columns.add(new Written(column.field(), out.endSection(), index));
    }

    private static void requireTime(Field field, Vector values) {
        if (!field.equals(Field.TIME) || !(values instanceof LongVector times) || times.size() == 0) {
            throw new IllegalArgumentException("A segment must begin with the times of at least one row");
        }
        for (int row = 0; row < times.size(); row++) {
            if (times.isNull(row) || (row > 0 && times.values()[row] < times.values()[row - 1])) {
                throw new IllegalArgumentException("The time of row " + row + " is null or out of order");
            }
        }
    }

    private long indexBudget() {
        return (long) (out.position() * INDEX_SHARE);
    }

    /** Completes the file, and returns its size. */
    public long finish() {
        long budget = indexBudget();
        List<SegmentFormat.Section> indexes = new ArrayList<>();
        for (Written column : columns) {
            byte[] index = column.index();
            if (index != null && index.length <= budget) {
                budget -= index.length;
                out.writeBytes(index, 0, index.length);
            }
            indexes.add(out.endSection());
        }
        out.writeInt(rowCount);
        out.writeInt(columns.size());
        for (int column = 0; column < columns.size(); column++) {
            out.writeString(columns.get(column).field().name());
            out.writeString(columns.get(column).field().type().toString());
            columns.get(column).data().write(out);
            indexes.get(column).write(out);
        }
        out.endSection().write(out);
        out.writeLong(SegmentFormat.MAGIC);
        out.flush();
        return out.position();
    }

    @Override
    public void close() {
        try {
            file.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
