package dev.rowan.engine.function.regex;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.rowan.engine.function.Utf8;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds the matches of a regular expression in UTF-8, each in linear time. A {@link Backtracker} takes the usual
 * patterns and lengths, and RE2J, which is many times slower, takes the rest. For one thread.
 */
public final class Regex {
    private final Pattern pattern;
    private final int[] bounds;
    private final @Nullable Backtracker backtracker;
    /** It gets decoded text, because RE2J misplaces anchors in bytes beyond ASCII. */
    private @Nullable Matcher general;
    /** For RE2J, where each UTF-16 code unit starts in the array. Empty where the text is ASCII. */
    private int[] unitStarts = {};
    private byte[] text = {};
    private int from;
    private int to;
    private int next;

    public Regex(String regex) {
        pattern = JavaRegex.compile(regex);
        bounds = new int[2 * (pattern.groupCount() + 1)];
        Program program = Program.of(pattern);
        backtracker = program == null ? null : new Backtracker(program, bounds);
    }

    public Pattern pattern() {
        return pattern;
    }

    /** Starts on another text. */
    public Regex in(byte[] bytes, int start, int end) {
        text = bytes;
        from = start;
        to = end;
        next = start;
        general = backtracker != null && backtracker.covers(end - start) ? null : decode();
        return this;
    }

    private Matcher decode() {
        String decoded = new String(text, from, to - from, StandardCharsets.UTF_8);
        unitStarts = new int[decoded.length() == to - from ? 0 : decoded.length() + 1];
        for (int unit = 0, at = from; unit < unitStarts.length; unit++) {
            unitStarts[unit] = at;
            if (at < to && unit < decoded.length() && !Character.isHighSurrogate(decoded.charAt(unit))) {
                at = Utf8.next(text, at, to);
            }
        }
        return pattern.matcher(decoded);
    }

    /** Moves to the next match. */
    public boolean find() {
        if (next > to) {
            return false;
        }
        boolean found = general != null
                ? general.find(unitAt(next))
                : Objects.requireNonNull(backtracker).find(text, from, next, to);
        if (found) {
            next = end(0) > start(0) ? end(0) : Utf8.next(text, end(0), to);
        }
        return found;
    }

    /** Where a group of the match starts in the array, or -1 if it took no part. */
    public int start(int group) {
        return general == null ? bounds[2 * group] : inArray(general.start(group));
    }

    public int end(int group) {
        return general == null ? bounds[2 * group + 1] : inArray(general.end(group));
    }

    private int unitAt(int position) {
        if (unitStarts.length == 0) {
            return position - from;
        }
        int unit = Arrays.binarySearch(unitStarts, position);
        return unit > 0 && unitStarts[unit - 1] == position ? unit - 1 : unit;
    }

    private int inArray(int unit) {
        if (unit < 0) {
            return -1;
        }
        return unitStarts.length == 0 ? from + unit : unitStarts[unit];
    }
}
