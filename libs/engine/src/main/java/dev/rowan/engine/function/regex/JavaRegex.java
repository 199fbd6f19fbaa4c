package dev.rowan.engine.function.regex;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.function.Conversions;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.IntSummaryStatistics;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Compiles a regular expression written for Java to RE2, which matches in linear time. */
public final class JavaRegex {
    /** Counted repeats are written out in full when compiled. This bounds the length that results. */
    private static final long MAX_EXPANDED_LENGTH = 100_000;
    /** The matcher recurses through groups, anchors and choices, so each of them counts as this many characters. */
    private static final int BRANCH_LENGTH = 25;
    private static final int MAX_NESTING = 100;
    private static final Set<String> BRANCHES = Set.of("|", ")", "^", "$", "\\b", "\\B", "\\A", "\\z");
    private static final String VERTICAL_SPACE = "\\n-\\r\\x{85}\\x{2028}\\x{2029}";
    /** Java's names for classes, in lower case without "Is", as the contents of an RE2 bracket expression. */
    private static final Map<String, String> PROPERTIES = Map.ofEntries(
            Map.entry("alphabetic", "\\p{L}\\p{Nl}"),
            Map.entry("letter", "\\p{L}"),
            Map.entry("javaletter", "\\p{L}"),
            Map.entry("digit", "\\p{Nd}"),
            Map.entry("javadigit", "\\p{Nd}"),
            Map.entry("javaletterordigit", "\\p{L}\\p{Nd}"),
            Map.entry("lowercase", "\\p{Ll}"),
            Map.entry("javalowercase", "\\p{Ll}"),
            Map.entry("uppercase", "\\p{Lu}"),
            Map.entry("javauppercase", "\\p{Lu}"),
            Map.entry("titlecase", "\\p{Lt}"),
            Map.entry("punctuation", "\\p{P}"),
            Map.entry("control", "\\p{Cc}"),
            Map.entry("white_space", "\\t\\p{Z}" + VERTICAL_SPACE),
            Map.entry("whitespace", "\\t\\p{Z}" + VERTICAL_SPACE),
            Map.entry("javawhitespace", "\\t\\p{Z}" + VERTICAL_SPACE));
    private static final Set<String> POSIX_CLASSES = Set.of(
            "Lower", "Upper", "ASCII", "Alpha", "Digit", "Alnum", "Punct", "Graph", "Print", "Blank", "Cntrl", "XDigit",
            "Space");

    private final String source;
    private final StringBuilder translated = new StringBuilder();
    /** For each open group, the expanded length of what came before it. */
    private final Deque<Long> groups = new ArrayDeque<>();
    private long expandedLength;
    private long lastAtomLength;
    private int at;

    private JavaRegex(String source) {
        this.source = source;
    }

    public static Pattern compile(String regex) {
        JavaRegex translation = new JavaRegex(regex);
        try {
            return Pattern.compile(translation.translate());
        } catch (PatternSyntaxException malformed) {
            throw translation.refuse(malformed.getDescription() + " at [" + malformed.getPattern() + "]");
        }
    }

    private RowanException refuse(String reason) {
        return RowanException.invalid("Invalid regular expression [%.500s]: %s", source, reason);
    }

    private RowanException unsupported(String feature) {
        return refuse(feature + " is not supported, because patterns are matched in linear time");
    }

    private String translate() {
        while (at < source.length()) {
            char next = source.charAt(at++);
            switch (next) {
                case '\\' -> atom(escape(false));
                case '[' -> atom("[" + bracketContents(1) + "]");
                case '(' -> openGroup();
                case ')' -> closeGroup();
                case '*', '+', '?' -> quantifier(String.valueOf(next), 1);
                case '{' -> countedRepeat();
                default -> atom(String.valueOf(next));
            }
            if (expandedLength > MAX_EXPANDED_LENGTH) {
                throw refuse("it is too large: with repeats written out, the limit is " + MAX_EXPANDED_LENGTH
                        + " characters, in which a group, anchor or choice counts as " + BRANCH_LENGTH);
            }
        }
        return translated.toString();
    }

    private boolean skip(String text) {
        boolean found = source.startsWith(text, at);
        at += found ? text.length() : 0;
        return found;
    }

    /** Reads up to the terminator and passes it, or else reads all the rest. */
    private String readUntil(String terminator) {
        int found = source.indexOf(terminator, at);
        String text = source.substring(at, found < 0 ? source.length() : found);
        at = found < 0 ? source.length() : found + terminator.length();
        return text;
    }

    private void atom(String text) {
        translated.append(text);
        lastAtomLength = BRANCHES.contains(text) ? BRANCH_LENGTH : 1;
        expandedLength += lastAtomLength;
    }

    private void openGroup() {
        if (skip("?=") || skip("?!") || skip("?<=") || skip("?<!")) {
            throw unsupported("lookaround (lookahead or lookbehind)");
        }
        if (skip("?>")) {
            throw unsupported("an atomic group");
        }
        if (groups.size() == MAX_NESTING) {
            throw refuse("groups nest more than " + MAX_NESTING + " deep");
        }
        groups.push(expandedLength);
        expandedLength += BRANCH_LENGTH;
        if (skip("?<")) {
            translated.append("(?P<");
        } else if (skip("?")) {
            int start = at;
            while (at < source.length() && "idmsuxU-".indexOf(source.charAt(at)) >= 0) {
                at++;
            }
            // RE2 always folds case by Unicode and ends lines at \n, and its U means something else.
            String flags = source.substring(start, at).replaceAll("[duU]", "");
            translated.append(flags.isEmpty() && source.startsWith(")", at) ? "(?:" : "(?" + flags);
        } else {
            translated.append('(');
        }
    }

    private void closeGroup() {
        atom(")");
        lastAtomLength = expandedLength - (groups.isEmpty() ? 0 : groups.pop());
    }

    private void countedRepeat() {
        int end = at;
        while (end < source.length() && (Character.isDigit(source.charAt(end)) || source.charAt(end) == ',')) {
            end++;
        }
        if (!source.startsWith("}", end)) {
            atom("\\{");
            return;
        }
        String bounds = readUntil("}");
        long times = 1;
        for (String bound : bounds.split(",", -1)) {
            times = Math.max(times, Objects.requireNonNullElse(Conversions.toLong(bound), 1L));
        }
        quantifier("{" + bounds + "}", Math.min(times, MAX_EXPANDED_LENGTH));
    }

    private void quantifier(String text, long times) {
        if (skip("+")) {
            throw unsupported("a possessive quantifier");
        }
        translated.append(text);
        long growth = lastAtomLength * (times - 1) + BRANCH_LENGTH;
        expandedLength += growth;
        lastAtomLength += growth;
    }

    /** Reads past the closing bracket. A nested class is a union, so its contents join those around it. */
    private String bracketContents(int depth) {
        StringBuilder contents = new StringBuilder(skip("^") ? "^" : "");
        if (depth > MAX_NESTING || (depth > 1 && !contents.isEmpty())) {
            throw refuse("a character class cannot be nested in this way");
        }
        contents.append(skip("]") ? "\\]" : "");
        while (!skip("]")) {
            if (at == source.length() || skip("&&")) {
                throw refuse("a character class must be closed, and cannot be an intersection");
            }
            char next = source.charAt(at++);
            switch (next) {
                case '\\' -> contents.append(escape(true));
                case '[' -> contents.append(bracketContents(depth + 1));
                default -> contents.append(next);
            }
        }
        return contents.toString();
    }

    private String escape(boolean inClass) {
        if (at == source.length()) {
            throw refuse("it ends in a backslash");
        }
        char kind = source.charAt(at++);
        return switch (kind) {
            case '1', '2', '3', '4', '5', '6', '7', '8', '9', 'k' -> throw unsupported("a backreference");
            case 'Q' -> quote(readUntil("\\E"));
            case 'p', 'P' -> skip("{") ? property(readUntil("}"), kind == 'P', inClass) : "\\" + kind;
            case 'h', 'H' -> characterClass("\\t\\p{Zs}", kind == 'H', inClass);
            case 'v', 'V' -> characterClass(VERTICAL_SPACE, kind == 'V', inClass);
            case 'R' -> "(?:\\r\\n|[" + VERTICAL_SPACE + "])";
            case 'Z' -> "(?:\\n?\\z)";
            case 'e' -> "\\x1B";
            case 'x' -> skip("{") ? "\\x{" + readUntil("}") + "}" : "\\x";
            case 'u' -> {
                int start = at;
                at = Math.min(at + 4, source.length());
                yield "\\x{" + source.substring(start, at) + "}";
            }
            default -> kind < 0x80 ? "\\" + kind : String.valueOf(kind);
        };
    }

    private String quote(String text) {
        expandedLength += text.length();
        return text.codePoints().mapToObj(JavaRegex::hexadecimal).collect(Collectors.joining());
    }

    private static String hexadecimal(int codePoint) {
        return "\\x{" + Integer.toHexString(codePoint) + "}";
    }

    private String property(String name, boolean negated, boolean inClass) {
        if (POSIX_CLASSES.contains(name)) {
            return characterClass((negated ? "[:^" : "[:") + name.toLowerCase(Locale.ROOT) + ":]", false, inClass);
        }
        String bare = name.replaceFirst("^(Is|sc=|script=|gc=|general_category=)", "");
        String contents = PROPERTIES.get(bare.toLowerCase(Locale.ROOT));
        if (contents == null && name.matches("(In|blk=|block=).+") && !name.equals("Inherited")) {
            contents = block(name.replaceFirst("In|blk=|block=", ""));
        }
        if (contents != null) {
            return characterClass(contents, negated, inClass);
        }
        // RE2 spells scripts such as Old_Italic with capitals, where Java takes any case.
        StringBuilder spelled = new StringBuilder(bare.toLowerCase(Locale.ROOT));
        for (int i = 0; i < spelled.length(); i++) {
            if (i == 0 || spelled.charAt(i - 1) == '_') {
                spelled.setCharAt(i, Character.toUpperCase(spelled.charAt(i)));
            }
        }
        return (negated ? "\\P{" : "\\p{") + spelled + "}";
    }

    private String block(String name) {
        try {
            Character.UnicodeBlock block = Character.UnicodeBlock.forName(name);
            // Blocks start and end on multiples of 16.
            IntSummaryStatistics starts = IntStream.rangeClosed(0, Character.MAX_CODE_POINT / 16)
                    .map(sixteens -> sixteens * 16)
                    .filter(start -> block.equals(Character.UnicodeBlock.of(start)))
                    .summaryStatistics();
            return hexadecimal(starts.getMin()) + "-" + hexadecimal(starts.getMax() + 15);
        } catch (IllegalArgumentException unknown) {
            throw refuse("there is no Unicode block named [" + name + "]");
        }
    }

    private String characterClass(String contents, boolean negated, boolean inClass) {
        if (inClass && negated) {
            throw refuse("this negated class cannot stand inside brackets");
        }
        return inClass ? contents : (negated ? "[^" : "[") + contents + "]";
    }
}
