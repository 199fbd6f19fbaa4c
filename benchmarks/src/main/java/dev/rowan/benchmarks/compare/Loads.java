package dev.rowan.benchmarks.compare;

import dev.rowan.benchmarks.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import java.util.regex.Pattern;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Times the ways to load one Parquet file beside DuckDB's CREATE TABLE AS, and how they grow with the file. */
@Command(name = "loads", mixinStandardHelpOptions = true, showDefaultValues = true,
        description = "Time Parquet and INSERT ... SELECT loads beside DuckDB")
public final class Loads implements Callable<Integer> {
    private static final int GROWTH = 10;
    /** DuckDB's own default. */
    private static final long GROUP_ROWS = 122_880;

    @Parameters(description = "The workloads whose first table is loaded")
    private List<String> workloads = List.of("orders", "hits");

    @Option(names = "--rows", description = "Rows in the large file; the small one has a tenth")
    private long rows = 10_000_000;

    @Option(names = "--runs", description = "Each time is the median of this many")
    private int runs = 3;

    @Option(names = "--only", description = "Only the loads whose title matches this regular expression")
    private Pattern only = Pattern.compile("");

    @Mixin
    private Target target = new Target();

    private enum Way {
        SPEC,
        EXTERN,
        /** Reads the table that another way has loaded. */
        COPY
    }

    @FunctionalInterface
    private interface Load {
        void run() throws Exception;
    }

    @Override
    public Integer call() throws Exception {
        DruidApi rowan = new DruidApi("Rowan", target.rowan());
        Report report = new Report(List.of("Rowan", "DuckDB"));
        try (DuckDb duck = new DuckDb(Files.createDirectories(target.work().resolve("loads")))) {
            for (String name : workloads) {
                Workload.Table table = Workload.read(name).tables().getFirst();
                InputFile small = duck.generateParquet(table, rows / GROWTH, GROUP_ROWS);
                InputFile large = duck.generateParquet(table, rows, GROUP_ROWS);
                InputFile oneGroup = duck.generateParquet(table, rows, rows);
                for (Way way : Way.values()) {
                    String title = way.name().toLowerCase(Locale.ROOT);
                    if (only.matcher(title).find()) {
                        // Uncounted, so that compiling does not flatter the growth.
                        time(way, small, rowan, duck);
                        double[] before = time(way, small, rowan, duck);
                        double[] after = time(way, large, rowan, duck);
                        report.add(name, title + ", a tenth", before);
                        report.add(name, String.format(Locale.ROOT, "%s (%.1fx as long)", title, after[0] / before[0]),
                                after);
                    }
                }
                if (only.matcher("one row group").find()) {
                    report.add(name, "one row group", time(Way.SPEC, oneGroup, rowan, duck));
                }
            }
        }
        report.summarize();
        return 0;
    }

    private double[] time(Way way, InputFile input, DruidApi rowan, DuckDb duck) throws Exception {
        String source = input.table().name();
        String table = way == Way.COPY ? source + "_copy" : source;
        if (way == Way.COPY) {
            rowan.load(input);
            duck.load(input);
        }
        String query = way == Way.COPY ? "SELECT * FROM " + source : selectFile(input);
        String statement = "REPLACE INTO %s OVERWRITE ALL %s PARTITIONED BY %s"
                .formatted(table, query, input.table().granularity());
        double[] millis = {
            median(way == Way.SPEC ? () -> rowan.load(input) : () -> rowan.write(statement)),
            median(way == Way.COPY ? () -> duck.create(table, query) : () -> duck.load(input)),
        };
        String counts = String.join(", ", input.columns().keySet().stream().map("COUNT(%s)"::formatted).toList());
        String totals = "SELECT COUNT(*), %s FROM %s".formatted(counts, table);
        Workload.Query check = new Workload.Query("", "", totals, totals, 0);
        String difference = Answers.difference(duck.run(check, 0).get(), rowan.run(check, 0).get(), 0);
        if (difference != null) {
            throw new IOException("Rowan's table gave " + difference);
        }
        return millis;
    }

    private static String selectFile(InputFile input) {
        StringJoiner declared = new StringJoiner(", ");
        input.columns().forEach((name, type) -> declared.add(name + " " + switch (type) {
            case "BIGINT", "INTEGER" -> "BIGINT";
            case "DOUBLE" -> "DOUBLE";
            default -> "VARCHAR";
        }));
        return "SELECT MILLIS_TO_TIMESTAMP(ts) AS __time, %s FROM TABLE(LOCALFILES(files => %s, format => 'parquet')) "
                .formatted(String.join(", ", input.columns().keySet()), DuckDb.quoted(input.path()))
                + "(ts BIGINT, " + declared + ")";
    }

    private double median(Load load) throws Exception {
        double[] millis = new double[runs];
        for (int run = 0; run < runs; run++) {
            long start = System.nanoTime();
            load.run();
            millis[run] = (System.nanoTime() - start) / 1e6;
        }
        Arrays.sort(millis);
        return millis[runs / 2];
    }
}
