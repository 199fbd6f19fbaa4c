package dev.rowan.engine.function.regex;

import com.google.re2j.Pattern;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds the structure of a pattern that {@link JavaRegex} wrote and RE2J accepted. */
final class TermParser {
    private static final Pattern BOUNDS = Pattern.compile("(0|[1-9]\\d*)(,(0|[1-9]\\d*)?)?");
    private static final Term NOTHING = new Term.Sequence(List.of());

    private final String source;
    private final Map<String, CharacterSet> sets = new HashMap<>();
    /** The letters of the flags that are on. */
    private String flags = "";
    private int groups;
    private int at;
    private boolean covered = true;

    private TermParser(String source) {
        this.source = source;
    }

    /** Null for rare syntax, and for endless repeats of what can be empty, on which kinds of matcher disagree. */
    static @Nullable Term parse(Pattern pattern) {
        TermParser parser = new TermParser(pattern.pattern());
        Term term = parser.choice();
        return parser.covered ? term : null;
    }

    private Term giveUp() {
        covered = false;
        at = source.length();
        return NOTHING;
    }

    private boolean skip(String text) {
        boolean found = source.startsWith(text, at);
        at += found ? text.length() : 0;
        return found;
    }

    private void skipPast(String text) {
        int found = source.indexOf(text, at);
        at = found < 0 ? source.length() : found + text.length();
    }

    private Term choice() {
        List<Term> options = new ArrayList<>();
        do {
            List<Term> terms = new ArrayList<>();
            while (at < source.length() && source.charAt(at) != '|' && source.charAt(at) != ')') {
                terms.add(repeated(atom()));
            }
            options.add(terms.size() == 1 ? terms.getFirst() : new Term.Sequence(terms));
        } while (skip("|"));
        return options.size() == 1 ? options.getFirst() : new Term.Choice(options);
    }

    private Term repeated(Term body) {
        int start = at;
        if (skip("*") || skip("+")) {
            return repeat(body, source.charAt(start) == '+' ? 1 : 0, Term.UNBOUNDED);
        }
        if (skip("?")) {
            return repeat(body, 0, 1);
        }
        if (!skip("{")) {
            return body;
        }
        at = Math.max(at, source.indexOf('}', at));
        String bounds = source.substring(start + 1, at);
        if (!skip("}") || !BOUNDS.matches(bounds)) {
            return giveUp();
        }
        String[] numbers = bounds.split(",", -1);
        String most = numbers[numbers.length - 1];
        return repeat(body, Integer.parseInt(numbers[0]), most.isEmpty() ? Term.UNBOUNDED : Integer.parseInt(most));
    }

    private Term repeat(Term body, int least, int most) {
        if (body.equals(NOTHING) || most == 0 || (most == Term.UNBOUNDED && body.canBeEmpty())) {
            return giveUp();
        }
        boolean greedy = !skip("?");
        // As a set, a letter gets the tight loop.
        Term repeated = most == Term.UNBOUNDED && body instanceof Term.Letter(String character)
                ? anyOf("", Pattern.quote(character))
                : body;
        return new Term.Repeat(repeated, least, most, greedy);
    }

    private Term atom() {
        int start = at;
        int next = source.codePointAt(at);
        at += Character.charCount(next);
        return switch (next) {
            case '(' -> group();
            case '[' -> brackets(start);
            case '\\' -> escape(start);
            case '.' -> anyOf(flags, ".");
            case '^' -> new Term.Place(flags.contains("m") ? Anchor.LINE_START : Anchor.TEXT_START);
            case '$' -> new Term.Place(flags.contains("m") ? Anchor.LINE_END : Anchor.TEXT_END);
            case '*', '+', '?', '{' -> giveUp();
            default -> letter(next);
        };
    }

    private Term letter(int codePoint) {
        String character = Character.toString(codePoint);
        return flags.contains("i") || Character.getType(codePoint) == Character.SURROGATE
                ? anyOf(flags, Pattern.quote(character))
                : new Term.Letter(character);
    }

    private Term anyOf(String withFlags, String expression) {
        return new Term.AnyOf(sets.computeIfAbsent("(?" + withFlags + ":" + expression + ")", CharacterSet::new));
    }

    private Term group() {
        String outerFlags = flags;
        int number = 0;
        if (skip("?P<")) {
            skipPast(">");
            number = ++groups;
        } else if (skip("?")) {
            for (boolean on = true; !skip(":"); ) {
                if (skip(")")) {
                    return NOTHING;
                }
                String flag = String.valueOf(source.charAt(at++));
                if (!"ims-".contains(flag)) {
                    return giveUp();
                }
                on &= !flag.equals("-");
                flags = flags.replace(flag, "") + (on ? flag : "");
            }
        } else {
            number = ++groups;
        }
        Term body = choice();
        skip(")");
        flags = outerFlags;
        return number == 0 ? body : new Term.Group(number, body);
    }

    private Term brackets(int start) {
        skip("^");
        skip("]");
        while (!skip("]")) {
            if (at >= source.length() || (source.charAt(at) == '[' && !source.startsWith("[:", at))) {
                return giveUp();
            }
            if (skip("[:")) {
                skipPast(":]");
            } else {
                at += source.charAt(at) == '\\' ? 2 : 1;
            }
        }
        return anyOf(flags, source.substring(start, at));
    }

    private Term escape(int start) {
        char kind = source.charAt(at++);
        return switch (kind) {
            case 'A' -> new Term.Place(Anchor.TEXT_START);
            case 'z' -> new Term.Place(Anchor.TEXT_END);
            case 'b' -> new Term.Place(Anchor.WORD_EDGE);
            case 'B' -> new Term.Place(Anchor.NO_WORD_EDGE);
            case 'd', 'D', 's', 'S', 'w', 'W', 'a', 'f', 'n', 'r', 't' -> anyOf(flags, source.substring(start, at));
            case 'p', 'P', 'x' -> {
                if (skip("{")) {
                    skipPast("}");
                } else {
                    at += kind == 'x' ? 2 : 1;
                }
                yield anyOf(flags, source.substring(start, at));
            }
            default -> Character.isLetterOrDigit(kind) ? giveUp() : letter(kind);
        };
    }
}
