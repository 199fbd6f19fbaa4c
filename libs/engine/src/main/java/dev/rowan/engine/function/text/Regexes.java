package dev.rowan.engine.function.text;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.function.FunctionRegistry;
import dev.rowan.engine.function.Parameter;
import dev.rowan.engine.function.Signature;
import dev.rowan.engine.function.TextLimit;
import dev.rowan.engine.type.DataType;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The functions that take a regular expression, which may match anywhere in the string. */
final class Regexes {
    private static final Parameter<Pattern> REGEX = Parameter.TEXT.map(JavaRegex::compile);

    private Regexes() {}

    static void register(FunctionRegistry registry) {
        Signature like = Signature.of(DataType.LONG, Parameter.TEXT, REGEX);
        registry.add("regexp_like", new MatchFunction(like, values -> RegexMatcher.of(values.getFirst()))).predicate();
        registry.strict("regexp_extract", DataType.STRING, Parameter.TEXT, REGEX, Parameter.COUNT.nullable(0L),
                Regexes::extract);
        registry.strict("regexp_replace", DataType.STRING, Parameter.TEXT, REGEX, Parameter.TEXT, Regexes::replace);
    }

    private static @Nullable String extract(String text, Pattern pattern, int group) {
        checkGroup(pattern, group);
        Matcher matcher = pattern.matcher(text);
        return matcher.find() ? matcher.group(group) : null;
    }

    private static int checkGroup(Pattern pattern, int group) {
        if (group < 0 || group > pattern.groupCount()) {
            throw RowanException.invalid("The regular expression [%s] has no group [%d]", pattern, group);
        }
        return group;
    }

    private static String replace(String text, Pattern pattern, String replacement) {
        Matcher matcher = pattern.matcher(text);
        StringBuilder result = new StringBuilder();
        int copied = 0;
        while (matcher.find()) {
            result.append(text, copied, matcher.start());
            appendReplacement(matcher, replacement, result);
            copied = matcher.end();
        }
        return result.append(text, copied, text.length()).toString();
    }

    /** By Java's rules: {@code $1} and <code>${name}</code> are groups, and a backslash quotes the next character. */
    private static void appendReplacement(Matcher match, String replacement, StringBuilder result) {
        for (int at = 0; at < replacement.length(); ) {
            char next = replacement.charAt(at++);
            if (next == '$') {
                at = appendGroup(match, replacement, at, result);
            } else {
                result.append(next == '\\' && at < replacement.length() ? replacement.charAt(at++) : next);
            }
            TextLimit.check("regexp_replace", result.length());
        }
    }

    private static int appendGroup(Matcher match, String replacement, int from, StringBuilder result) {
        int at = from;
        Integer group = null;
        if (replacement.startsWith("{", from) && replacement.indexOf('}', from) > 0) {
            at = replacement.indexOf('}', from) + 1;
            group = match.pattern().namedGroups().get(replacement.substring(from + 1, at - 1));
        } else {
            // A further digit belongs to the number only while that still names a group.
            for (; at < replacement.length() && Character.isDigit(replacement.charAt(at)); at++) {
                int longer = (group == null ? 0 : group * 10) + Character.digit(replacement.charAt(at), 10);
                if (group != null && longer > match.groupCount()) {
                    break;
                }
                group = longer;
            }
        }
        if (group == null) {
            throw RowanException.invalid("The replacement [%s] has a $ that names no group", replacement);
        }
        result.append(Objects.requireNonNullElse(match.group(checkGroup(match.pattern(), group)), ""));
        return at;
    }
}
