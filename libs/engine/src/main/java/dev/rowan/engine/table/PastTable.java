package dev.rowan.engine.table;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A table as it was at some time. A catalog finds it by {@link #name}, which no stored table can have.
 *
 * @param time epoch milliseconds
 */
public record PastTable(String table, long time) {
    private static final String SEPARATOR = "/@";
    private static final Pattern NAME = Pattern.compile("([^/]+)" + SEPARATOR + "(-?[0-9]{1,18})");

    public static Optional<PastTable> named(String name) {
        Matcher parts = NAME.matcher(name);
        return parts.matches()
                ? Optional.of(new PastTable(parts.group(1), Long.parseLong(parts.group(2))))
                : Optional.empty();
    }

    public String name() {
        return table + SEPARATOR + time;
    }
}
