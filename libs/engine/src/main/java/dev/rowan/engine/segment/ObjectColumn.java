package dev.rowan.engine.segment;

import dev.rowan.engine.type.JsonValues;
import dev.rowan.engine.type.StoredJsonObject;
import dev.rowan.engine.vector.Dictionary;
import dev.rowan.engine.vector.DictionaryPage;
import dev.rowan.engine.vector.ObjectVector;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.StringPool;
import dev.rowan.engine.vector.StringVector;
import dev.rowan.engine.vector.Vector;
import java.util.Arrays;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** JSON values as their text, or sketches as their bytes: a string column where they repeat, and otherwise inline. */
public record ObjectColumn(BiFunction<Rows, Scratch, StringVector> serialized, boolean json) implements StoredColumn {
    private static final int IN_DICTIONARY = 0;
    private static final int INLINE = 1;
    private static final byte[] NONE = {};

    /** A dictionary pays where the average value has this many rows. */
    private static final int ROWS_PER_ENTRY = 4;

    static void write(SectionWriter out, Vector objects, boolean json) {
        byte[][] serialized = new byte[objects.size()][];
        int present = 0;
        for (int row = 0; row < serialized.length; row++) {
            Object value = objects.get(row);
            serialized[row] = value == null ? NONE : json ? JsonValues.writeUtf8(value) : (byte[]) value;
            present += value == null ? 0 : 1;
        }
        StringPool pool = new StringPool();
        int[] ids = new int[serialized.length];
        for (int row = 0; row < ids.length && pool.dictionary().size() <= present / ROWS_PER_ENTRY; row++) {
            ids[row] = objects.isNull(row)
                    ? Dictionary.NULL_ID
                    : pool.intern(serialized[row], 0, serialized[row].length);
        }
        if (pool.dictionary().size() > present / ROWS_PER_ENTRY) {
            out.writeInt(INLINE);
            InlineBytes.write(out, serialized);
        } else {
            out.writeInt(IN_DICTIONARY);
            StringColumn.write(out, new StringVector(ids, pool.dictionary(), ids.length));
        }
    }

    static ObjectColumn read(SectionReader in, boolean json) {
        return in.readInt() == INLINE
                ? new ObjectColumn(new InlineBytes(new PackedLongs(in), in.readRest())::read, json)
                : new ObjectColumn(StringColumn.read(in)::read, json);
    }

    @Override
    public ObjectVector read(Rows rows, Scratch scratch) {
        StringVector stored = serialized.apply(rows, scratch);
        if (json) {
            return StoredJsonObject.valuesOf(stored);
        }
        @Nullable Object[] values = new Object[rows.count()];
        for (int row = 0; row < values.length; row++) {
            int id = stored.ids()[row];
            if (id != Dictionary.NULL_ID) {
                DictionaryPage page = stored.dictionary().page(id);
                values[row] = Arrays.copyOfRange(page.bytes(), page.start(id), page.end(id));
            }
        }
        return new ObjectVector(values, values.length);
    }
}
