package dev.rowan.benchmarks.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowan.benchmarks.Target;
import dev.rowan.benchmarks.compare.DruidApi;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Starts a Rowan of its own, because it restarts it. Every segment is a real file, loaded through the task API. */
@Command(name = "catalog", description = "Times commits, queries and a restart on a table of very many segments")
public final class ManySegments implements Callable<Integer> {
    private static final int FEW = 100;
    private static final int SEGMENTS_PER_LOAD = 10_000;
    private static final int QUERIES_PER_COMMIT = 20;
    private static final long HOUR = Duration.ofHours(1).toMillis();

    @Mixin
    Target target = new Target();

    @Option(names = "--segments", description = "One for each hour")
    int segments = 100_000;

    @Option(names = "--commits", description = "Of each kind, after as many to warm up")
    int commits = 50;

    @Option(names = "--start", split = " ", description = "The command that runs Rowan, such as './rowan cluster'")
    List<String> start = List.of("./rowan", "start");

    @Option(names = "--port")
    int port = 18_890;

    private final Map<String, Map<Integer, List<Double>>> millis = new LinkedHashMap<>();
    private long queries;

    @Override
    public Integer call() throws IOException, InterruptedException {
        DruidApi rowan = new DruidApi("Rowan", URI.create("http://127.0.0.1:" + port));
        if (!Files.exists(home().resolve("loaded"))) {
            Process loading = launch(rowan);
            try {
                load(rowan, FEW);
                load(rowan, segments);
                Files.createFile(home().resolve("loaded"));
            } finally {
                stop(loading);
            }
        }
        long begin = System.nanoTime();
        Process server = launch(rowan);
        try {
            double healthy = since(begin);
            sumOneDay(rowan, segments, 0);
            System.out.printf(Locale.ROOT, "With %d segments: healthy after %.1f s, first answer after %.1f s%n",
                    segments, healthy / 1000, since(begin) / 1000);
            for (int round = 0; round < 2 * commits; round++) {
                if (round == commits) {
                    millis.clear();
                }
                measure(rowan, FEW, round);
                measure(rowan, segments, round);
            }
        } finally {
            stop(server);
        }
        print();
        return 0;
    }

    private void measure(DruidApi rowan, int size, int round) throws IOException {
        // Hours from all over the table, so that a change is seldom at the end of its list of segments.
        long hour = 48 + (round * 7919L) % (size - 48);
        String row = "SELECT MILLIS_TO_TIMESTAMP(%d) AS __time, 1 AS n PARTITIONED BY HOUR".formatted(hour * HOUR);
        for (String kind : List.of("INSERT", "REPLACE")) {
            long begin = System.nanoTime();
            sql(rowan, "%s INTO %s %s %s".formatted(
                    kind, table(size), kind.equals("INSERT") ? "" : "OVERWRITE WHERE " + between(hour, 1), row));
            note(kind + " of one segment, the whole task", size, begin);
            for (int query = 0; query < QUERIES_PER_COMMIT; query++) {
                begin = System.nanoTime();
                sumOneDay(rowan, size, query);
                note(query == 0 ? "One day, first query after a commit" : "One day", size, begin);
                begin = System.nanoTime();
                rowan.call("/druid/v2", timeseries(size, query));
                note("One day, as a native timeseries", size, begin);
            }
        }
    }

    private void sumOneDay(DruidApi rowan, int size, int firstHour) throws IOException {
        // No two have the same text, so that each is planned.
        String sum = sql(rowan, "SELECT SUM(n) FROM %s WHERE %s AND n < %d"
                .formatted(table(size), between(firstHour, 24), 2 + queries++));
        if (!sum.strip().equals("[[24]]")) {
            throw new IOException("A day's sum is " + sum);
        }
    }

    private static Object timeseries(int size, int firstHour) {
        return Map.of(
                "queryType", "timeseries", "dataSource", table(size), "granularity", "hour",
                "intervals", Instant.ofEpochMilli(firstHour * HOUR) + "/P1D", "context", Map.of("useCache", false),
                "aggregations", List.of(Map.of("type", "longSum", "name", "n", "fieldName", "n")));
    }

    private static String between(long hour, int hours) {
        DateTimeFormatter format = DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss").withZone(ZoneOffset.UTC);
        return "__time >= TIMESTAMP '%s' AND __time < TIMESTAMP '%s'".formatted(
                format.format(Instant.ofEpochMilli(hour * HOUR)),
                format.format(Instant.ofEpochMilli((hour + hours) * HOUR)));
    }

    private static String sql(DruidApi rowan, String query) throws IOException {
        return new String(rowan.call("/druid/v2/sql", Map.of(
                "query", query, "resultFormat", "array", "context", Map.of("useCache", false))), UTF_8);
    }

    private static void load(DruidApi rowan, int size) throws IOException, InterruptedException {
        for (int first = 0; first < size; first += SEGMENTS_PER_LOAD) {
            String rows = LongStream.range(first, Math.min(size, first + SEGMENTS_PER_LOAD))
                    .mapToObj(hour -> hour * HOUR + ",1").collect(Collectors.joining("\n"));
            rowan.submit(Map.of("type", "index_parallel", "spec", Map.of(
                    "dataSchema", Map.of(
                            "dataSource", table(size),
                            "timestampSpec", Map.of("column", "ts", "format", "millis"),
                            "dimensionsSpec", Map.of("dimensions", List.of(Map.of("type", "long", "name", "n"))),
                            "granularitySpec", Map.of("segmentGranularity", "hour", "rollup", false)),
                    "ioConfig", Map.of(
                            "type", "index_parallel",
                            "inputSource", Map.of("type", "inline", "data", rows),
                            "inputFormat", Map.of("type", "csv", "columns", List.of("ts", "n"))))));
        }
    }

    private static String table(int size) {
        return "hours" + size;
    }

    private Path home() {
        return target.work().resolve("catalog-" + segments + "-" + start.getLast());
    }

    private Process launch(DruidApi rowan) throws IOException, InterruptedException {
        Path log = Files.createDirectories(home()).resolve("output");
        ProcessBuilder builder = new ProcessBuilder(start).redirectErrorStream(true).redirectOutput(log.toFile());
        builder.environment().putAll(Map.of("ROWAN_HOME", home().toString(), "ROWAN_PORT", String.valueOf(port)));
        Process server = builder.start();
        while (server.isAlive()) {
            try {
                rowan.call("/status/health", null);
                return server;
            } catch (IOException _) {
                Thread.sleep(50);
            }
        }
        throw new IOException("Rowan did not start: see " + log);
    }

    private static void stop(Process server) throws InterruptedException {
        server.destroy();
        server.waitFor();
    }

    private void note(String what, int size, long begin) {
        double elapsed = since(begin);
        millis.computeIfAbsent(what, _ -> new TreeMap<>()).computeIfAbsent(size, _ -> new ArrayList<>()).add(elapsed);
    }

    private static double since(long begin) {
        return (System.nanoTime() - begin) / 1e6;
    }

    private void print() {
        System.out.printf("%-42s%20s%20s%n", "milliseconds: median, 90th percentile", FEW + " segments", segments);
        millis.forEach((what, bySize) -> {
            System.out.printf("%-42s", what);
            for (List<Double> times : bySize.values()) {
                Collections.sort(times);
                System.out.printf(
                        Locale.ROOT, "%12.2f%8.2f", times.get(times.size() / 2), times.get(times.size() * 9 / 10));
            }
            System.out.println();
        });
    }
}
