package dev.rowan.engine.function;

import static dev.rowan.engine.function.Calls.assertCall;
import static dev.rowan.engine.function.Calls.assertRefused;
import static dev.rowan.engine.function.Calls.call;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.engine.expr.Evaluator;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.testing.TestRows;
import dev.rowan.engine.time.Instants;
import dev.rowan.engine.time.Periods;
import dev.rowan.engine.type.DataType;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.zone.ZoneOffsetTransition;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import org.joda.time.DateTimeZone;
import org.junit.jupiter.api.Test;

class TimeFunctionsTest {
    private static final Expr TIME = new Expr.Column(0, DataType.LONG);

    private static long at(String text) {
        return Instants.parse(text);
    }

    @Test
    void runsOfTimesAgreeWithJavaTimeAcrossClockChanges() {
        Random random = new Random(4);
        for (String name : List.of("UTC", "-08:00", "America/Havana", "Australia/Lord_Howe", "America/St_Johns")) {
            ZoneId zone = ZoneId.of(name);
            Map<Expr, Function<ZonedDateTime, Object>> plain = Map.of(
                    call("timestamp_extract", TIME, "HOUR", name), time -> (long) time.getHour(),
                    call("timestamp_extract", TIME, "doy", name), time -> (long) time.getDayOfYear(),
                    call("timestamp_format", TIME, "yyyy-MM-dd HH Z", name),
                            DateTimeFormatter.ofPattern("yyyy-MM-dd HH Z")::format,
                    call("timestamp_floor", TIME, "P1D", null, name),
                            time -> time.toLocalDate().atStartOfDay(zone).toInstant().toEpochMilli());
            plain.forEach((expression, expected) -> {
                Evaluator evaluator = Functions.evaluator(expression);
                for (int round = 0; round < 150; round++) {
                    List<Long> times = timesNearAClockChange(zone, random);
                    assertThat(Calls.values(evaluator.evaluate(TestRows.asStored(Calls.column(DataType.LONG, times)))))
                            .as("%s at %s", expression, times)
                            .isEqualTo(times.stream()
                                    .map(time -> time == null ? null : Instant.ofEpochMilli(time).atZone(zone))
                                    .map(time -> time == null ? null : expected.apply(time))
                                    .toList());
                }
            });
        }
    }

    private static List<Long> timesNearAClockChange(ZoneId zone, Random random) {
        Instant start = Instant.ofEpochMilli(random.nextLong(at("2013"), at("2023")));
        ZoneOffsetTransition change = zone.getRules().nextTransition(start);
        long centre = (change == null ? start : change.getInstant()).toEpochMilli();
        long spread = 1L << random.nextInt(1, 29);
        List<Long> times =
                new ArrayList<>(random.longs(30, centre - spread, centre + spread).sorted().boxed().toList());
        if (random.nextInt(4) == 0) {
            times.add(null);
            Collections.shuffle(times, random);
        }
        return times;
    }

    @Test
    void ceilingLeavesABoundaryAlone() {
        assertCall("timestamp_ceil", at("2024-02"), "P1M").isEqualTo(at("2024-02"));
        assertCall("timestamp_ceil", at("2024-02") + 1, "P1M").isEqualTo(at("2024-03"));
    }

    @Test
    void thePeriodAndZoneMayComeFromColumns() {
        Expr text = new Expr.Column(0, DataType.STRING);
        long time = at("2024-05-17T20:00");

        assertThat(Calls.evaluate(call("timestamp_floor", time, text), Calls.column(DataType.STRING, List.of("P3M"))))
                .containsExactly(at("2024-04"));
        assertThat(Calls.evaluate(
                        call("timestamp_extract", time, "DAY", text),
                        Calls.column(DataType.STRING, Arrays.asList("Asia/Tokyo", null))))
                .containsExactly(18L, 17L);
    }

    @Test
    void shiftsFollowTheCalendar() {
        assertCall("timestamp_shift", at("2024-01-31"), "P1M", 1).isEqualTo(at("2024-02-29"));
        assertCall("timestamp_shift", at("2024-03-09T20:00"), "P1D", 1, "America/Los_Angeles")
                .isEqualTo(at("2024-03-10T19:00"));
        assertCall("timestamp_shift", 0, "P1DT1S", -2).isEqualTo(-172_802_000L);
        assertCall("subtract_months", at("2024-03-15"), at("2024-01-31"), "UTC").isEqualTo(1L);
        assertRefused("overflows", "timestamp_shift", 0, "P1Y", Integer.MAX_VALUE);
        assertRefused("out of range", "timestamp_floor", Long.MAX_VALUE, "P1D");
    }

    @Test
    void partsAreExtracted() {
        assertCall("timestamp_extract", at("2021-01-03"), "ISOYEAR").isEqualTo(2020L);
        assertCall("timestamp_extract", at("2021-01-03"), "DOW").isEqualTo(7L);
        assertCall("timestamp_extract", "2000-12-31", "CENTURY").isEqualTo(20L);
        assertCall("timestamp_extract", 1999, "EPOCH").isEqualTo(1L);
        assertRefused("Unknown time unit", "timestamp_extract", 0, "FORTNIGHT");
    }

    @Test
    void textIsReadAndWrittenWithJodaPatterns() {
        assertCall("timestamp_format", 0).isEqualTo("1970-01-01T00:00:00.000Z");
        assertCall("timestamp_format", 0, "yyyy-MM-dd'T'HH:mm:ss'Z").isEqualTo("1970-01-01T00:00:00Z");
        assertCall("timestamp_format", 0, "EEEE", null, "fr").isEqualTo("jeudi");
        assertCall("timestamp_parse", "31/01/2024 10", "dd/MM/yyyy HH", "Europe/Berlin").isEqualTo(at("2024-01-31T09"));
        assertCall("timestamp_parse", "2024-01-31 10:00:00", null, "+01:00").isEqualTo(at("2024-01-31T09"));
        assertCall("timestamp_parse", "2024-02-30").isNull();
        assertCall("unix_timestamp", "1970-01-02").isEqualTo(86_400L);
        assertRefused("Invalid timestamp [soon]", "timestamp", "soon");
    }

    @Test
    void closeTimesAreShiftedAsEachAloneIsAlsoAcrossChangesOfTheClock() {
        Random random = new Random(11);
        for (String zone : List.of("Europe/Paris", "America/St_Johns", "Australia/Lord_Howe")) {
            long change = DateTimeZone.forID(zone).nextTransition(Instants.parse("2009-01-01"));
            for (String period : List.of("P1D", "P1M")) {
                long start = Periods.add(change, Periods.parse(period), -random.nextInt(2), DateTimeZone.UTC);
                List<Long> times = random.longs(1000, start - 9_000_000, start + 9_000_000).sorted().boxed().toList();
                Expr shift = Calls.call("timestamp_shift", new Expr.Column(0, DataType.LONG), period, 1, zone);

                assertThat(Calls.evaluate(shift, Calls.column(DataType.LONG, times))).isEqualTo(times.stream()
                        .map(time -> Periods.add(time, Periods.parse(period), 1, DateTimeZone.forID(zone))).toList());
            }
        }
    }
}
