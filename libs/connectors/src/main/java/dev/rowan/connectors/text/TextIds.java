package dev.rowan.connectors.text;

import dev.rowan.engine.vector.Dictionary;
import dev.rowan.engine.vector.StringPool;

/** Gives the text in cells its dictionary ids. */
final class TextIds {
    /** Stands for text that holds a list delimiter. */
    static final int LIST = -1;

    final StringPool pool = new StringPool();

    private final ShortStrings recent = new ShortStrings();
    private final Cells cells;

    TextIds(Cells cells) {
        this.cells = cells;
    }

    int of(byte[] bytes, int start, int end) {
        int id = end - start <= ShortStrings.MAX_LENGTH ? recent.find(bytes, start, end - start) : Dictionary.NULL_ID;
        return id != Dictionary.NULL_ID ? id : intern(bytes, start, end);
    }

    private int intern(byte[] bytes, int start, int end) {
        if (cells.elementEnd(start, end) < end) {
            return LIST;
        }
        int id = pool.intern(bytes, start, end);
        if (end - start <= ShortStrings.MAX_LENGTH) {
            recent.put(bytes, start, end - start, id);
        }
        return id;
    }
}
