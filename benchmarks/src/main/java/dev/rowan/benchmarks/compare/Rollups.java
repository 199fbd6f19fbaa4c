package dev.rowan.benchmarks.compare;

import dev.rowan.benchmarks.Target;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Times queries that views cover beside peers on the raw rows, what the views cost a load, and {@code rollupSql}. */
@Command(name = "rollups", mixinStandardHelpOptions = true, showDefaultValues = true,
        description = "Time materialized views and rollupSql beside DuckDB and ClickHouse")
public final class Rollups implements Callable<Integer> {
    private static final int WARM_UP_ROUNDS = 700;
    private static final List<String> KEYS = List.of("country", "device", "channel", "action");

    @Option(names = "--rows", description = "Rows in the table")
    private long rows = 20_000_000;

    @Option(names = "--seed", description = "Another seed gives other rows and other literals")
    private long seed = 1;

    @Option(names = "--runs", description = "Each load's time is the median of this many")
    private int runs = 3;

    @Parameters(description = "Which of these to do; QUERIES needs the tables that LOAD leaves")
    private List<Part> parts = List.of(Part.values());

    @Mixin
    private Target target = new Target();

    private final Workload workload = Workload.read("visits");

    private enum Part {
        LOAD,
        QUERIES,
        UPKEEP,
        INGEST
    }

    @FunctionalInterface
    private interface Load {
        void run() throws Exception;
    }

    @Override
    public Integer call() throws Exception {
        Path folder = Files.createDirectories(target.work().resolve("rollups" + rows + "-seed" + seed));
        DruidApi rowan = new DruidApi("Rowan", target.rowan());
        try (DuckDb duck = new DuckDb(folder); ClickHouse clickHouse = new ClickHouse(target.work(), folder)) {
            InputFile input = duck.generate(workload.tables().getFirst(), rows, seed);
            for (Part part : parts) {
                switch (part) {
                    case LOAD -> load(input, rowan, duck, clickHouse);
                    case QUERIES -> queries(List.of(rowan, duck, clickHouse));
                    case UPKEEP -> upkeep(input, rowan);
                    case INGEST -> ingest(input, rowan, clickHouse);
                }
            }
        }
        return 0;
    }

    /** ClickHouse's table is typed and sorted as its users would have it. */
    private void load(InputFile input, DruidApi rowan, DuckDb duck, ClickHouse clickHouse) throws Exception {
        rowan.load(input);
        createViews(rowan);
        duck.load(input);
        clickHouse.execute("CREATE OR REPLACE TABLE visits ENGINE = MergeTree PARTITION BY toDate(__time) ORDER BY"
                + " (tenant, __time) AS SELECT fromUnixTimestamp64Milli(ts) AS __time, * EXCEPT ts FROM "
                + file(input));
        clickHouse.execute("OPTIMIZE TABLE visits FINAL");
    }

    private static String file(InputFile input) {
        return "file(%s, CSVWithNames, '%s')".formatted(DuckDb.quoted(input.path()), columnsOf(input));
    }

    private static String columnsOf(InputFile input) {
        StringJoiner columns = new StringJoiner(", ").add("ts Int64");
        input.columns().forEach((name, type) -> columns.add(name + " " + switch (type) {
            case "BIGINT" -> "Int64";
            case "DOUBLE" -> "Nullable(Float64)";
            default -> KEYS.contains(name) || name.equals("browser") ? "LowCardinality(String)" : "String";
        }));
        return columns.toString();
    }

    private List<Workload.Query> inGroup(String group) {
        return workload.queries().stream().filter(query -> query.group().equals(group)).toList();
    }

    private void createViews(DruidApi rowan) throws Exception {
        for (Workload.Query view : inGroup("view")) {
            rowan.write("CREATE MATERIALIZED VIEW IF NOT EXISTS " + view.name() + " AS " + view.text());
        }
    }

    private void queries(List<Contender> contenders) throws Exception {
        Report report = new Report(
                Stream.concat(contenders.stream().map(Contender::name), Stream.of("best peer")).toList());
        // A server that has just started has not yet compiled the code that routes.
        for (int round = 0; round < WARM_UP_ROUNDS; round++) {
            for (Workload.Query query : inGroup("covered")) {
                contenders.getFirst().run(query, -1 - round);
            }
        }
        for (Workload.Query query : inGroup("covered")) {
            List<List<@Nullable Object>> expected = contenders.get(1).run(query, seed).get();
            double[] millis = new double[contenders.size() + 1];
            for (int i = 0; i < contenders.size(); i++) {
                millis[i] = Comparison.time(contenders.get(i), query, expected, seed);
            }
            millis[contenders.size()] = Math.min(millis[1], millis[2]);
            report.add(query.group(), query.name(), millis);
        }
        report.summarize();
    }

    private void upkeep(InputFile input, DruidApi rowan) throws Exception {
        createViews(rowan);
        double[] millis = medians(() -> rowan.load(input), () -> rowan.load(input, Map.of("dataSource", "plain")));
        new Report(List.of("three views", "none")).add("upkeep", "load", millis);
        System.out.printf(Locale.ROOT, "The views cost %.0f%% of loading speed%n", 100 * (1 - millis[1] / millis[0]));
    }

    private void ingest(InputFile input, DruidApi rowan, ClickHouse clickHouse) throws Exception {
        String keys = String.join(", ", KEYS);
        Map<String, Object> rollupSql = Map.of("dataSource", "by_sql", "rollupSql", """
                SELECT DATE_TRUNC('hour', __time) AS __time, %s, COUNT(*) AS n, SUM(revenue) AS revenue,
                  MAX(millis) AS slowest FROM _input GROUP BY 1, %1$s""".formatted(keys));
        Map<String, Object> metricsSpec = Map.of(
                "dataSource", "by_spec",
                "dimensionsSpec", Map.of("dimensions", KEYS),
                "granularitySpec", Map.of("segmentGranularity", "day", "queryGranularity", "hour"),
                "metricsSpec", List.of(
                        Map.of("type", "count", "name", "n"),
                        Map.of("type", "doubleSum", "name", "revenue", "fieldName", "revenue"),
                        Map.of("type", "longMax", "name", "slowest", "fieldName", "millis")));
        clickHouse.execute("DROP VIEW IF EXISTS rolled");
        clickHouse.execute("CREATE OR REPLACE TABLE feed (%s) ENGINE = Null".formatted(columnsOf(input)));
        clickHouse.execute("""
                CREATE MATERIALIZED VIEW rolled ENGINE = AggregatingMergeTree ORDER BY (hour, %s) AS \
                SELECT toStartOfHour(fromUnixTimestamp64Milli(ts)) AS hour, %1$s, countState() AS n, \
                sumState(revenue) AS total, maxState(millis) AS slowest FROM feed GROUP BY hour, %1$s"""
                .formatted(keys));
        // ClickHouse too then parses only the columns that it needs.
        String insert = "INSERT INTO feed (ts, revenue, millis, %s) SELECT ts, revenue, millis, %1$s FROM %s"
                .formatted(keys, file(input));
        Report report = new Report(List.of("rollupSql", "metricsSpec", "ClickHouse"));
        report.add("ingest", "rolled up by hour", medians(
                () -> rowan.load(input, rollupSql), () -> rowan.load(input, metricsSpec),
                () -> clickHouse.execute(insert)));
        report.summarize();
    }

    /** The loads take turns, so that none has all the slow first runs. */
    private double[] medians(Load... loads) throws Exception {
        double[][] millis = new double[loads.length][runs];
        for (int run = 0; run < runs; run++) {
            for (int load = 0; load < loads.length; load++) {
                long start = System.nanoTime();
                loads[load].run();
                millis[load][run] = (System.nanoTime() - start) / 1e6;
            }
        }
        return Stream.of(millis).mapToDouble(times -> Arrays.stream(times).sorted().toArray()[runs / 2]).toArray();
    }
}
