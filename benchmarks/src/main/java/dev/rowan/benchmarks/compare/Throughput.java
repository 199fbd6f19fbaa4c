package dev.rowan.benchmarks.compare;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;

/** Runs the dashboard queries from many clients at once, each asking again as soon as it has its answer. */
final class Throughput {
    private static final Duration WARM_UP = Duration.ofSeconds(5);
    private static final Duration COUNTED = Duration.ofSeconds(10);

    private Throughput() {}

    static String measure(DruidApi server, int clients) throws InterruptedException, ExecutionException {
        // Druid sorts ungrouped rows by nothing but time, so the mix is the queries that aggregate.
        List<Workload.Query> mix = Workload.read("orders").queries().stream()
                .filter(query -> query.group().equals("dashboard") && !query.name().startsWith("newest"))
                .toList();
        run(server, mix, clients, WARM_UP);
        List<Double> millis = run(server, mix, clients, COUNTED);
        Collections.sort(millis);
        return String.format(Locale.ROOT, "%s with %d clients: %.0f queries a second, median %.1f ms, p99 %.1f ms",
                server.name(), clients, (double) millis.size() / COUNTED.toSeconds(),
                millis.get(millis.size() / 2), millis.get(millis.size() * 99 / 100));
    }

    private static List<Double> run(DruidApi server, List<Workload.Query> mix, int clients, Duration duration)
            throws InterruptedException, ExecutionException {
        long end = System.nanoTime() + duration.toNanos();
        AtomicInteger turns = new AtomicInteger();
        Callable<List<Double>> client = () -> {
            List<Double> millis = new ArrayList<>();
            for (long start = System.nanoTime(); start - end < 0; start = System.nanoTime()) {
                int turn = turns.getAndIncrement();
                server.run(mix.get(turn % mix.size()), turn);
                millis.add((System.nanoTime() - start) / 1e6);
            }
            return millis;
        };
        List<Double> all = new ArrayList<>();
        try (ExecutorService threads = Executors.newFixedThreadPool(clients)) {
            for (Future<List<Double>> each : threads.invokeAll(Collections.nCopies(clients, client))) {
                all.addAll(each.get());
            }
        }
        return all;
    }
}
