package dev.rowan.planner.sql.function;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import java.util.List;
import java.util.Locale;

/**
 * The parameters of a routine, such as {@code text, integer, [text]}. Those in brackets are optional, and one that ends
 * in {@code ...} repeats.
 */
public record SqlSignature(String text, List<Kind> kinds, int required, boolean repeats) {
    /** What an argument of another type is converted to. */
    public enum Kind { ANY, TEXT, NUMBER, INTEGER, TIME }

    static SqlSignature parse(String text) {
        List<String> parameters = Splitter.on(", ").omitEmptyStrings().splitToList(text);
        List<Kind> kinds = parameters.stream()
                .map(parameter -> Kind.valueOf(CharMatcher.anyOf("[].").removeFrom(parameter).toUpperCase(Locale.ROOT)))
                .toList();
        int required = (int) parameters.stream().filter(parameter -> !parameter.startsWith("[")).count();
        return new SqlSignature(text, kinds, required, text.contains("..."));
    }

    public boolean accepts(int count) {
        return count >= required && (repeats || count <= kinds.size());
    }

    Kind kindAt(int index) {
        return kinds.get(Math.min(index, kinds.size() - 1));
    }
}
