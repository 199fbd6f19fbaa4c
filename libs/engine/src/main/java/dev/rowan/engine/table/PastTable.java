package dev.rowan.engine.table;

import com.google.common.primitives.Longs;
import java.util.Optional;

/**
 * A table as it was at some time. A catalog finds it by {@link #name}, which no stored table can have.
 *
 * @param time epoch milliseconds
 */
public record PastTable(String table, long time) {
    private static final String SEPARATOR = "/@";

    public static Optional<PastTable> named(String name) {
        int separator = name.indexOf(SEPARATOR);
        return separator <= 0 || name.indexOf('/') < separator
                ? Optional.empty()
                : Optional.ofNullable(Longs.tryParse(name.substring(separator + SEPARATOR.length())))
                        .map(time -> new PastTable(name.substring(0, separator), time));
    }

    public String name() {
        return table + SEPARATOR + time;
    }
}
