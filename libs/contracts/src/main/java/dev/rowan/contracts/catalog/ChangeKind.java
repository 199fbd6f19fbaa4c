package dev.rowan.contracts.catalog;

import java.util.Locale;

/** Why a table changed. */
public enum ChangeKind {
    APPEND,
    REPLACE,
    UPDATE,
    DELETE,
    DROP,
    MARK_UNUSED,
    MARK_USED,
    UNDO,
    /** Creates a view. */
    DEFINE,
    /** A view's state follows its source. */
    MAINTAIN,
    /** A stream's checkpoint, or a move of its offsets alone. */
    STREAM,
    /** The same rows in other files. */
    COMPACT,
    /** A retention rule took rows, or the de-duplication window took ids. */
    EXPIRE;

    /** Whether someone asked for this change of rows, and so may want it back. */
    public boolean undoable() {
        return switch (this) {
            case APPEND, REPLACE, UPDATE, DELETE, DROP, MARK_UNUSED, MARK_USED -> true;
            case UNDO, DEFINE, MAINTAIN, STREAM, COMPACT, EXPIRE -> false;
        };
    }

    /** Whether the change may bring rows from outside, which must then fit the table's properties. */
    public boolean loads() {
        return this == APPEND || this == REPLACE || this == STREAM;
    }

    /** Whether the change is housekeeping, which takes no lease. */
    public boolean background() {
        return this == COMPACT || this == EXPIRE;
    }

    /** As users see it. */
    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
