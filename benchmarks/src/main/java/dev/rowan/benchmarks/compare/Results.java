package dev.rowan.benchmarks.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowan.benchmarks.Target;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Properties;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** Times a large and a small result through each interface, until the client has every value. */
@Command(name = "results", mixinStandardHelpOptions = true, showDefaultValues = true,
        description = "Time large and small results through HTTP, JDBC and pydruid")
public final class Results implements Callable<Integer> {
    private static final String LARGE = "SELECT __time, tenant, country, page, visitor, bytes, revenue FROM visits";
    private static final String SMALL = "SELECT country, COUNT(*) FROM visits GROUP BY 1";
    private static final String JSON = "avatica/";
    private static final String PROTOBUF = "avatica-protobuf/;serialization=protobuf";
    /** The most that Druid gives in one frame. */
    private static final int LARGE_FETCH = 5000;
    private static final int SMALL_RUNS = 300;

    @Option(names = "--rows", description = "Rows in the result")
    private long rows = 1_000_000;

    @Option(names = "--runs", description = "How often each large result is timed, after one uncounted run")
    private int runs = 3;

    @Option(names = "--druid", description = "The address of a Druid that can read the work folder")
    private @Nullable URI druid;

    @Option(names = "--python", description = "A Python that has pydruid")
    private @Nullable Path python;

    @Option(names = "--loaded", description = "The table is there from an earlier run")
    private boolean loaded;

    @Mixin
    private Target target = new Target();

    @FunctionalInterface
    private interface Client {
        /** Returns the milliseconds that the whole result took. */
        double read(URI server) throws Exception;
    }

    @Override
    public Integer call() throws Exception {
        List<URI> servers = Stream.concat(Stream.of(target.rowan()), Stream.ofNullable(druid)).toList();
        if (!loaded) {
            load(servers);
        }
        Map<String, Client> large = new LinkedHashMap<>();
        large.put("HTTP, objects, not parsed", server -> http(server, "object"));
        large.put("HTTP, CSV, not parsed", server -> http(server, "csv"));
        large.put("JDBC in JSON", server -> jdbc(server, JSON, 0));
        large.put("JDBC in JSON, fetch size 5,000", server -> jdbc(server, JSON, LARGE_FETCH));
        large.put("JDBC in protobuf", server -> jdbc(server, PROTOBUF, 0));
        large.put("JDBC in protobuf, fetch size 5,000", server -> jdbc(server, PROTOBUF, LARGE_FETCH));
        if (python != null) {
            large.put("pydruid, DB-API", server -> pydruid(server, "sql"));
            large.put("pydruid, native scan", server -> pydruid(server, "native"));
        }
        System.out.printf("%-40s%12s%12s%n", "milliseconds", "Rowan", druid == null ? "" : "Druid");
        for (Map.Entry<String, Client> client : large.entrySet()) {
            print(client.getKey(), servers, runs, client.getValue());
        }
        print("A small result, JDBC in JSON", servers, 1, server -> small(server, JSON));
        print("A small result, JDBC in protobuf", servers, 1, server -> small(server, PROTOBUF));
        return 0;
    }

    private void load(List<URI> servers) throws Exception {
        try (DuckDb duck = new DuckDb(Files.createDirectories(target.work().resolve("results" + rows)))) {
            InputFile input = duck.generate(Workload.read("visits").tables().getFirst(), rows, 1);
            for (URI server : servers) {
                new DruidApi("", server).load(input);
            }
        }
    }

    private static void print(String name, List<URI> servers, int runs, Client client) throws Exception {
        System.out.printf("%-40s", name);
        for (URI server : servers) {
            client.read(server);
            double[] millis = new double[runs];
            for (int run = 0; run < runs; run++) {
                millis[run] = client.read(server);
            }
            Arrays.sort(millis);
            System.out.printf(Locale.ROOT, "%12.1f", millis[runs / 2]);
        }
        System.out.println();
    }

    private static double http(URI server, String format) throws IOException {
        long start = System.nanoTime();
        new DruidApi("", server).call("/druid/v2/sql", Map.of("query", LARGE, "resultFormat", format));
        return millisSince(start);
    }

    private double jdbc(URI server, String endpoint, int fetchSize) throws SQLException {
        long start = System.nanoTime();
        try (Connection connection = connect(server, endpoint)) {
            checkCount(read(connection, LARGE, fetchSize));
        }
        return millisSince(start);
    }

    private static double small(URI server, String endpoint) throws SQLException {
        try (Connection connection = connect(server, endpoint)) {
            long start = System.nanoTime();
            for (int run = 0; run < SMALL_RUNS; run++) {
                read(connection, SMALL, 0);
            }
            return millisSince(start) / SMALL_RUNS;
        }
    }

    private static Connection connect(URI server, String endpoint) throws SQLException {
        Properties context = new Properties();
        context.putAll(Map.of("useCache", "false", "populateCache", "false"));
        return DriverManager.getConnection(
                "jdbc:avatica:remote:url=" + server.resolve("/druid/v2/sql/") + endpoint, context);
    }

    private static long read(Connection connection, String sql, int fetchSize) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            if (fetchSize > 0) {
                statement.setFetchSize(fetchSize);
            }
            ResultSet result = statement.executeQuery(sql);
            int width = result.getMetaData().getColumnCount();
            long count = 0;
            for (; result.next(); count++) {
                for (int column = 1; column <= width; column++) {
                    result.getObject(column);
                }
            }
            return count;
        }
    }

    /** The script times itself, and so leaves out Python's start. */
    private double pydruid(URI server, String api) throws IOException {
        Process process = new ProcessBuilder(String.valueOf(python), "-c", Workload.resource("results.py"),
                server.getHost(), Integer.toString(server.getPort()), api, LARGE)
                .redirectError(ProcessBuilder.Redirect.INHERIT)
                .start();
        String[] countAndMillis = new String(process.getInputStream().readAllBytes(), UTF_8).strip().split(" ", 2);
        checkCount(Long.parseLong(countAndMillis[0]));
        return Double.parseDouble(countAndMillis[1]);
    }

    private void checkCount(long count) {
        if (count != rows) {
            throw new IllegalStateException(count + " rows arrived, of " + rows);
        }
    }

    private static double millisSince(long start) {
        return (System.nanoTime() - start) / 1e6;
    }
}
