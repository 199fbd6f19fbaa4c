package dev.rowan.benchmarks.streams;

import dev.rowan.benchmarks.Target;
import dev.rowan.benchmarks.compare.DruidApi;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Times a Kafka supervisor of Rowan, and the same one of Druid. */
@Command(name = "streams", mixinStandardHelpOptions = true, showDefaultValues = true,
        description = "Time draining a Kafka backlog, and how soon events can be queried")
public final class Streams implements Callable<Integer> {
    private static final long POLL_MILLIS = 200;
    private static final long QUERY_PAUSE_MILLIS = 10;
    private static final int LARGE_BYTES = 10_000;
    private static final Duration PATIENCE = Duration.ofMinutes(10);

    private enum Part { DRAIN, ROLLUP, LATENCY, LARGE, SOAK }

    @Parameters(description = "${COMPLETION-CANDIDATES}")
    private List<Part> parts = List.of(Part.DRAIN, Part.ROLLUP, Part.LATENCY, Part.LARGE);

    @Option(names = "--events", description = "Events in the backlog")
    private long backlog = 2_000_000;

    @Option(names = "--runs", description = "How often each backlog is drained; the first run also compiles the code")
    private int runs = 2;

    @Option(names = "--rate", description = "Events a second")
    private int rate = 20_000;

    @Option(names = "--seconds", description = "How long a steady stream warms up, and then how long it is measured")
    private int seconds = 20;

    @Option(names = "--minutes", description = "How long SOAK runs")
    private int minutes = 30;

    @Option(names = "--kafka", description = "A broker that both databases may reach, by default Rowan's own")
    private String brokers = "127.0.0.1:19093";

    @Option(names = "--druid", description = "The address of a Druid router, to compare with")
    private @Nullable URI druid;

    @Option(names = "--druid-tasks", description = "The supervisor's taskCount")
    private int tasks = 1;

    @Option(names = "--deduplicate", description = "With deduplicateBy, and repeats that may be in any partition")
    private boolean deduplicates;

    @Mixin
    private final Target target = new Target();

    @FunctionalInterface
    private interface Watch {
        void run(Supervised table, Topic topic) throws IOException, InterruptedException;
    }

    @Override
    public Integer call() throws Exception {
        DruidApi rowan = new DruidApi("Rowan", target.rowan());
        List<DruidApi> databases = druid == null ? List.of(rowan) : List.of(rowan, new DruidApi("Druid", druid));
        if (parts.contains(Part.DRAIN) || parts.contains(Part.ROLLUP)) {
            try (Topic topic = new Topic(brokers)) {
                topic.fill(backlog, new Events(0));
                for (Part part : parts.stream().filter(Set.of(Part.DRAIN, Part.ROLLUP)::contains).toList()) {
                    for (DruidApi database : databases) {
                        for (int run = 0; run < runs; run++) {
                            drain(database, topic, part == Part.ROLLUP);
                        }
                    }
                }
            }
        }
        for (DruidApi database : databases) {
            if (parts.contains(Part.LATENCY)) {
                hold(database, 0, this::latency);
            }
            if (parts.contains(Part.LARGE)) {
                hold(database, LARGE_BYTES, this::latency);
            }
        }
        if (parts.contains(Part.SOAK)) {
            hold(rowan, 0, (table, _) -> soak(table));
        }
        return 0;
    }

    /** The rate leaves out the time until the first events show, which Druid spends on starting its tasks. */
    private void drain(DruidApi database, Topic topic, boolean rollup) throws IOException, InterruptedException {
        long submitted = System.nanoTime();
        try (Supervised table = new Supervised(database, topic, rollup, deduplicates, tasks)) {
            long first = awaitEvents(table, 1);
            long began = System.nanoTime();
            long last = awaitEvents(table, backlog);
            long ended = System.nanoTime();
            System.out.printf(Locale.ROOT, "%s drains %,d events%s at %,.0f a second; %.1f s from the submission%n",
                    database.name(), last, rollup ? " with rollup" : "", (last - first) * 1e9 / (ended - began),
                    (ended - submitted) / 1e9);
        }
    }

    private static long awaitEvents(Supervised table, long wanted) throws IOException, InterruptedException {
        long deadline = System.nanoTime() + PATIENCE.toNanos();
        for (long events = table.events(); ; events = table.events()) {
            if (events >= wanted) {
                return events;
            }
            if (System.nanoTime() > deadline) {
                throw new IOException("Only %d of %d events have arrived".formatted(events, wanted));
            }
            Thread.sleep(POLL_MILLIS);
        }
    }

    private void hold(DruidApi database, int bytes, Watch watch) throws Exception {
        try (Topic topic = new Topic(brokers);
                Supervised table = new Supervised(database, topic, false, deduplicates, tasks)) {
            List<byte[]> events = new Events(bytes).pool();
            topic.send(events.getFirst());
            awaitEvents(table, 1);
            System.out.printf(Locale.ROOT, "%s at %,d events a second of %,d bytes:%n", database.name(), rate,
                    events.getFirst().length);
            AtomicBoolean stopped = new AtomicBoolean();
            FutureTask<?> sender = new FutureTask<>(() -> topic.sendSteadily(rate, events, stopped::get), true);
            Thread.ofPlatform().daemon().start(sender);
            watch.run(table, topic);
            stopped.set(true);
            sender.get();
            long sent = topic.sent.sum();
            long ended = System.nanoTime();
            long stored = awaitEvents(table, sent);
            System.out.printf(Locale.ROOT, "  sent %,d; %,d could be queried %.2f s after the last%n",
                    sent, stored, (System.nanoTime() - ended) / 1e9);
            if (stored != sent) {
                throw new IOException("The table has more events than were sent");
            }
        }
    }

    /** An event counts as visible at the first reply that has one as new as it. */
    private void latency(Supervised table, Topic topic) throws IOException, InterruptedException {
        long from = System.currentTimeMillis() + seconds * 1000L;
        List<Long> ages = new ArrayList<>();
        List<Long> delays = new ArrayList<>();
        long sentBefore = 0;
        for (long now = 0, seen = from; now < from + seconds * 1000L; Thread.sleep(QUERY_PAUSE_MILLIS)) {
            long newest = table.newest();
            now = System.currentTimeMillis();
            if (now >= from) {
                ages.add(now - newest);
            } else {
                sentBefore = topic.sent.sum();
            }
            for (; seen < newest; seen++) {
                delays.add(now - (seen + 1));
            }
        }
        System.out.printf(Locale.ROOT, "  %,d sent a second; send to visible: %s; newest visible event: %s%n",
                (topic.sent.sum() - sentBefore) / seconds, summary(delays), summary(ages));
    }

    private static String summary(List<Long> millis) {
        Collections.sort(millis);
        return millis.isEmpty()
                ? "none arrived"
                : "p50 %d ms, p99 %d ms".formatted(millis.get(millis.size() / 2), millis.get(millis.size() * 99 / 100));
    }

    /** The least heap of a minute is about what a collection leaves. */
    private void soak(Supervised table) throws IOException, InterruptedException {
        for (int minute = 1; minute <= minutes; minute++) {
            LongSummaryStatistics heap = new LongSummaryStatistics();
            LongSummaryStatistics segments = new LongSummaryStatistics();
            for (long end = System.nanoTime() + TimeUnit.MINUTES.toNanos(1); System.nanoTime() < end; ) {
                table.newest();
                heap.accept(table.heapBytes());
                segments.accept(table.segments());
                Thread.sleep(POLL_MILLIS);
            }
            System.out.printf(Locale.ROOT, "  minute %d: %,d events, %d to %d segments, least heap %d MiB%n",
                    minute, table.events(), segments.getMin(), segments.getMax(), heap.getMin() >> 20);
        }
    }
}
