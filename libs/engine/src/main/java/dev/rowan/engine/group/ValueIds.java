package dev.rowan.engine.group;

import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Dictionary;
import dev.rowan.engine.vector.ObjectVector;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.StringPool;
import dev.rowan.engine.vector.StringVector;
import dev.rowan.engine.vector.Vector;
import dev.rowan.engine.vector.VectorBuilder;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Numbers the distinct values of a key that is not a number itself. Null is 0. */
final class ValueIds {
    private final DataType type;
    private final StringPool strings = new StringPool();
    private final Map<Object, Integer> boxedIds = new HashMap<>();
    private final List<@Nullable Object> boxedValues = new ArrayList<@Nullable Object>(Collections.singleton(null));
    private long boxedBytes;
    private @Nullable MergedDictionary adopted;

    ValueIds(DataType type) {
        this.type = type;
        boxedValues.add(null);
    }

    /** Whether strings of this dictionary can be numbered. The first may be a merged one, whose ids then serve. */
    boolean accepts(Dictionary dictionary, boolean first) {
        if (first && dictionary instanceof MergedDictionary merged) {
            adopted = merged;
        }
        return adopted == null || adopted.equals(dictionary);
    }

    boolean hasAdopted() {
        return adopted != null;
    }

    /** Writes each row's id. A new value gets the next id if {@code insert} is set, and -1 otherwise. */
    void idsOf(Vector values, boolean insert, int[] ids, Scratch scratch) {
        if (!(values instanceof StringVector text)) {
            for (int row = 0; row < values.size(); row++) {
                ids[row] = boxedId(values.get(row), insert);
            }
        } else if (insert) {
            strings.intern(text, ids, scratch);
        } else {
            for (int row = 0; row < text.size(); row++) {
                ids[row] = strings.find(text.dictionary(), text.ids()[row]);
            }
        }
    }

    private int boxedId(@Nullable Object value, boolean insert) {
        Object key = BoxedKey.of(value);
        if (key == null) {
            return 0;
        }
        if (!insert) {
            return boxedIds.getOrDefault(key, -1);
        }
        return boxedIds.computeIfAbsent(key, _ -> {
            boxedValues.add(value);
            boxedBytes += 3 * ObjectVector.bytesOf(value);
            return boxedValues.size() - 1;
        });
    }

    Vector valuesOf(int[] ids, int count) {
        if (type.equals(DataType.STRING)) {
            return new StringVector(ids, adopted == null ? strings.dictionary() : adopted, count);
        }
        VectorBuilder values = VectorBuilder.of(type, count);
        for (int row = 0; row < count; row++) {
            values.add(boxedValues.get(ids[row]));
        }
        return values.build();
    }

    long bytes() {
        return strings.bytes() + boxedBytes;
    }
}
