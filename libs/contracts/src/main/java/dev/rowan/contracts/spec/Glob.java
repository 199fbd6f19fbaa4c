package dev.rowan.contracts.spec;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.rowan.engine.error.RowanException;
import java.util.stream.Collectors;

/** A pattern for paths: {@code *} and {@code ?} stop at a slash, {@code **} does not; {@code [a-c]}, {@code {a,b}}. */
public record Glob(String text, Pattern pattern) {
    public static Glob parse(String text) {
        StringBuilder regex = new StringBuilder();
        int groups = 0;
        int at = 0;
        while (at < text.length()) {
            int character = text.codePointAt(at);
            at += Character.charCount(character);
            if (character == '*' && text.startsWith("*", at)) {
                regex.append(".*");
                at++;
            } else if (character == '*' || character == '?') {
                regex.append(character == '*' ? "[^/]*" : "[^/]");
            } else if (character == '[') {
                int end = text.indexOf(']', at);
                if (end <= at) {
                    throw RowanException.invalid("The glob [%s] has a bracket that is empty or not closed", text);
                }
                regex.append(characterClass(text.substring(at, end)));
                at = end + 1;
            } else if (character == '{') {
                regex.append("(?:");
                groups++;
            } else if (character == ',' && groups > 0) {
                regex.append('|');
            } else if (character == '}' && groups > 0) {
                regex.append(')');
                groups--;
            } else if (character == '\\' && at < text.length()) {
                regex.append(literal(text.codePointAt(at)));
                at = text.offsetByCodePoints(at, 1);
            } else {
                regex.append(literal(character));
            }
        }
        try {
            return new Glob(text, Pattern.compile(regex.toString(), Pattern.DOTALL));
        } catch (PatternSyntaxException e) {
            throw RowanException.invalid("The glob [%s] is not valid: %s", text, e.getDescription());
        }
    }

    public boolean matches(String path) {
        return pattern.matches(path);
    }

    private static String characterClass(String members) {
        boolean negated = members.startsWith("!");
        return members.substring(negated ? 1 : 0).codePoints()
                .mapToObj(member -> member == '-' ? "-" : literal(member))
                .collect(Collectors.joining("", negated ? "[^/" : "[", "]"));
    }

    private static String literal(int character) {
        return "\\x{" + Integer.toHexString(character) + "}";
    }
}
