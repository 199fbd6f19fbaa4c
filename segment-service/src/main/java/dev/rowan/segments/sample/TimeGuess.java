package dev.rowan.segments.sample;

import dev.rowan.connectors.read.Problems;
import dev.rowan.connectors.read.TimestampFormat;
import dev.rowan.contracts.spec.DataSchema;
import dev.rowan.contracts.spec.SamplerSpec;
import dev.rowan.engine.time.Instants;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds the column that holds each row's time, and how that is written. */
final class TimeGuess {
    /** How many values suggest formats. All of them then judge those. */
    private static final int SUGGESTING_VALUES = 20;
    private static final long YEAR_1000 = Instants.parse("1000-01-01");
    private static final List<String> USUAL_NAMES = List.of("__time", "timestamp", "@timestamp", "time", "ts");
    private static final Pattern TIME_WORD = Pattern.compile(
            "(?i:(^|[^a-z])(ts|epoch|created|updated|(date|event)?time|timestamp|date|day)([^a-z]|$)|_at$)"
                    + "|[a-z](At|Time|Timestamp|Date)$");

    private final RawSample sample;
    private final SamplerSpec.Hints hints;
    private final Doubts doubts;

    TimeGuess(RawSample sample, SamplerSpec.Hints hints, Doubts doubts) {
        this.sample = sample;
        this.hints = hints;
        this.doubts = doubts;
    }

    /** A column, and the formats that read most of its values. */
    private record Candidate(String column, List<String> formats) {}

    /** Empty where the rows have no time. */
    Optional<DataSchema.Timestamp> choose() {
        if (hints.noTime()) {
            return Optional.empty();
        }
        String named = hints.timeColumn();
        Optional<Candidate> chosen = named == null ? findColumn() : Optional.of(candidate(named, true));
        return chosen.map(time -> new DataSchema.Timestamp(time.column(), format(time), null));
    }

    private Optional<Candidate> findColumn() {
        List<Candidate> found = sample.names().stream()
                .map(name -> candidate(name, TIME_WORD.matcher(name).find()))
                .filter(candidate -> !candidate.formats().isEmpty())
                .toList();
        if (found.isEmpty()) {
            doubts.ask("No column seems to hold a time. Name the one that does", "timeColumn", sample.names());
            doubts.ask("Or load every row at 1970-01-01", "noTime", List.of());
            return Optional.empty();
        }
        Optional<Candidate> usual = USUAL_NAMES.stream()
                .flatMap(name -> found.stream().filter(candidate -> candidate.column().equalsIgnoreCase(name)))
                .findFirst();
        List<String> names = found.stream().map(Candidate::column).toList();
        if (found.size() > 1 && usual.isEmpty()) {
            doubts.ask("Several columns hold times. Choose the one that the table is ordered by", "timeColumn", names);
        } else if (found.size() > 1) {
            String column = usual.orElseThrow().column();
            doubts.note("Several columns hold times, and [" + column + "] is chosen for its name", "timeColumn",
                    names.stream().filter(name -> !name.equals(column)).toList());
        }
        return Optional.of(usual.orElse(found.getFirst()));
    }

    private List<String> texts(String column) {
        return sample.values(column).stream().map(value -> value.toString().strip()).toList();
    }

    /** Most values must fit, not all, so that a bad one is later reported with its line. */
    private Candidate candidate(String column, boolean mayBeNumber) {
        if (sample.isDeclaredTime(column)) {
            return new Candidate(column, List.of("millis"));
        }
        List<String> texts = texts(column);
        Set<String> suggested = new LinkedHashSet<>();
        for (String text : texts.subList(0, Math.min(texts.size(), SUGGESTING_VALUES))) {
            suggested.addAll(TimePatterns.ofText(text));
            suggested.addAll(mayBeNumber ? TimePatterns.ofNumber(text) : List.of());
        }
        Set<String> distinct = suggested.isEmpty() ? Set.of() : Set.copyOf(texts);
        List<String> best = new ArrayList<>();
        long bestCount = Math.ceilDiv(distinct.size(), 2);
        for (String format : suggested) {
            TimestampFormat reader = reader(column, format);
            long count = distinct.stream().filter(text -> reader.parse(text, false) >= YEAR_1000).count();
            if (count > bestCount) {
                best.clear();
                bestCount = count;
            }
            if (count == bestCount) {
                best.add(format);
            }
        }
        return new Candidate(column, best.contains("iso") ? List.of("iso") : best);
    }

    private String format(Candidate time) {
        if (hints.timeFormat() != null) {
            return hints.timeFormat();
        }
        List<String> texts = texts(time.column());
        String about = "The time [%s] in column [%s] "
                .formatted(Problems.shown(texts.isEmpty() ? "" : texts.getFirst()), time.column());
        if (time.formats().isEmpty()) {
            doubts.ask(about + "is in no known format. Give a Joda-Time pattern or a unit", "timeFormat",
                    List.of("yyyy-MM-dd HH:mm", "posix", "millis"));
            return "auto";
        }
        String format = time.formats().getFirst();
        TimestampFormat reader = reader(time.column(), format);
        if (time.formats().size() > 1) {
            doubts.ask(about + "can be read in more than one way", "timeFormat", time.formats());
        } else if (!sample.isDeclaredTime(time.column())) {
            checkReading(texts, reader, format, about);
        }
        return format;
    }

    /** A pattern reads 24 as that very year, and a count of milliseconds as seconds, without complaint. */
    private void checkReading(List<String> texts, TimestampFormat reader, String format, String about) {
        for (String text : new LinkedHashSet<>(texts)) {
            long time = reader.parse(text, false);
            boolean otherUnit = reader.readsNumbers() && TimePatterns.ofNumber(text).stream()
                    .anyMatch(unit -> !unit.equals(format) && !unit.startsWith("y"));
            if (time != TimestampFormat.UNREADABLE && (otherUnit || (time < YEAR_1000 && !reader.readsIso()))) {
                doubts.ask("The time [%s] in column [%s] is written unlike the others, and would be read as %s"
                        .formatted(Problems.shown(text), reader.column(), Instants.format(time)),
                        "timeFormat", List.of(format));
                return;
            }
        }
        long first = reader.parse(texts.getFirst(), false);
        boolean shortYear = format.contains("yy") && !format.contains("yyyy");
        if ((reader.readsNumbers() || shortYear) && first != TimestampFormat.UNREADABLE) {
            doubts.note(about + "is read as " + Instants.format(first), "timeFormat", List.of(format));
        }
    }

    static TimestampFormat reader(String column, String format) {
        return new TimestampFormat(new DataSchema.Timestamp(column, format, null));
    }
}
