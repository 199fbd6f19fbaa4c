package dev.rowan.engine.codec;

import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.JsonValues;
import dev.rowan.engine.type.StoredJsonObject;
import dev.rowan.engine.vector.ArrayVector;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Dictionary;
import dev.rowan.engine.vector.DictionaryPage;
import dev.rowan.engine.vector.DoubleVector;
import dev.rowan.engine.vector.HeapDictionary;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.ObjectVector;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.StringVector;
import dev.rowan.engine.vector.UsedIds;
import dev.rowan.engine.vector.Vector;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Batches as bytes, for spill files and for the wire. Any thread may use one.
 *
 * <p>Numbers are little-endian. A batch is its row count and then each column:
 *
 * <ul>
 *   <li>numbers: a null mask, the bounds (whole numbers only) and the values;
 *   <li>strings: the entries that the rows use, each with its length, and then the rows' ids;
 *   <li>lists: a null mask, the offsets and the column of elements;
 *   <li>JSON and sketches: each value with its length, which is -1 for null.
 * </ul>
 *
 * A null mask is a flag byte and, if that is set, one byte a row.
 */
public final class BatchCodec {
    private static final int NULL_LENGTH = -1;

    private final List<DataType> types;

    public BatchCodec(List<DataType> types) {
        this.types = List.copyOf(types);
    }

    public byte[] encode(Batch batch) {
        ByteSink sink = new ByteSink(batch.size() * (long) types.size() * Long.BYTES);
        encode(batch, sink);
        return sink.toArray();
    }

    /** Gives a batch on the heap that shares nothing with the bytes. */
    public Batch decode(byte[] bytes) {
        return decode(ByteBuffer.wrap(bytes));
    }

    /** Reads one batch from a heap buffer, and leaves the buffer's position after it. */
    public Batch decode(ByteBuffer buffer) {
        ByteBuffer source = buffer.slice().order(ByteOrder.LITTLE_ENDIAN);
        int size = source.getInt();
        List<Vector> columns = new ArrayList<>(types.size());
        for (DataType type : types) {
            columns.add(read(type, size, source));
        }
        buffer.position(buffer.position() + source.position());
        return Batch.of(columns, size, Scratch.HEAP);
    }

    void encode(Batch batch, ByteSink sink) {
        sink.putInt(batch.size());
        for (int column = 0; column < types.size(); column++) {
            write(batch.column(column), batch.size(), sink);
        }
    }

    private static void write(Vector vector, int size, ByteSink sink) {
        switch (vector) {
            case LongVector longs -> {
                writeNulls(longs.nulls(), size, sink);
                sink.putLongs(new long[] {longs.min(), longs.max()}, 2);
                sink.putLongs(longs.values(), size);
            }
            case DoubleVector doubles -> {
                writeNulls(doubles.nulls(), size, sink);
                sink.putDoubles(doubles.values(), size);
            }
            case StringVector strings -> writeStrings(strings, size, sink);
            case ArrayVector arrays -> {
                writeNulls(arrays.nulls(), size, sink);
                sink.putInts(arrays.offsets(), size + 1);
                write(arrays.elements(), arrays.offsets()[size], sink);
            }
            case ObjectVector objects -> writeObjects(objects, size, sink);
        }
    }

    private static void writeNulls(byte @Nullable [] nulls, int size, ByteSink sink) {
        sink.putFlag(nulls != null);
        if (nulls != null) {
            sink.putBytes(nulls, 0, size);
        }
    }

    private static void writeStrings(StringVector strings, int size, ByteSink sink) {
        Dictionary dictionary = strings.dictionary();
        UsedIds used = UsedIds.of(strings.ids(), size, dictionary.size());
        sink.putInt(used.count());
        for (int entry = Dictionary.NULL_ID + 1; entry < used.count(); entry++) {
            if (entry % Dictionary.PREFETCHED == 1) {
                dictionary.prefetch(used.originals(), entry, Math.min(entry + Dictionary.PREFETCHED, used.count()));
            }
            int id = used.originals()[entry];
            DictionaryPage page = dictionary.page(id);
            sink.putSized(page.bytes(), page.start(id), page.length(id));
        }
        sink.putInts(used.ids(), size);
    }

    private static void writeObjects(ObjectVector objects, int size, ByteSink sink) {
        for (int row = 0; row < size; row++) {
            Object value = objects.get(row);
            if (value == null) {
                sink.putInt(NULL_LENGTH);
            } else {
                byte[] bytes = value instanceof byte[] sketch ? sketch : JsonValues.writeUtf8(value);
                sink.putSized(bytes, 0, bytes.length);
            }
        }
    }

    private static Vector read(DataType type, int size, ByteBuffer source) {
        return switch (type.kind()) {
            case LONG -> {
                byte[] nulls = readNulls(size, source);
                long min = source.getLong();
                long max = source.getLong();
                long[] values = new long[size];
                take(source, size, Long.BYTES).asLongBuffer().get(values);
                yield new LongVector(values, nulls, size, min, max);
            }
            case FLOAT, DOUBLE -> {
                byte[] nulls = readNulls(size, source);
                double[] values = new double[size];
                take(source, size, Double.BYTES).asDoubleBuffer().get(values);
                yield new DoubleVector(values, nulls, size);
            }
            case STRING -> readStrings(size, source);
            case MULTI_STRING, ARRAY -> {
                byte[] nulls = readNulls(size, source);
                int[] offsets = readInts(size + 1, source);
                yield new ArrayVector(offsets, read(type.elementOrSelf(), offsets[size], source), nulls, size);
            }
            case JSON, SKETCH -> readObjects(type.equals(DataType.JSON), size, source);
        };
    }

    private static byte @Nullable [] readNulls(int size, ByteBuffer source) {
        if (source.get() == 0) {
            return null;
        }
        byte[] nulls = new byte[size];
        source.get(nulls);
        return nulls;
    }

    private static StringVector readStrings(int size, ByteBuffer source) {
        HeapDictionary dictionary = new HeapDictionary();
        for (int entries = source.getInt(); dictionary.size() < entries; ) {
            int length = source.getInt();
            int start = source.arrayOffset() + source.position();
            source.position(source.position() + length);
            dictionary.add(source.array(), start, start + length);
        }
        return new StringVector(readInts(size, source), dictionary, size);
    }

    private static ObjectVector readObjects(boolean json, int size, ByteBuffer source) {
        @Nullable Object[] values = new Object[size];
        for (int row = 0; row < size; row++) {
            int length = source.getInt();
            if (length != NULL_LENGTH) {
                byte[] bytes = new byte[length];
                source.get(bytes);
                values[row] = json ? StoredJsonObject.valueOf(bytes) : bytes;
            }
        }
        return new ObjectVector(values, size);
    }

    private static int[] readInts(int count, ByteBuffer source) {
        int[] values = new int[count];
        take(source, count, Integer.BYTES).asIntBuffer().get(values);
        return values;
    }

    private static ByteBuffer take(ByteBuffer source, int count, int width) {
        ByteBuffer taken = source.slice(source.position(), count * width).order(ByteOrder.LITTLE_ENDIAN);
        source.position(source.position() + count * width);
        return taken;
    }
}
