package dev.rowan.connectors.read;

import dev.rowan.engine.type.JsonValues;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What is wrong with some of a batch's rows. It keeps one reason for each. */
public final class Problems {
    private static final int SHOWN_LENGTH = 100;
    private static final int SHOWN_NAMES = 20;

    private final Map<Integer, String> reasons = new HashMap<>();
    private final BitSet unreadable = new BitSet();

    /** The row is rejected even if a filter would have dropped it, for there is nothing to filter on. */
    public void badRecord(int row, String reason) {
        if (!unreadable.get(row)) {
            unreadable.set(row);
            reasons.put(row, reason);
        }
    }

    /** The row is rejected only if it would have been stored. */
    public void badValue(int row, String column, @Nullable Object value, String complaint) {
        reasons.putIfAbsent(row, describe(column, value, complaint));
    }

    public boolean isEmpty() {
        return reasons.isEmpty();
    }

    public boolean isBadRecord(int row) {
        return unreadable.get(row);
    }

    public @Nullable String reason(int row) {
        return reasons.get(row);
    }

    public static String describe(String column, @Nullable Object value, String complaint) {
        String text = value instanceof String string ? string : JsonValues.write(value);
        return "the value [" + shown(text) + "] in column [" + shown(column) + "] " + complaint;
    }

    /** The start of some input, fit for one line of a message or a log. */
    public static String shown(String text) {
        StringBuilder shown = new StringBuilder();
        text.codePoints().limit(SHOWN_LENGTH).forEach(character -> shown.append(visible(character)));
        return text.codePointCount(0, text.length()) > SHOWN_LENGTH ? shown + "..." : shown.toString();
    }

    public static String shown(Collection<String> names) {
        return names.stream().limit(SHOWN_NAMES).map(Problems::shown).toList()
                + (names.size() > SHOWN_NAMES ? " and more" : "");
    }

    private static String visible(int character) {
        return switch (character) {
            case '\t' -> "\\t";
            case '\n' -> "\\n";
            default -> Character.isISOControl(character)
                    ? "\\u%04x".formatted(character)
                    : Character.toString(character);
        };
    }
}
