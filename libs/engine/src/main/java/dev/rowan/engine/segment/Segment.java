package dev.rowan.engine.segment;

import static java.util.Objects.requireNonNull;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * An immutable, memory-mapped file of rows in time order. Each section's checksum is verified before its first use. The
 * file is unmapped once nothing refers to the segment or its vectors.
 */
public final class Segment {
    /** The key, in the context of a failure, of the file that was found damaged. */
    public static final String DAMAGED_FILE = "damagedFile";

    private static final int CHECKSUM_STRIDE = 1 << 30;

    private final String name;
    private final MemorySegment file;
    private final int rowCount;
    private final Map<String, Column> columns = new LinkedHashMap<>();
    private volatile boolean damaged;

    public static Segment open(Path path) {
        try (FileChannel channel = FileChannel.open(path, StandardOpenOption.READ)) {
            MemorySegment file = channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size(), Arena.ofAuto());
            return new Segment(String.valueOf(path.getFileName()), file);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A segment that has no file. It lies off the heap, or every read of a mapped one would compile to slower code. */
    public static Segment copyOf(String name, byte[] bytes) {
        return new Segment(name, Arena.ofAuto().allocateFrom(ValueLayout.JAVA_BYTE, bytes));
    }

    private Segment(String name, MemorySegment file) {
        this.name = name;
        this.file = file;
        long size = file.byteSize();
        if (size < SegmentFormat.HEADER_BYTES + SegmentFormat.FOOTER_BYTES
                || file.get(SegmentFormat.LONG, 0) != SegmentFormat.MAGIC) {
            throw unreadable("is not a segment");
        }
        int version = file.get(SegmentFormat.INT, Long.BYTES);
        if (version != SegmentFormat.VERSION) {
            throw unreadable("has format version " + version + ", and this release reads " + SegmentFormat.VERSION);
        }
        SectionReader footer = new SectionReader(file.asSlice(size - SegmentFormat.FOOTER_BYTES));
        SegmentFormat.Section directorySection = SegmentFormat.Section.read(footer);
        if (footer.readLong() != SegmentFormat.MAGIC) {
            throw unreadable("is corrupt: its end is missing");
        }
        SectionReader directory = new SectionReader(verified(directorySection, "its directory"));
        rowCount = directory.readInt();
        for (int remaining = directory.readInt(); remaining > 0; remaining--) {
            // One copy of a name for all segments stays in the processor's cache.
            Field field = new Field(directory.readString().intern(), DataType.parse(directory.readString()));
            columns.put(field.name(), new Column(
                    field, SegmentFormat.Section.read(directory), SegmentFormat.Section.read(directory)));
        }
    }

    /** False once a checksum has failed, or the file has been cut short behind its mapping. It costs one read. */
    @SuppressWarnings("ThreadPriorityCheck")
    public boolean isIntact() {
        try {
            if (file.get(SegmentFormat.LONG, file.byteSize() - Long.BYTES) != SegmentFormat.MAGIC) {
                damaged = true;
                // The JVM may report a read past a file's end late, but no later than the next native call.
                Thread.yield();
            }
        } catch (InternalError _) {
            damaged = true;
        }
        return !damaged;
    }

    /** For a file that is known to have changed since it was opened. */
    public void distrust() {
        damaged = true;
    }

    public int rowCount() {
        return rowCount;
    }

    public List<Field> fields() {
        return columns.values().stream().map(Column::field).toList();
    }

    public @Nullable Column column(String columnName) {
        return columns.get(columnName);
    }

    public PackedLongs times() {
        return ((LongColumn) requireNonNull(column(Field.TIME.name())).values()).values();
    }

    private MemorySegment verified(SegmentFormat.Section section, String what) {
        if (section.offset() < 0 || section.length() < 0 || section.length() > file.byteSize() - section.offset()) {
            throw unreadable("is corrupt: " + what + " lies outside the file");
        }
        MemorySegment bytes = file.asSlice(section.offset(), section.length());
        CRC32C checksum = new CRC32C();
        for (long at = 0; at < section.length(); at += CHECKSUM_STRIDE) {
            checksum.update(bytes.asSlice(at, Math.min(CHECKSUM_STRIDE, section.length() - at)).asByteBuffer());
        }
        if ((int) checksum.getValue() != section.checksum()) {
            throw unreadable("is corrupt: the checksum of " + what + " does not match");
        }
        return bytes;
    }

    private RowanException unreadable(String problem) {
        damaged = true;
        return new RowanException(RowanException.Category.RUNTIME_FAILURE, "Segment file [" + name + "] " + problem,
                Map.of(DAMAGED_FILE, name), null);
    }

    /** One column, which is opened when it is first read. */
    public final class Column {
        private final Field field;
        private final SegmentFormat.Section dataSection;
        private final SegmentFormat.Section indexSection;
        private volatile @Nullable StoredColumn values;
        private @Nullable BitmapIndex index;

        private Column(Field field, SegmentFormat.Section dataSection, SegmentFormat.Section indexSection) {
            this.field = field;
            this.dataSection = dataSection;
            this.indexSection = indexSection;
        }

        public Field field() {
            return field;
        }

        public StoredColumn values() {
            StoredColumn opened = values;
            return opened != null ? opened : openValues();
        }

        private synchronized StoredColumn openValues() {
            if (values == null) {
                values = ColumnCodec.read(new SectionReader(dataBytes()), field.type());
            }
            return values;
        }

        public synchronized @Nullable BitmapIndex index() {
            if (index == null && indexSection.length() > 0) {
                index = new BitmapIndex(indexBytes(), rowCount);
            }
            return index;
        }

        MemorySegment dataBytes() {
            return verified(dataSection, "column [" + field.name() + "]");
        }

        MemorySegment indexBytes() {
            return verified(indexSection, "the index of [" + field.name() + "]");
        }
    }
}
