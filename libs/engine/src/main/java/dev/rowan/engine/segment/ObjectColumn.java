package dev.rowan.engine.segment;

import dev.rowan.engine.type.JsonValues;
import dev.rowan.engine.type.StoredJsonObject;
import dev.rowan.engine.vector.Dictionary;
import dev.rowan.engine.vector.DictionaryPage;
import dev.rowan.engine.vector.ObjectVector;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.StringVector;
import dev.rowan.engine.vector.StringVectorBuilder;
import dev.rowan.engine.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** JSON values as their text, or sketches as their bytes, in the form of a string column. */
public record ObjectColumn(StringColumn serialized, boolean json) implements StoredColumn {
    static void write(SectionWriter out, Vector objects, boolean json) {
        StringVectorBuilder serialized = new StringVectorBuilder(objects.size());
        for (int row = 0; row < objects.size(); row++) {
            Object value = objects.get(row);
            if (value != null && !json) {
                byte[] bytes = (byte[]) value;
                serialized.addUtf8(bytes, 0, bytes.length);
            } else {
                serialized.add(value == null ? null : JsonValues.write(value));
            }
        }
        StringColumn.write(out, serialized.build());
    }

    @Override
    public ObjectVector read(Rows rows, Scratch scratch) {
        StringVector stored = serialized.read(rows, scratch);
        if (json) {
            return StoredJsonObject.valuesOf(stored);
        }
        @Nullable Object[] values = new Object[rows.count()];
        for (int row = 0; row < values.length; row++) {
            int id = stored.ids()[row];
            if (id != Dictionary.NULL_ID) {
                DictionaryPage page = serialized.dictionary().page(id);
                values[row] = Arrays.copyOfRange(page.bytes(), page.start(id), page.end(id));
            }
        }
        return new ObjectVector(values, values.length);
    }
}
