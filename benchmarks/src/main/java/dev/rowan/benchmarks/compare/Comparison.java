package dev.rowan.benchmarks.compare;

import dev.rowan.benchmarks.Target;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Loads the same generated rows into each database, times the same queries, and checks answers against DuckDB's. */
@Command(name = "rowan bench", mixinStandardHelpOptions = true, showDefaultValues = true)
public final class Comparison implements Callable<Integer> {
    private static final int WARM_UP_RUNS = 20;
    private static final int COUNTED_RUNS = 7;
    private static final long NANOS_PER_PHASE = TimeUnit.MILLISECONDS.toNanos(1500);

    @Parameters(description = "Which workloads to run")
    private List<String> workloads = List.of("orders", "hits", "layouts", "nested", "features");

    @Option(names = "--rows", description = "Rows in each large table")
    private long rows = 1_000_000;

    @Option(names = "--seed", description = "Another seed gives other rows and other literals")
    private long seed = 1;

    @Option(names = "--only", description = "Only the queries whose title matches this regular expression")
    private Pattern only = Pattern.compile("");

    @Option(names = "--loaded", description = "The tables are loaded already")
    private boolean loaded;

    @Mixin
    private final Target target = new Target();

    @Option(names = "--druid", description = "The address of a Druid router on this machine, to compare with too")
    private @Nullable URI druid;

    @Option(names = "--clickhouse", description = "Compare with ClickHouse too, which needs Node.js")
    private boolean clickHouse;

    @Option(names = "--clients", description = "Also run the dashboard queries from this many clients at once")
    private int clients;

    private final List<Contender> contenders = new ArrayList<>();
    private boolean rowanFailed;

    @Override
    public Integer call() throws Exception {
        Path folder = Files.createDirectories(target.work().resolve("rows" + rows + "-seed" + seed));
        DuckDb reference = new DuckDb(folder);
        contenders.addAll(List.of(new DruidApi("Rowan", target.rowan()), reference));
        if (druid != null) {
            contenders.add(new DruidApi("Druid", druid));
        }
        if (clickHouse) {
            contenders.add(new ClickHouse(target.work(), folder));
        }
        Report report = new Report(contenders.stream().map(Contender::name).toList());
        for (String name : workloads) {
            Workload workload = Workload.read(name);
            for (Workload.Table table : loaded ? List.<Workload.Table>of() : workload.tables()) {
                InputFile input = reference.generate(table, rows, seed);
                report.add("load", table.name(), measure(table.name(), contender -> timeLoad(contender, input)));
            }
            for (Workload.Query query : workload.queries()) {
                if (only.matcher(query.title()).find()) {
                    List<List<@Nullable Object>> expected = reference.run(query, seed).get();
                    report.add(
                            query.group(),
                            query.name(),
                            measure(query.title(), each -> time(each, query, expected, seed)));
                }
            }
        }
        report.summarize();
        for (Contender contender : contenders) {
            if (clients > 0 && contender instanceof DruidApi server) {
                System.out.println(Throughput.measure(server, clients));
            }
        }
        for (Contender contender : contenders) {
            contender.close();
        }
        return rowanFailed ? 1 : 0;
    }

    @FunctionalInterface
    private interface Trial {
        double millis(Contender contender) throws Exception;
    }

    private double[] measure(String title, Trial trial) throws Exception {
        double[] millis = new double[contenders.size()];
        for (int i = 0; i < millis.length; i++) {
            try {
                millis[i] = trial.millis(contenders.get(i));
            } catch (IOException e) {
                System.err.printf("%s failed on '%s': %.300s%n", contenders.get(i).name(), title, e.getMessage());
                millis[i] = Double.NaN;
                rowanFailed |= i == 0;
            }
        }
        return millis;
    }

    private static double timeLoad(Contender contender, InputFile input) throws Exception {
        long start = System.nanoTime();
        contender.load(input);
        return (System.nanoTime() - start) / 1e6;
    }

    /** The median run. A slow query gets fewer runs. */
    static double time(Contender contender, Workload.Query query, List<List<@Nullable Object>> expected, long seed)
            throws Exception {
        if (!contender.canRun(query)) {
            return Double.NaN;
        }
        String difference = Answers.difference(expected, contender.run(query, seed).get(), query.tolerance());
        if (difference != null) {
            throw new IOException("it gave " + difference);
        }
        runs(contender, query, seed + 1000, WARM_UP_RUNS, 0);
        List<Double> counted = runs(contender, query, seed + 2000, COUNTED_RUNS, 1);
        return counted.stream().sorted().toList().get(counted.size() / 2);
    }

    private static List<Double> runs(Contender contender, Workload.Query query, long firstSeed, int most, int least)
            throws Exception {
        List<Double> millis = new ArrayList<>();
        long end = System.nanoTime() + NANOS_PER_PHASE;
        while (millis.size() < most && (millis.size() < least || System.nanoTime() - end < 0)) {
            long start = System.nanoTime();
            contender.run(query, firstSeed + millis.size());
            millis.add((System.nanoTime() - start) / 1e6);
        }
        return millis;
    }
}
