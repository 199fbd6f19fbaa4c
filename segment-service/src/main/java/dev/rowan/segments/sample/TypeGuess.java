package dev.rowan.segments.sample;

import dev.rowan.connectors.read.InputValues;
import dev.rowan.connectors.read.Problems;
import dev.rowan.contracts.spec.SamplerSpec;
import java.text.Normalizer;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Chooses a type for each column of delimited text, in which every value is a string. */
final class TypeGuess {
    /** Postal codes, account numbers and telephone numbers. */
    private static final Pattern CODE = Pattern.compile("0\\d+|\\+\\d{7,}");
    private static final Pattern WHOLE = Pattern.compile("[-+]?\\d+");
    private static final int EXACT_DIGITS = 15;

    private final SamplerSpec.Hints hints;
    private final Doubts doubts;
    private final Map<String, List<String>> texts = new LinkedHashMap<>();
    private final Set<String> padded = new HashSet<>();
    /** The styles that some column can only be read in. */
    private final Set<NumberStyle> proven = EnumSet.noneOf(NumberStyle.class);

    /** @param expression what makes the text readable as that type, if it is not so already */
    record Choice(String type, @Nullable String expression) {}

    TypeGuess(RawSample sample, List<String> columns, SamplerSpec.Hints hints, Doubts doubts) {
        this.hints = hints;
        this.doubts = doubts;
        for (String column : columns) {
            List<String> values = sample.values(column).stream()
                    .map(value -> value.toString().strip())
                    .distinct()
                    .filter(text -> !hints.nulls().contains(text))
                    .toList();
            texts.put(column, values);
            if (!values.isEmpty() && sample.values(column).stream().allMatch(raw -> raw.toString().startsWith(" "))) {
                padded.add(column);
            }
            List<NumberStyle> styles = stylesOf(values);
            if (styles.size() == 1) {
                proven.addAll(styles);
            }
        }
    }

    /** @param given the type that the column must have, if that is settled */
    Choice choose(String column, @Nullable String given) {
        List<String> values = Objects.requireNonNull(texts.get(column));
        String input = withoutNulls(quoted(column, '"'));
        String unchanged = hints.nulls().isEmpty() ? null : input;
        if (given != null && !List.of("long", "float", "double").contains(given)) {
            return new Choice(given, unchanged);
        }
        List<NumberStyle> styles = stylesOf(values);
        if (styles.isEmpty() || values.isEmpty()) {
            if (given == null) {
                explainText(column, values);
            }
            // A column without values must not turn the table's numbers into text.
            return given != null || values.isEmpty()
                    ? new Choice(Objects.requireNonNullElse(given, "auto"), unchanged)
                    : text(column, input, unchanged);
        }
        NumberStyle style = chooseStyle(column, values, styles);
        List<String> plain = values.stream().map(value -> Objects.requireNonNull(style.plain(value))).toList();
        String type = given == null ? numericType(column, plain, doubts) : given;
        if (given != null && !hints.types().containsKey(column)) {
            damaged(plain, given.equals("long")).ifPresent(number -> doubts.ask(
                    "The table's column [%s] holds numbers, and a number would lose part of [%s]"
                            .formatted(column, Problems.shown(number)),
                    "types", List.of(column + "=string", column + "=" + given)));
        }
        if (type.equals("string")) {
            return text(column, input, unchanged);
        }
        boolean needsWork = style == NumberStyle.COMMA || !plain.equals(values);
        return new Choice(type, needsWork ? style.plainExpression(input) : unchanged);
    }

    private Choice text(String column, String input, @Nullable String unchanged) {
        if (!padded.contains(column)) {
            return new Choice("string", unchanged);
        }
        doubts.note("The space before each value of column [" + column + "] is dropped", "types",
                List.of(column + "=string"));
        return new Choice("string", "ltrim(" + input + ")");
    }

    private List<NumberStyle> stylesOf(List<String> values) {
        return Arrays.stream(NumberStyle.values())
                .filter(style -> hints.decimal() == null || style.decimal.equals(hints.decimal()))
                .filter(style -> values.stream().allMatch(value -> style.plain(value) != null))
                .toList();
    }

    private NumberStyle chooseStyle(String column, List<String> values, List<NumberStyle> styles) {
        if (styles.size() == 1) {
            return styles.getFirst();
        }
        Optional<String> twofold = values.stream()
                .filter(value -> !Objects.equals(NumberStyle.POINT.plain(value), NumberStyle.COMMA.plain(value)))
                .findFirst();
        NumberStyle likely = proven.size() == 1 ? proven.iterator().next() : NumberStyle.POINT;
        twofold.ifPresent(value -> {
            String about = "The value [%s] in column [%s] ".formatted(Problems.shown(value), column);
            if (proven.size() == 1) {
                doubts.note(about + "is read as " + likely.plain(value) + ", by the decimal mark of other columns",
                        "decimal", List.of(likely.decimal));
            } else {
                doubts.ask(about + "is %s or %s, by which mark comes before a fraction"
                        .formatted(NumberStyle.POINT.plain(value), NumberStyle.COMMA.plain(value)),
                        "decimal", List.of(".", ","));
            }
        });
        return likely;
    }

    static boolean isNumberOrNull(String text, SamplerSpec.Hints hints) {
        return hints.nulls().contains(text)
                || Arrays.stream(NumberStyle.values()).anyMatch(style -> style.plain(text) != null);
    }

    static String numericType(String column, List<String> numbers, Doubts doubts) {
        boolean whole = numbers.stream().allMatch(WHOLE.asMatchPredicate());
        Optional<String> damaged = damaged(numbers, whole);
        damaged.ifPresent(number -> doubts.note(
                "Column [%s] is kept as text, because a number would lose part of [%s]"
                        .formatted(column, Problems.shown(number)),
                "types", List.of(column + (whole && fitsLong(number) ? "=long" : "=double"))));
        return damaged.isPresent() ? "string" : whole ? "long" : "double";
    }

    /** The first that would not come back from a long, or else from a double. */
    private static Optional<String> damaged(List<String> numbers, boolean asLong) {
        return numbers.stream()
                .filter(number -> CODE.matcher(number).matches() || (WHOLE.matcher(number).matches()
                        && (asLong ? !fitsLong(number) : number.length() > EXACT_DIGITS)))
                .findFirst();
    }

    private static boolean fitsLong(String number) {
        return InputValues.parseNumber(number) instanceof Long;
    }

    /** Whoever has mostly numbers in a column will expect to add them up. */
    private void explainText(String column, List<String> values) {
        Predicate<String> isNumber = value -> !stylesOf(List.of(value)).isEmpty();
        List<String> probed = values.subList(0, Math.min(values.size(), 100));
        if (values.isEmpty()) {
            return;
        }
        if (2 * probed.stream().map(TypeGuess::withoutSigns).filter(isNumber).count() < probed.size()) {
            return;
        }
        String about = "Column [" + column + "] is kept as text, because ";
        List<String> others = values.stream().filter(isNumber.negate()).limit(3).toList();
        List<String> asText = List.of(column + "=string");
        if (others.isEmpty()) {
            doubts.note(about + "its numbers have different decimal marks", "types", asText);
        } else if (isNumber.test(withoutSigns(others.getFirst()))) {
            doubts.note(
                    about + "[" + Problems.shown(others.getFirst()) + "] is not written like -1234.5", "types", asText);
        } else {
            doubts.note(
                    about + "[" + Problems.shown(others.getFirst()) + "] is not a number. Does it stand for no value?",
                    "nulls", others);
        }
    }

    private static String withoutSigns(String value) {
        return Normalizer.normalize(value, Normalizer.Form.NFKC).replaceAll("[\\p{Sc}%()\u2212]|-$", "").strip();
    }

    private String withoutNulls(String field) {
        String tests = hints.nulls().stream()
                .map(text -> "trim(" + field + ") == " + quoted(text, '\''))
                .collect(Collectors.joining(" || "));
        return tests.isEmpty() ? field : "if(" + tests + ", null, " + field + ")";
    }

    /** A name or a string in Druid's expression language. */
    static String quoted(String text, char quote) {
        return quote + text.replace("\\", "\\\\").replace(String.valueOf(quote), "\\" + quote) + quote;
    }
}
