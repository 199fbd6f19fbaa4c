package dev.rowan.service.monitor;

import dev.rowan.contracts.node.Role;
import dev.rowan.engine.error.RowanException;
import dev.rowan.service.Settings;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import jakarta.servlet.ServletRequest;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.web.servlet.HandlerMapping;

/** Times requests. A route is a mapping's pattern and never the path itself, so the labels are bounded. */
public final class RequestMeters {
    private static final String SUCCESS = "success";
    private static final Map<String, String> QUERY_ROUTES = Map.of(
            "/druid/v2", "native",
            "/druid/v2/sql", "sql",
            "/druid/v2/sql/avatica", "jdbc",
            "/druid/v2/sql/avatica-protobuf", "jdbc");
    private static final Duration[] BUCKETS = LongStream
            .of(1, 2, 5, 10, 20, 50, 100, 200, 500, 1_000, 2_000, 5_000, 10_000, 30_000, 60_000, 300_000)
            .mapToObj(Duration::ofMillis)
            .toArray(Duration[]::new);

    private final MeterRegistry registry;
    private final Map<Key, Timer> timers = new ConcurrentHashMap<>();

    private record Description(boolean isQuery, RowanException.@Nullable Category failure) {}

    private record Key(String route, String outcome) {}

    RequestMeters(Meters meters, Settings settings) {
        this.registry = meters.registry();
        if (settings.roles().contains(Role.QUERY)) {
            // A series that is born with its first failure would show no increase for it.
            for (String route : List.of("/druid/v2", "/druid/v2/sql")) {
                Stream.concat(Stream.of(SUCCESS), Arrays.stream(RowanException.Category.values()).map(this::nameOf))
                        .forEach(outcome -> timers.computeIfAbsent(new Key(route, outcome), this::register));
            }
        }
    }

    /** For a route that takes other calls besides queries, and that writes its own errors. */
    public static void describe(ServletRequest request, boolean isQuery, RowanException.@Nullable Category failure) {
        request.setAttribute(Description.class.getName(), new Description(isQuery, failure));
    }

    /** @param failure null if nothing was thrown, though the status may still tell of one */
    public void record(ServletRequest request, int status, RowanException.@Nullable Category failure, long nanos) {
        String route = Objects.toString(request.getAttribute(HandlerMapping.BEST_MATCHING_PATTERN_ATTRIBUTE), "none");
        if (request.getAttribute(Description.class.getName()) instanceof Description told) {
            record(told.isQuery() ? route : "jdbc", status, failure != null ? failure : told.failure(), nanos);
        } else {
            record(route, status, failure, nanos);
        }
    }

    private void record(String route, int status, RowanException.@Nullable Category failure, long nanos) {
        String outcome = failure != null ? nameOf(failure) : status < 400 ? SUCCESS : "refused";
        timers.computeIfAbsent(new Key(route, outcome), this::register).record(nanos, TimeUnit.NANOSECONDS);
    }

    private String nameOf(RowanException.Category failure) {
        return failure.name().toLowerCase(Locale.ROOT);
    }

    private Timer register(Key key) {
        String api = QUERY_ROUTES.get(key.route());
        Timer.Builder timer = api == null
                ? Timer.builder("request").description("Requests other than queries").tag("route", key.route())
                : Timer.builder("query").description("Queries, until their last byte").tag("api", api)
                        .serviceLevelObjectives(BUCKETS);
        return timer.tag("outcome", key.outcome()).register(registry);
    }
}
