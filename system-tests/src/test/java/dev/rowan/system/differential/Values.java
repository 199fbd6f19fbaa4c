package dev.rowan.system.differential;

import dev.rowan.engine.type.JsonValues;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Draws values, for tables and literals alike, from ranges so small that they often meet. */
record Values(Dice dice) {
    private static final List<String> WORDS = List.of(
            "", "a", "A", "ab", "abc", "b", "ba", " b ", "a_c", "a%", "10", "9", "-3", "é", "Öl", "日本", "it's",
            "zebra");

    /** Around changes of the clocks, a leap day and a new year. */
    private static final List<Instant> MOMENTS = Stream.of(
                    "2023-11-05T09:00:00Z",
                    "2024-01-01T00:00:00Z",
                    "2024-02-29T12:00:00Z",
                    "2024-03-10T10:00:00Z",
                    "2024-03-31T01:00:00Z",
                    "2024-10-27T01:00:00Z")
            .map(Instant::parse)
            .toList();

    long whole() {
        return dice.oneIn(5) ? dice.between(-300, 300) : dice.between(-2, 6);
    }

    double real() {
        return whole() / 4.0;
    }

    String text() {
        return dice.oneIn(6) ? dice.pick(WORDS) + dice.below(200) : dice.pick(WORDS);
    }

    long time() {
        long offset = dice.oneIn(2)
                ? Duration.ofMinutes(30).toMillis() * dice.between(-6, 6)
                : dice.between(-200_000_000, 200_000_000);
        return dice.pick(MOMENTS).toEpochMilli() + offset;
    }

    Object of(Kind kind) {
        return switch (kind) {
            case WHOLE -> whole();
            case REAL -> real();
            case TEXT -> text();
            case TIME -> time();
            case WHOLES -> dice.several(0, 3, this::whole);
            case TAGS -> dice.several(1, 3, this::text);
            case JSON ->
                dice.oneIn(4)
                        ? Map.of("s", text())
                        : new TreeMap<>(Map.of("n", whole(), "o", Map.of("s", text()), "s", text()));
        };
    }

    Sql literal(Kind kind) {
        return switch (kind) {
            case WHOLE -> Sql.each("(%s)", "(%s)::BIGINT", whole());
            case REAL -> Sql.each("CAST(%s AS DOUBLE)", "(%s)::DOUBLE", real());
            case TEXT, TAGS -> Sql.of(quote(text()));
            case TIME ->
                dice.oneIn(2)
                        ? Sql.each("MILLIS_TO_TIMESTAMP(%s)", "make_timestamptz(%s000)", time())
                        : Sql.each(
                                "TIMESTAMP '%s 00:00:00'",
                                "TIMESTAMPTZ '%s 00:00:00'",
                                LocalDate.ofInstant(Instant.ofEpochMilli(time()), ZoneOffset.UTC));
            case WHOLES -> Sql.each("ARRAY[%s, %s]", "[%s, %s]::BIGINT[]", whole(), whole());
            case JSON -> Sql.each("PARSE_JSON(%s)", "%s", quote(JsonValues.write(of(kind))));
        };
    }

    static String quote(String text) {
        return "'" + text.replace("'", "''") + "'";
    }
}
