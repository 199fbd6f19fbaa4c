package dev.rowan.engine.function.text;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.function.Utf8;
import dev.rowan.engine.vector.Dictionary;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An SQL LIKE pattern, as the parts between its percent signs. Matching never backtracks over an earlier part. */
final class LikePattern implements TextMatcher {
    /** Stands for an underscore. No UTF-8 text holds this byte, so it is also above all that may follow a prefix. */
    private static final byte ANY_CHARACTER = (byte) 0xFF;
    private static final int NO_ESCAPE = -1;

    private final List<byte[]> parts;
    private final byte[] prefix;
    private final byte[] suffix;
    private final int suffixCharacters;
    /** For each part, its search where it is between two percent signs and has no underscore. */
    private final @Nullable Needle[] needles;
    private @Nullable Needle longest;

    private LikePattern(List<byte[]> parts) {
        this.parts = parts;
        prefix = parts.getFirst();
        suffix = parts.getLast();
        suffixCharacters = Utf8.characters(suffix, 0, suffix.length);
        needles = new Needle[parts.size()];
        for (int part = 1; part < parts.size() - 1; part++) {
            if (isPlain(parts.get(part))) {
                Needle needle = new Needle(parts.get(part));
                needles[part] = needle;
                longest = longest == null || needle.length() > longest.length() ? needle : longest;
            }
        }
    }

    /** @param escape empty for none, or the character that makes the next one stand for itself */
    static LikePattern parse(String pattern, String escape) {
        if (escape.codePointCount(0, escape.length()) > 1) {
            throw RowanException.invalid("The escape [%s] of a LIKE pattern must be one character", escape);
        }
        int escapeCharacter = escape.isEmpty() ? NO_ESCAPE : escape.codePointAt(0);
        List<byte[]> parts = new ArrayList<>();
        ByteArrayOutputStream part = new ByteArrayOutputStream();
        boolean escaped = false;
        for (int character : pattern.codePoints().toArray()) {
            if (escaped || (character != escapeCharacter && character != '%' && character != '_')) {
                part.writeBytes(Character.toString(character).getBytes(StandardCharsets.UTF_8));
            } else if (character == '_' && character != escapeCharacter) {
                part.write(ANY_CHARACTER);
            } else if (character != escapeCharacter && (parts.isEmpty() || part.size() > 0)) {
                parts.add(part.toByteArray());
                part.reset();
            }
            escaped = !escaped && character == escapeCharacter;
        }
        parts.add(part.toByteArray());
        return new LikePattern(parts);
    }

    private static boolean isPlain(byte[] part) {
        for (byte next : part) {
            if (next == ANY_CHARACTER) {
                return false;
            }
        }
        return true;
    }

    /** The one string that matches, if the pattern has no wildcard. */
    @Nullable String onlyMatch() {
        return parts.size() == 1 && isPlain(prefix) ? new String(prefix, StandardCharsets.UTF_8) : null;
    }

    @Override
    public boolean matches(byte[] text, int from, int to) {
        int at = matchAt(prefix, text, from, to);
        if (at < 0 || parts.size() == 1) {
            return at == to;
        }
        int end = to;
        for (int left = suffixCharacters; left > 0 && end > at; ) {
            left -= Utf8.startsCharacter(text[--end]) ? 1 : 0;
        }
        if (matchAt(suffix, text, end, to) != to) {
            return false;
        }
        for (int part = 1; part < needles.length - 1 && at >= 0; part++) {
            at = skipPast(part, text, at, end);
        }
        return at >= 0;
    }

    private int skipPast(int part, byte[] text, int from, int to) {
        Needle needle = needles[part];
        if (needle != null) {
            int start = needle.find(text, from, to);
            return start < 0 ? -1 : start + needle.length();
        }
        for (int start = from; start < to; start = Utf8.next(text, start, to)) {
            int end = matchAt(parts.get(part), text, start, to);
            if (end >= 0) {
                return end;
            }
        }
        return -1;
    }

    /** Where the part ends if it starts at {@code from}, or -1. */
    private static int matchAt(byte[] part, byte[] text, int from, int to) {
        int at = from;
        for (byte wanted : part) {
            if (at == to || (wanted != ANY_CHARACTER && wanted != text[at])) {
                return -1;
            }
            at = wanted == ANY_CHARACTER ? Utf8.next(text, at, to) : at + 1;
        }
        return at;
    }

    @Override
    public @Nullable Needle required() {
        return longest;
    }

    @Override
    public boolean isRange() {
        return parts.size() == 2 && suffix.length == 0 && isPlain(prefix);
    }

    @Override
    public @Nullable IdRange idsIn(Dictionary sorted) {
        if (!isRange()) {
            return null;
        }
        byte[] beyond = Arrays.copyOf(prefix, prefix.length + 1);
        beyond[prefix.length] = ANY_CHARACTER;
        int found = sorted.search(prefix);
        return new IdRange(found < 0 ? -found - 1 : found, -sorted.search(beyond) - 1, false);
    }
}
