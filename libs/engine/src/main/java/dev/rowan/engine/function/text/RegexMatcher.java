package dev.rowan.engine.function.text;

import dev.rowan.engine.function.regex.Regex;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Finds a regular expression anywhere in a string, after a quick search for text that any match must hold. */
final class RegexMatcher implements TextMatcher {
    private static final String SPECIAL = "\\.[]{}()*+?^$|";

    private final Regex pattern;
    private final @Nullable Needle required;

    private RegexMatcher(String regex) {
        pattern = new Regex(regex);
        String text = requiredText(regex);
        required = text.isEmpty() ? null : new Needle(text.getBytes(StandardCharsets.UTF_8));
    }

    static TextMatcher of(String regex) {
        boolean plain = regex.chars().allMatch(next -> SPECIAL.indexOf(next) < 0);
        return plain ? Like.containing(regex) : new RegexMatcher(regex);
    }

    /** The longest run of plain characters before the first construct that could make them optional. */
    private static String requiredText(String regex) {
        if (regex.indexOf('|') >= 0) {
            return "";
        }
        String longest = "";
        StringBuilder run = new StringBuilder();
        for (int at = 0; at < regex.length(); at++) {
            char next = regex.charAt(at);
            boolean escapesSymbol =
                    next == '\\' && at + 1 < regex.length() && SPECIAL.indexOf(regex.charAt(at + 1)) >= 0;
            if (escapesSymbol || (SPECIAL.indexOf(next) < 0 && !Character.isSurrogate(next))) {
                run.append(regex.charAt(escapesSymbol ? ++at : at));
                continue;
            }
            if ("*?{".indexOf(next) >= 0 && !run.isEmpty()) {
                run.setLength(run.length() - 1);
            }
            longest = run.length() > longest.length() ? run.toString() : longest;
            run.setLength(0);
            if (next == '\\' && at + 1 < regex.length() && "dDwWsSbB".indexOf(regex.charAt(at + 1)) >= 0) {
                at++;
            } else if (".*+?^$".indexOf(next) < 0) {
                return longest;
            }
        }
        return run.length() > longest.length() ? run.toString() : longest;
    }

    @Override
    public boolean matches(byte[] text, int from, int to) {
        return (required == null || required.find(text, from, to) >= 0) && pattern.in(text, from, to).find();
    }

    @Override
    public @Nullable Needle required() {
        return required;
    }
}
