package dev.rowan.engine.type;

import static java.util.Objects.requireNonNull;

import dev.rowan.engine.vector.Dictionary;
import dev.rowan.engine.vector.DictionaryPage;
import dev.rowan.engine.vector.ObjectVector;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.StringVector;
import java.util.AbstractMap;
import java.util.Arrays;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object that is still the compact text which {@link JsonValues} writes. It is parsed when it is first
 * read as a map; functions that want only one part of it look at the text instead.
 */
public final class StoredJsonObject extends AbstractMap<String, @Nullable Object> {
    /** Null where the object has bytes of its own. */
    private final @Nullable Dictionary dictionary;
    private final int id;
    private final byte @Nullable [] own;
    private volatile @Nullable Map<String, @Nullable Object> parsed;

    /** Keeps the text, which must be exactly what {@link JsonValues} writes for some object. */
    public StoredJsonObject(byte[] text) {
        dictionary = null;
        id = Dictionary.NULL_ID;
        own = text;
    }

    private StoredJsonObject(Dictionary dictionary, int id) {
        this.dictionary = dictionary;
        this.id = id;
        own = null;
    }

    /** The boxed value of a text that {@link JsonValues} wrote. */
    public static @Nullable Object valueOf(byte[] text) {
        return text[0] == '{' ? new StoredJsonObject(text) : JsonValues.parse(text, 0, text.length);
    }

    /** The boxed values of stored JSON texts. The dictionary must never change. */
    public static ObjectVector valuesOf(StringVector texts) {
        Dictionary dictionary = texts.dictionary();
        @Nullable Object[] values = new Object[texts.size()];
        for (int row = 0; row < values.length; row++) {
            int id = texts.ids()[row];
            if (id != Dictionary.NULL_ID) {
                DictionaryPage page = dictionary.page(id);
                values[row] = page.bytes()[page.start(id)] == '{'
                        ? new StoredJsonObject(dictionary, id)
                        : JsonValues.parse(page.bytes(), page.start(id), page.end(id));
            }
        }
        return new ObjectVector(values, values.length);
    }

    /** The texts behind the values, or null unless each is null or a stored object from one dictionary. */
    public static @Nullable StringVector textsOf(ObjectVector values, Scratch scratch) {
        int[] ids = scratch.ints(values.size());
        Dictionary shared = null;
        for (int row = 0; row < values.size(); row++) {
            Object value = values.values()[row];
            if (value == null) {
                ids[row] = Dictionary.NULL_ID;
            } else if (value instanceof StoredJsonObject stored && stored.dictionary != null
                    && (shared == null || shared.equals(stored.dictionary))) {
                shared = stored.dictionary;
                ids[row] = stored.id;
            } else {
                return null;
            }
        }
        return shared == null ? null : new StringVector(ids, shared, values.size());
    }

    public int textLength() {
        return own != null ? own.length : requireNonNull(dictionary).page(id).length(id);
    }

    byte[] text() {
        if (own != null) {
            return own;
        }
        DictionaryPage page = requireNonNull(dictionary).page(id);
        return Arrays.copyOfRange(page.bytes(), page.start(id), page.end(id));
    }

    @SuppressWarnings("unchecked")
    private Map<String, @Nullable Object> members() {
        Map<String, @Nullable Object> members = parsed;
        if (members == null) {
            byte[] text = text();
            members = (Map<String, @Nullable Object>) requireNonNull(JsonValues.parse(text, 0, text.length));
            parsed = members;
        }
        return members;
    }

    @Override
    public @Nullable Object get(@Nullable Object key) {
        return members().get(key);
    }

    @Override
    public boolean containsKey(@Nullable Object key) {
        return members().containsKey(key);
    }

    @Override
    public Set<Entry<String, @Nullable Object>> entrySet() {
        return members().entrySet();
    }
}
