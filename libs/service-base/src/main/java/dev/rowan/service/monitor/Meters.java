package dev.rowan.service.monitor;

import dev.rowan.service.Chore;
import dev.rowan.service.Settings;
import io.micrometer.core.instrument.Clock;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.jvm.JvmGcMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.system.DiskSpaceMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import io.micrometer.core.instrument.config.MeterFilter;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** A process's meters, and where they go: to Prometheus when it asks, and to Graphite if the operator named one. */
public final class Meters implements AutoCloseable {
    /** The label by which a meter is split by table. */
    public static final String TABLE = "table";

    private static final String PREFIX = "rowan.";
    private static final int MAX_TABLES = 200;
    /** No table can have this name. */
    private static final String OTHER_TABLES = "/other";

    private final PrometheusMeterRegistry prometheus = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final CompositeMeterRegistry registry = new CompositeMeterRegistry(Clock.SYSTEM, List.of(prometheus));
    private final Set<String> labelledTables = new HashSet<>();
    private final List<Runnable> refreshers = new CopyOnWriteArrayList<>();
    private final JvmGcMetrics collections = new JvmGcMetrics();
    private @Nullable Chore refreshing;

    public Meters(Settings settings) {
        registry.config().commonTags("role", settings.serviceName()).meterFilter(new MeterFilter() {
            @Override
            public Meter.Id map(Meter.Id id) {
                return id.withName(PREFIX + id.getName());
            }
        });
        if (settings.text(Graphite.ADDRESS).isPresent()) {
            registry.add(Graphite.registry(settings));
            Duration halfPeriod = Duration.ofSeconds(Graphite.periodSeconds(settings)).dividedBy(2);
            refreshing = new Chore("meters", halfPeriod, this::refreshAll);
        }
        collections.bindTo(registry);
        new JvmMemoryMetrics().bindTo(registry);
        new ProcessorMetrics().bindTo(registry);
        new UptimeMetrics().bindTo(registry);
        new DiskSpaceMetrics(settings.home().toFile()).bindTo(registry);
    }

    /** Every name gets the prefix {@code rowan}. */
    public MeterRegistry registry() {
        return registry;
    }

    /** The value of the label {@link #TABLE}. Tables past a limit share one, so that the series stay bounded. */
    public String label(String table) {
        synchronized (labelledTables) {
            if (labelledTables.size() < MAX_TABLES) {
                labelledTables.add(table);
            }
            return labelledTables.contains(table) ? table : OTHER_TABLES;
        }
    }

    /** For gauges that come and go, or that share one costly look at the database. It runs before each reading. */
    public void refreshWith(Runnable refresher) {
        refreshers.add(refresher);
    }

    private synchronized void refreshAll() {
        for (Runnable refresher : refreshers) {
            try {
                refresher.run();
            } catch (RuntimeException e) {
                LoggerFactory.getLogger(Meters.class).warn("Some metrics are out of date: {}", e.toString());
            }
        }
    }

    /** In Prometheus's text format. */
    String scrape() {
        refreshAll();
        return prometheus.scrape();
    }

    @Override
    public void close() {
        if (refreshing != null) {
            refreshing.close();
        }
        collections.close();
        registry.close();
    }
}
