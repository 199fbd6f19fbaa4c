package dev.rowan.engine.vector;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Shares the dictionary of its input for as long as all rows come from one, and copies the text after that. */
public final class StringVectorBuilder extends VectorBuilder {
    private static final int[] NO_COPIES = {};

    private int[] ids;
    private @Nullable Dictionary source;
    private @Nullable HeapDictionary owned;
    private long rowsFromSource;
    private int[] copies = NO_COPIES;

    public StringVectorBuilder(int expectedRows) {
        ids = new int[expectedRows];
    }

    public void addUtf8(byte[] bytes, int from, int to) {
        append(ownDictionary().add(bytes, from, to));
    }

    @Override
    public void add(@Nullable Object value) {
        append(value == null ? Dictionary.NULL_ID : ownDictionary().add((String) value));
    }

    private void append(int id) {
        reserve(1);
        ids[size++] = id;
    }

    @Override
    public void addRange(Vector vector, int from, int count) {
        StringVector strings = (StringVector) vector;
        if (!strings.dictionary().equals(source)) {
            if (source != null) {
                ownDictionary();
            }
            source = strings.dictionary();
            rowsFromSource = 0;
            copies = NO_COPIES;
        }
        reserve(count);
        System.arraycopy(strings.ids(), from, ids, size, count);
        if (owned != null) {
            copyText(strings.dictionary(), owned, size, size + count);
        }
        size += count;
    }

    private HeapDictionary ownDictionary() {
        if (owned == null) {
            owned = new HeapDictionary();
            if (source != null) {
                copyText(source, owned, 0, size);
            }
        }
        return owned;
    }

    private void copyText(Dictionary from, HeapDictionary to, int firstRow, int endRow) {
        rowsFromSource += endRow - firstRow;
        if (copies.length < from.size() && Dictionary.repaysTable(from.size(), rowsFromSource)) {
            copies = Arrays.copyOf(copies, grownLength(copies.length, from.size()));
        }
        for (int row = firstRow; row < endRow; row++) {
            int id = ids[row];
            if (id >= copies.length) {
                ids[row] = to.add(from, id);
            } else {
                if (copies[id] == Dictionary.NULL_ID) {
                    copies[id] = to.add(from, id);
                }
                ids[row] = copies[id];
            }
        }
    }

    private void reserve(int count) {
        if (size + count > ids.length) {
            ids = Arrays.copyOf(ids, grownLength(ids.length, size + count));
        }
    }

    @Override
    public StringVector build() {
        // Looking at an empty builder must not make it copy the text that it is given later.
        return new StringVector(ids, owned != null ? owned : source != null ? source : new HeapDictionary(), size);
    }

    @Override
    public void clear() {
        super.clear();
        source = null;
        owned = null;
    }
}
