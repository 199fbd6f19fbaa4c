package dev.rowan.engine.function.time;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.FunctionRegistry;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.function.Parameter;
import dev.rowan.engine.time.Granularity;
import dev.rowan.engine.time.Instants;
import dev.rowan.engine.time.Zones;
import dev.rowan.engine.type.DataType;
import java.util.Optional;
import org.joda.time.DateTimeZone;
import org.joda.time.chrono.ISOChronology;
import org.joda.time.format.DateTimeFormatter;
import org.jspecify.annotations.Nullable;

/** The functions on timestamps, which are epoch milliseconds. */
public final class TimeFunctions {
    static final Parameter<DateTimeZone> ZONE = Parameter.TEXT.map(Zones::parse).nullable("UTC");
    /** Empty for ISO-8601. */
    static final Parameter<Optional<DateTimeFormatter>> PATTERN = Parameter.TEXT
            .map(pattern -> Optional.of(pattern).filter(text -> !text.isEmpty()).map(Instants::pattern))
            .nullable("");

    static final Parameter<Long> TIME = Parameter.WHOLE.map(Instants::checked);

    private TimeFunctions() {}

    public static void register(FunctionRegistry registry) {
        TimeBuckets.register(registry);
        registry.add("timestamp_extract", new TimeExtract());
        registry.add("timestamp_format", new TimeFormat());
        registry.strict("timestamp_parse", DataType.LONG, Parameter.TEXT, PATTERN, ZONE, TimeFunctions::tryParse);
        registry.strict("timestamp", DataType.LONG, Parameter.TEXT, PATTERN, TimeFunctions::parse);
        registry.rewrite("unix_timestamp",
                arguments -> Functions.call("/", Functions.call("timestamp", arguments.all()), Expr.of(1000L)));
        registry.add("timestamp_shift", new TimeShift());
        registry.strict("subtract_months", DataType.LONG, TIME, TIME, ZONE,
                (end, start, zone) -> ISOChronology.getInstance(zone).months().getDifferenceAsLong(end, start));
    }

    private static @Nullable Long tryParse(String text, Optional<DateTimeFormatter> pattern, DateTimeZone zone) {
        return pattern.isEmpty()
                ? Instants.tryParse(text, zone)
                : Instants.tryParse(text, pattern.get().withZone(zone));
    }

    private static long parse(String text, Optional<DateTimeFormatter> pattern) {
        Long time = tryParse(text, pattern, DateTimeZone.UTC);
        if (time == null) {
            throw RowanException.invalid("Invalid timestamp [%s]; timestamp_parse gives null instead", text);
        }
        return time;
    }

    /** Null unless the call extracts a part of a time: then the buckets in which that part does not change. */
    public static @Nullable Granularity steadyUnitOf(Expr.Call call) {
        return call.function().equals("timestamp_extract")
                        && call.arguments().get(1) instanceof Expr.Literal(String part, DataType _)
                        && call.arguments().get(2) instanceof Expr.Literal zone
                ? Granularity.period(TimePart.parse(part).steadyPeriod(), null, ZONE.read(zone))
                : null;
    }
}
