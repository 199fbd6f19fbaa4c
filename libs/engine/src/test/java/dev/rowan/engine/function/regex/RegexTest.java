package dev.rowan.engine.function.regex;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RegexTest {
    private static final List<String> ATOMS = List.of(
            "a", "a", "b", "b", "ab", "K", "é", "😀", "/", "\\.", ".", ".", "[ab]", "[^a]", "[^/é]", "[]a]", "\\w",
                    "\\W",
            "\\d", "\\s", "\\n", "\\x61", "\\p{L}", "\\pL", "[\\p{Upper}1]", "\\Qa.\\E", "\\R");
    private static final List<String> PLACES = List.of("^", "$", "\\b", "\\B", "\\A", "\\z");
    private static final List<String> GROUPS = List.of("(", "(", "(", "(?:", "(?:", "(?i:", "(?s-i:", "((?m)");
    private static final List<String> REPEATS =
            List.of("", "", "", "", "", "*", "+", "?", "*?", "+?", "??", "{2}", "{0,2}", "{1,}", "{1,3}?");
    private static final List<String> LETTERS =
            List.of("a", "a", "a", "b", "b", "A", "k", "é", "É", "😀", "/", ".", "1", " ", "\n", "]");

    private final Random random = new Random(7);

    private String pick(List<String> options) {
        return options.get(random.nextInt(options.size()));
    }

    private String pattern(int depth) {
        StringBuilder pattern = new StringBuilder();
        for (int terms = random.nextInt(4); terms >= 0; terms--) {
            int kind = random.nextInt(12);
            if (kind == 0) {
                pattern.append(pick(PLACES));
            } else if (kind == 1) {
                pattern.append('|');
            } else {
                pattern.append(kind < 5 && depth > 0 ? pick(GROUPS) + pattern(depth - 1) + ")" : pick(ATOMS));
                pattern.append(pick(REPEATS));
            }
        }
        return pattern.toString();
    }

    /** The bounds of every group of every match, in a text that has other bytes around it. */
    private static List<Integer> matches(Regex regex, String text) {
        byte[] bytes = ("a" + text + "b").getBytes(UTF_8);
        List<Integer> bounds = new ArrayList<>();
        for (regex.in(bytes, 1, bytes.length - 1); regex.find(); ) {
            for (int group = 0; group <= regex.pattern().groupCount(); group++) {
                boolean took = regex.start(group) >= 0;
                bounds.addAll(took ? List.of(regex.start(group) - 1, regex.end(group) - 1) : List.of(-1, -1));
            }
        }
        return bounds;
    }

    /**
     * RE2J finds groups in a second pass over a text that it cuts short, where {@code $} can hold wrongly. The second
     * pattern matches up to the end, and so has the whole text in view.
     */
    private static List<Integer> expected(Pattern pattern, Pattern toTheEnd, String text) {
        List<Integer> bounds = new ArrayList<>();
        Matcher matcher = toTheEnd.matcher(text);
        for (int next = 0; next <= text.length() && matcher.find(next); ) {
            for (int group = 1; group <= pattern.groupCount() + 1; group++) {
                for (int position : List.of(matcher.start(group), matcher.end(group))) {
                    bounds.add(position < 0 ? -1 : text.substring(0, position).getBytes(UTF_8).length);
                }
            }
            next = matcher.end(1);
            if (next == matcher.start(1)) {
                next += next < text.length() ? Character.charCount(text.codePointAt(next)) : 1;
            }
        }
        return bounds;
    }

    @Test
    void randomPatternsMatchAsTheyDoInRe2j() {
        int backtracked = 0;
        for (int round = 0; round < 1500; round++) {
            String source = pattern(2);
            Regex regex = new Regex(source);
            if (Program.of(regex.pattern()) == null) {
                continue;
            }
            backtracked++;
            Pattern toTheEnd = Pattern.compile("(" + regex.pattern().pattern() + ")(?s:.*)");
            for (int i = 0; i < 12; i++) {
                String text = Stream.generate(() -> pick(LETTERS)).limit(i).collect(Collectors.joining());
                assertThat(matches(regex, text))
                        .as("%s in %s", source, text)
                        .isEqualTo(expected(regex.pattern(), toTheEnd, text));
            }
        }
        assertThat(backtracked).isGreaterThan(1000);
    }

    @Test
    void bothMatchersGiveTheSamePositionsBeyondAscii() {
        for (String source : List.of("(é+)|(x)", "", "\\b", "é(?<rest>.)", "(?i)É\\B", "(?m)^.|.$")) {
            String text = "aéé😀 x\né😀";
            assertThat(matches(new Regex("(?:" + source + ")z{0}"), text))
                    .as(source)
                    .isNotEmpty()
                    .isEqualTo(matches(new Regex(source), text));
        }
    }

    @Test
    void patternsThatTrapOtherBacktrackersFinishOnTextsOfAnyLength() {
        for (String source : List.of("(a+)+b", "(a|aa)+b", "a*a*a*a*a*a*b", "(.*a){12}b", "(a*)*b")) {
            Regex regex = new Regex(source);
            for (int length : new int[] {40, 5000, 30_000}) {
                assertThat(matches(regex, "a".repeat(length))).as(source).isEmpty();
            }
            assertThat(matches(regex, "a".repeat(5000) + "b")).as(source).startsWith(0, 5001);
        }
    }

    @Test
    void oldSearchesAreForgottenHoweverManyThereAre() {
        Regex regex = new Regex("a+b");
        byte[] text = "aaab".getBytes(UTF_8);

        assertThat(IntStream.range(0, 140_000).allMatch(i -> regex.in(text, 0, i % 65_536 == 0 ? 4 : 1).find()
                == (i % 65_536 == 0))).isTrue();
    }

    @Test
    void rareSyntaxIsLeftToRe2j() {
        for (String source : List.of("a{,2}", "\\012", "a(?i)*", "(a?)+", "(a){0}")) {
            assertThat(Program.of(JavaRegex.compile(source))).as(source).isNull();
        }
    }
}
