package dev.rowan.planner.nativequery;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.type.DataType;
import java.util.Locale;

/** Druid's ways to order strings. */
enum StringOrder {
    LEXICOGRAPHIC, ALPHANUMERIC, NUMERIC, STRLEN, VERSION, NATURAL;

    private static final String[] NAMES =
            {"lexicographic", "alphanumeric", "numeric", "strlen", "version", "natural"};

    /** Reads a name or {@code {"type": name}}. The default is lexicographic. */
    static StringOrder of(Clause clause) {
        return valueOf((clause.isObject() ? clause.get("type") : clause).oneOf(NAMES).toUpperCase(Locale.ROOT));
    }

    /** Whether values of this type are in this order as they are. */
    boolean isOwnOrderOf(DataType type) {
        if (type.isNumeric()) {
            return this == NUMERIC || this == NATURAL;
        }
        return this == LEXICOGRAPHIC || this == NATURAL || !type.druidName().equals("STRING");
    }

    /** A value whose own order is this order of the given one. */
    Expr key(Expr value) {
        if (isOwnOrderOf(value.type())) {
            return value;
        }
        Expr text = Terms.text(value);
        Expr ordering = Expr.of(name().toLowerCase(Locale.ROOT));
        return this == LEXICOGRAPHIC ? text : Functions.call("sort_key", text, ordering);
    }
}
