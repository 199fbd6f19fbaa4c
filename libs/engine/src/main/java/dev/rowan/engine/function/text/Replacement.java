package dev.rowan.engine.function.text;

import com.google.re2j.Pattern;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.function.regex.Regex;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/**
 * What replaces a match, by Java's rules: {@code $1} and <code>${name}</code> are groups, and a backslash quotes the
 * next character.
 */
final class Replacement {
    /** There is a text before each group, and one at the end. */
    private final List<byte[]> texts = new ArrayList<>();
    private final IntArrayList groups = new IntArrayList();

    Replacement(String source, Pattern pattern) {
        StringBuilder text = new StringBuilder();
        for (int at = 0; at < source.length(); ) {
            char next = source.charAt(at++);
            if (next == '$') {
                texts.add(text.toString().getBytes(StandardCharsets.UTF_8));
                text.setLength(0);
                at = readGroup(source, at, pattern);
            } else {
                text.append(next == '\\' && at < source.length() ? source.charAt(at++) : next);
            }
        }
        texts.add(text.toString().getBytes(StandardCharsets.UTF_8));
    }

    private int readGroup(String source, int from, Pattern pattern) {
        int at = from;
        Integer group = null;
        if (source.startsWith("{", from) && source.indexOf('}', from) > 0) {
            at = source.indexOf('}', from) + 1;
            group = pattern.namedGroups().get(source.substring(from + 1, at - 1));
        } else {
            // A further digit belongs to the number only while that still names a group.
            for (; at < source.length() && Character.isDigit(source.charAt(at)); at++) {
                int longer = (group == null ? 0 : group * 10) + Character.digit(source.charAt(at), 10);
                if (group != null && longer > pattern.groupCount()) {
                    break;
                }
                group = longer;
            }
        }
        if (group == null) {
            throw RowanException.invalid("The replacement [%s] has a $ that names no group", source);
        }
        groups.add(Regexes.checkGroup(pattern, group));
        return at;
    }

    /** Writes to the row's buffer from {@code length} on, and returns the new length. */
    int append(Regex match, byte[] text, TextFunction.Row row, int length) {
        int written = length;
        for (int i = 0; i < texts.size(); i++) {
            written = row.append(Regexes.REPLACE, written, texts.get(i), 0, texts.get(i).length);
            if (i < groups.size() && match.start(groups.getInt(i)) >= 0) {
                written = row.append(
                        Regexes.REPLACE, written, text, match.start(groups.getInt(i)), match.end(groups.getInt(i)));
            }
        }
        return written;
    }
}
