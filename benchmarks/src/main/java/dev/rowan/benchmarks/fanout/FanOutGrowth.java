package dev.rowan.benchmarks.fanout;

import dev.rowan.benchmarks.Target;
import dev.rowan.contracts.scan.QueryOptions;
import dev.rowan.engine.aggregate.AggregateCall;
import dev.rowan.engine.aggregate.Aggregates;
import dev.rowan.engine.exec.Engine;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.SortKey;
import dev.rowan.fanout.Cluster;
import dev.rowan.fanout.ClusterDispatcher;
import dev.rowan.fanout.Dispatcher;
import dev.rowan.fanout.ExchangeCounters;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The query service's side of a top-10, with each node's answer replayed from memory so that no network counts. */
@Command(
        name = "fan-out",
        description = "How the bytes exchanged and the merge time grow with the number of segment nodes",
        mixinStandardHelpOptions = true,
        showDefaultValues = true)
public final class FanOutGrowth implements Callable<Integer> {
    private static final int SEGMENTS = 400;
    private static final int RUNS = 30;

    @Mixin
    private final Target target = new Target();

    @Option(names = "--rows", description = "Rows in the table")
    private int rows = 10_000_000;

    @Option(names = "--nodes", split = ",", description = "The sizes of cluster to try")
    private List<Integer> nodeCounts = List.of(1, 2, 4, 16, 100);

    @Option(names = "--groups", split = ",", description = "The numbers of groups to try")
    private List<Integer> groupCounts = List.of(200, 100_000);

    @Override
    public Integer call() throws IOException {
        Path folder = Files.createDirectories(target.work().resolve("fan-out"));
        System.out.printf("%8s%8s%14s%14s%n", "groups", "nodes", "KB received", "milliseconds");
        try (Engine engine = new Engine(folder)) {
            for (int groups : groupCounts) {
                GeneratedTable table = new GeneratedTable(folder.resolve("groups" + groups), SEGMENTS, rows, groups);
                for (int nodes : nodeCounts) {
                    ExchangeCounters counters = new ExchangeCounters();
                    Cluster cluster = new ReplayedCluster(nodes, table, counters);
                    double millis = medianMillis(engine, table, new ClusterDispatcher(cluster, counters));
                    System.out.printf(Locale.ROOT, "%8d%8d%14.1f%14.1f%n",
                            groups, nodes, counters.totals().bytesReceived() / 1e3 / RUNS, millis);
                }
            }
        }
        return 0;
    }

    private static double medianMillis(Engine engine, GeneratedTable table, Dispatcher dispatcher) {
        Plan scan = table.scan();
        List<AggregateCall> calls = List.of(Aggregates.call("count"), Aggregates.call("sum", scan.columns().get(1)));
        Plan top = new Plan.Sort(
                new Plan.Aggregate(scan, scan.columns().subList(0, 1), calls), List.of(SortKey.of(1, true)), 10);
        double[] millis = new double[RUNS];
        for (int run = 0; run < RUNS; run++) {
            long start = System.nanoTime();
            try (Execution execution = engine.start()) {
                dispatcher.execute(top, table, QueryOptions.UNCACHED, execution, _ -> true);
            }
            millis[run] = (System.nanoTime() - start) / 1e6;
        }
        Arrays.sort(millis);
        return millis[RUNS / 2];
    }
}
