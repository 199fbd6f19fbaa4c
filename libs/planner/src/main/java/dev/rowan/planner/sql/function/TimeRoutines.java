package dev.rowan.planner.sql.function;

import static dev.rowan.engine.function.Functions.call;
import static dev.rowan.planner.sql.function.Returns.BOOLEAN;
import static dev.rowan.planner.sql.function.Returns.LONG;
import static dev.rowan.planner.sql.function.Returns.NUMBER;
import static dev.rowan.planner.sql.function.Returns.TEXT;
import static dev.rowan.planner.sql.function.Returns.TIME;

import com.google.common.base.Enums;
import com.google.common.math.LongMath;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.time.Intervals;
import dev.rowan.engine.type.DataType;
import dev.rowan.planner.sql.type.SqlType;
import java.util.Locale;

/** Druid SQL's functions of time. Those that are given no zone use the query's. */
public final class TimeRoutines {
    private static final Expr NO_ORIGIN = Expr.nullOf(DataType.LONG);
    private static final Expr NO_PATTERN = Expr.nullOf(DataType.STRING);
    private static final Expr ISO_PATTERN = Expr.of("yyyy-MM-dd'T'HH:mm:ss.SSSZZ");

    /** A unit is a fixed number of milliseconds, or else of months. */
    private enum Unit {
        MICROSECOND("PT0.001S", 0, 0),
        MILLISECOND("PT0.001S", 1, 0),
        SECOND("PT1S", 1_000, 0),
        MINUTE("PT1M", 60_000, 0),
        HOUR("PT1H", 3_600_000, 0),
        DAY("P1D", 86_400_000, 0),
        WEEK("P1W", 604_800_000, 0),
        MONTH("P1M", 0, 1),
        QUARTER("P3M", 0, 3),
        YEAR("P1Y", 0, 12),
        DECADE("P10Y", 0, 120),
        CENTURY("P100Y", 0, 1_200),
        MILLENNIUM("P1000Y", 0, 12_000);

        static final Expr MICROSECONDS_PER_MILLISECOND = Expr.of(1_000);

        final String period;
        final long millis;
        final long months;

        Unit(String period, long millis, long months) {
            this.period = period;
            this.millis = millis;
            this.months = months;
        }

        static Unit named(String name) {
            String bare = name.toUpperCase(Locale.ROOT).replace("SQL_TSI_", "");
            return Enums.getIfPresent(Unit.class, bare.endsWith("S") ? bare.substring(0, bare.length() - 1) : bare)
                    .toJavaUtil()
                    .orElseThrow(() -> RowanException.invalid("Unknown unit of time [%s]", name));
        }
    }

    private TimeRoutines() {}

    static void addTo(ScalarRoutines table) {
        table.add("CURRENT_TIMESTAMP|LOCALTIMESTAMP([integer])", TIME, TimeRoutines::now);
        table.add("CURRENT_DATE()", _ -> SqlType.DATE, a -> startOfDay(now(a), a.session()));
        table.add("DATE_TRUNC(text, time)", TIME, a -> toUnit("timestamp_floor", a.get(1), a.text(0), a.session()));
        table.add("FLOOR|CEIL|CEILING(any, [text])", types -> types.size() > 1 ? SqlType.TIMESTAMP : NUMBER.of(types),
                TimeRoutines::floorOrCeil);
        table.add("TIME_FLOOR(time, text, [time], [text])", TIME,
                a -> call("timestamp_floor", a.get(0), a.get(1), a.getOr(2, NO_ORIGIN), a.zone(3)));
        table.add("TIME_CEIL(time, text, [time], [text])", TIME,
                a -> call("timestamp_ceil", a.get(0), a.get(1), a.getOr(2, NO_ORIGIN), a.zone(3)));
        table.add("TIME_SHIFT(time, text, integer, [text])", TIME,
                a -> call("timestamp_shift", a.get(0), a.get(1), a.get(2), a.zone(3)));
        table.add("TIME_EXTRACT(time, text, [text])", LONG,
                a -> call("timestamp_extract", a.get(0), a.get(1), a.zone(2)));
        table.add("TIME_PARSE(text, [text], [text])", TIME,
                a -> call("timestamp_parse", a.get(0), a.getOr(1, NO_PATTERN), a.zone(2)));
        table.add("TIME_FORMAT(time, [text], [text])", TEXT,
                a -> call("timestamp_format", a.get(0), a.getOr(1, ISO_PATTERN), a.zone(2)));
        table.add("TIME_IN_INTERVAL(time, text)", BOOLEAN, TimeRoutines::inInterval);
        table.add("MILLIS_TO_TIMESTAMP(integer)", TIME, a -> Functions.cast(a.get(0), DataType.LONG));
        table.add("TIMESTAMP_TO_MILLIS(time)", LONG, a -> a.get(0));
        table.add("TIMESTAMPADD(text, integer, time)", TIME, TimeRoutines::add);
        table.add("TIMESTAMPDIFF(text, time, time)", LONG, TimeRoutines::difference);
    }

    public static Expr addMonths(Expr time, Expr months, Session session) {
        return call("timestamp_shift", time, Expr.of(Unit.MONTH.period), months, session.zoneName());
    }

    static Expr startOfDay(Expr time, Session session) {
        return toUnit("timestamp_floor", time, Unit.DAY.name(), session);
    }

    private static Expr toUnit(String function, Expr time, String unit, Session session) {
        return call(function, time, Expr.of(Unit.named(unit).period), NO_ORIGIN, session.zoneName());
    }

    private static Expr now(Invocation a) {
        long now = a.session().now();
        if (now == Session.NO_CLOCK) {
            throw RowanException.invalid("A rollup cannot be kept up to date with the current time, which %s reads. "
                    + "Leave that to the queries that read it", a.name());
        }
        if (a.size() == 0) {
            return Expr.of(now);
        }
        if (!(a.get(0) instanceof Expr.Literal(Long digits, DataType _)) || digits < 0 || digits > 3) {
            throw RowanException.invalid("The precision of %s must be a literal from 0 to 3", a.name());
        }
        return Expr.of(now - Math.floorMod(now, LongMath.pow(10, 3 - digits.intValue())));
    }

    private static Expr floorOrCeil(Invocation a) {
        String function = a.name().equals("FLOOR") ? "floor" : "ceil";
        SqlSignature.Kind kind = a.size() > 1 ? SqlSignature.Kind.TIME : SqlSignature.Kind.NUMBER;
        Expr value = Casts.implicit(a.operands().getFirst(), kind, a.session()).value();
        if (a.size() > 1) {
            return toUnit("timestamp_" + function, value, a.text(1), a.session());
        }
        return value.type().equals(DataType.LONG) ? value : call(function, value);
    }

    private static Expr inInterval(Invocation a) {
        Interval interval = Intervals.parse(a.text(1), a.session().zone());
        Expr time = a.get(0);
        return call("&&", call(">=", time, Expr.of(interval.start())), call("<", time, Expr.of(interval.end())));
    }

    private static Expr add(Invocation a) {
        Unit unit = Unit.named(a.text(0));
        Expr count = Functions.cast(a.get(1), DataType.LONG);
        if (unit.months > 0) {
            return addMonths(a.get(2), call("*", count, Expr.of(unit.months)), a.session());
        }
        return call("+", a.get(2), unit == Unit.MICROSECOND
                ? call("/", count, Unit.MICROSECONDS_PER_MILLISECOND)
                : call("*", count, Expr.of(unit.millis)));
    }

    private static Expr difference(Invocation a) {
        Unit unit = Unit.named(a.text(0));
        if (unit.months > 0) {
            return call("/", call("subtract_months", a.get(2), a.get(1), a.session().zoneName()), Expr.of(unit.months));
        }
        Expr millis = call("-", a.get(2), a.get(1));
        return unit == Unit.MICROSECOND
                ? call("*", millis, Unit.MICROSECONDS_PER_MILLISECOND)
                : call("/", millis, Expr.of(unit.millis));
    }
}
