package dev.rowan.engine.function;

import static dev.rowan.engine.function.Calls.assertCall;
import static dev.rowan.engine.function.Calls.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Batch;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StringFunctionsTest {
    @Test
    void positionsCountUtf16UnitsButNeverSplitACharacter() {
        assertCall("strlen", "é😀").isEqualTo(3L);
        assertCall("substring", "日本語のテキスト", 1, 3).isEqualTo("本語の");
        assertCall("substring", "abc", 1, -1).isEqualTo("bc");
        assertCall("substring", "abc", 3, 1).isNull();
        assertCall("left", "😀b", 1).isEqualTo("😀");
        assertCall("right", "a😀b", 3).isEqualTo("😀b");
        assertCall("right", "ab", 5).isEqualTo("ab");
        assertCall("strpos", "😀über", "ber").isEqualTo(3L);
        assertCall("utf8_prefix", "aéé", 4).isEqualTo("aé");
        assertCall("lpad", "a", 2, "😀").isEqualTo("😀a");
        assertRefused("negative", "left", "abc", -1);
    }

    @Test
    void edgeCasesFollowDruid() {
        assertCall("concat", "a", null).isNull();
        assertCall("concat", 1, "-", 2.0).isEqualTo("1-2.0");
        assertCall("repeat", "a", 0).isNull();
        assertCall("lpad", "abc", 6, "xy").isEqualTo("xyxabc");
        assertCall("rpad", "abc", 2, "x").isEqualTo("ab");
        assertCall("rpad", "abc", 5, "").isEqualTo("abc");
        assertCall("trim", "Äab a", "Ä a").isEqualTo("b");
        assertCall("replace", "ab", "", "-").isEqualTo("-a-b-");
        assertCall("parse_long", "0x1f", 16).isEqualTo(31L);
        assertCall("parse_long", "1.5").isNull();
        assertCall("format", "%s|%05d|%.2f", null, -7, 0.125).isEqualTo("null|-0007|0.13");
        assertCall("upper", "i", "tr").isEqualTo("İ");
        assertCall("icontains_string", "Ärger über", "ÜBER").isEqualTo(1L);
        assertCall("contains_string", "100", "1%").isEqualTo(0L);
        assertCall("decode_base64_utf8", "w6k=").isEqualTo("é");
        assertCall("lookup", "b", Map.of("a", "x"), "other").isEqualTo("other");
    }

    @Test
    void caseChangesAgreeWithJavas() {
        Random random = new Random(8);
        List<String> texts = Stream.generate(() -> random.ints(random.nextInt(30), 0, random.nextBoolean() ? 128 : 300)
                        .mapToObj(Character::toString)
                        .collect(Collectors.joining()))
                .limit(1000)
                .toList();
        Batch batch = Calls.column(DataType.STRING, texts);
        Expr column = new Expr.Column(0, DataType.STRING);

        assertThat(Calls.evaluate(Calls.call("lower", column), batch))
                .isEqualTo(texts.stream().map(text -> text.toLowerCase(Locale.ROOT)).toList());
        assertThat(Calls.evaluate(Calls.call("upper", column), batch))
                .isEqualTo(texts.stream().map(text -> text.toUpperCase(Locale.ROOT)).toList());
    }

    @Test
    void resultsHaveALimitedLength() {
        assertRefused("longer than", "repeat", "ab", Long.MAX_VALUE);
        assertRefused("longer than", "lpad", "ab", 2_000_000_000, "x");
        assertRefused("longer than", "format", "%2000000000d", 1);
        assertRefused("longer than", "replace", "a".repeat(5000), "a", "b".repeat(5000));
        assertRefused("longer than", "regexp_replace", "a".repeat(5000), "a", "b".repeat(5000));
    }

    @Test
    void regularExpressionsTakeJavasSpellings() {
        List<String> texts =
                List.of("", "Привет", "日本", "ab 12", "AB", "a.b", "a-\t]", "é\r\n", "αβ", "x{y}");
        for (String regex : List.of(
                "^\\p{IsHan}", "\\p{IsCyrillic}+", "\\P{IsLatin}", "\\p{Alpha}\\p{Space}", "[^\\p{Punct}\\p{Lower}]+",
                "\\p{InGreek}", "\\p{IsAlphabetic}{2}", "(?<word>\\w+) \\d", "(?iu)É", "(?i:ab)", "[a-c[0-9]]+", "\\h",
                "\\Qa.b\\E", "\\u00e9\\R", "[]-]", "\\p{Lu}", "\\pL", "b\\Z", "\\{y\\}", "a\\.?b",
                "ab? 1+2", "a.*?b")) {
            for (String text : texts) {
                Optional<String> found = java.util.regex.Pattern.compile(regex).matcher(text).results()
                        .findFirst().map(MatchResult::group);
                assertCall("regexp_extract", text, regex).isEqualTo(found.orElse(null));
                assertCall("regexp_like", text, regex).isEqualTo(found.isPresent() ? 1L : 0L);
            }
        }
        assertCall("regexp_replace", "a1,b22", "(?<letter>[a-z])(\\d+)", "$20${letter}\\$").isEqualTo("10a$,220b$");
    }

    @Test
    void regularExpressionsThatNeedBacktrackingAreRefusedByName() {
        assertRefused("backreference", "regexp_like", "aa", "(a)\\1");
        assertRefused("lookaround", "regexp_like", "aa", "a(?!b)");
        assertRefused("possessive", "regexp_like", "aa", "a++");
        assertRefused("too large", "regexp_like", "aa", "((a{1000}){1000}){1000}");
        assertRefused("no group [2]", "regexp_extract", "aa", "(a)", 2);
        assertCall("regexp_like", "a".repeat(5000), "(a+)+b").isEqualTo(0L);
    }

    @Test
    void longRegularExpressionsDoNotOverflowTheStack() {
        String words = IntStream.range(0, 3000).mapToObj(i -> i + "w").collect(Collectors.joining("|", "^(", ")$"));

        assertCall("regexp_like", "2999w", words).isEqualTo(1L);
        assertCall("regexp_like", "a", "a?".repeat(3500)).isEqualTo(1L);
        assertRefused("too large", "regexp_like", "a", "(a?)".repeat(20_000));
    }

    @Test
    void sortKeysOrderAsDruidsComparatorsDo() {
        assertOrder("alphanumeric", "", "1", "01", "2", "10", "a", "A2", "a10", "a10b", "ab", "B");
        assertOrder("numeric", "", "abc", "-1e3", "-10", "-2.55", "-2.5", "-0.01", "0", "0.01", "2.5", "2.55", "1e30");
        assertOrder("strlen", "", "z", "aa", "ab", "aaaaaaaaaa");
        assertOrder("version", "1.0-alpha", "1.0-b2", "1.0-rc1", "1.0-SNAPSHOT", "1.0",
                "1.0-sp", "1.0-1", "1.0.1", "1.2", "1.10");
        assertThat(Calls.call("sort_key", "2.50", "numeric")).isEqualTo(Calls.call("sort_key", "25e-1", "numeric"));
        assertThat(Calls.call("sort_key", "1.0.0", "version")).isEqualTo(Calls.call("sort_key", "1-final", "version"));
    }

    private static void assertOrder(String ordering, String... ascending) {
        for (int i = 1; i < ascending.length; i++) {
            Expr earlier = Calls.call("sort_key", ascending[i - 1], ordering);
            Expr less = Calls.call("<", earlier, Calls.call("sort_key", ascending[i], ordering));
            assertThat(less).as("%s before %s", ascending[i - 1], ascending[i]).isEqualTo(Expr.Literal.TRUE);
        }
    }

    @Test
    void replacingInBytesAgreesWithJava() {
        Random random = new Random(3);
        for (int round = 0; round < 2000; round++) {
            String text = randomText(random, "abé€", 8);
            String part = randomText(random, "abé€", 3);
            String replacement = randomText(random, "aé-", 3);
            assertCall("replace", text, part, replacement).isEqualTo(text.replace(part, replacement));
        }
    }

    @Test
    void textIsCastToTheSameNumberFromItsBytesAsFromAString() {
        Random random = new Random(4);
        List<String> texts = Stream.generate(() -> random.nextBoolean()
                        ? randomText(random, "0019.-+e ", 6)
                        : randomText(random, "0123456789", 19) + randomText(random, ".0123456789", 9))
                .limit(20_000)
                .toList();
        for (DataType type : List.of(DataType.LONG, DataType.FLOAT, DataType.DOUBLE)) {
            Expr cast = Functions.cast(new Expr.Column(0, DataType.STRING), type);
            assertThat(Calls.evaluate(cast, Calls.column(DataType.STRING, texts)))
                    .isEqualTo(texts.stream().map(text -> Conversions.convert(text, type)).toList());
        }
    }

    private static String randomText(Random random, String letters, int longest) {
        return random.ints(random.nextInt(longest + 1), 0, letters.length())
                .mapToObj(at -> letters.substring(at, at + 1))
                .collect(Collectors.joining());
    }
}
