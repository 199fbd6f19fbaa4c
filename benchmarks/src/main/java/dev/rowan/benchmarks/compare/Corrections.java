package dev.rowan.benchmarks.compare;

import dev.rowan.benchmarks.Target;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Times corrections of single events from request to commit, compaction, and what de-duplication costs a load. */
@Command(name = "corrections", mixinStandardHelpOptions = true, showDefaultValues = true,
        description = "Time UPDATE and DELETE of one event, compaction and de-duplication")
public final class Corrections implements Callable<Integer> {
    private static final List<String> STATEMENTS = List.of(
            "UPDATE visits SET revenue = 9.5",
            "UPDATE visits SET page = '/corrected'",
            "UPDATE visits SET __time = __time + INTERVAL '2' DAY",
            "DELETE FROM visits");

    @Option(names = "--rows", description = "Rows in the table")
    private long rows = 20_000_000;

    @Option(names = "--seed", description = "Another seed gives other rows, and corrects others")
    private long seed = 1;

    @Option(names = "--runs", description = "How many events each statement corrects, one at a time")
    private int runs = 5;

    @Parameters(description = "Which of these to do; CORRECT and COMPACT need the table that LOAD leaves")
    private List<Part> parts = List.of(Part.LOAD, Part.CORRECT, Part.COMPACT, Part.CORRECT, Part.DEDUPLICATE);

    @Mixin
    private Target target = new Target();

    private enum Part {
        LOAD,
        CORRECT,
        COMPACT,
        DEDUPLICATE
    }

    @FunctionalInterface
    private interface Step {
        void run() throws IOException, InterruptedException;
    }

    @Override
    public Integer call() throws Exception {
        Path folder = Files.createDirectories(target.work().resolve("rollups" + rows + "-seed" + seed));
        DruidApi rowan = new DruidApi("Rowan", target.rowan());
        InputFile input;
        try (DuckDb duck = new DuckDb(folder)) {
            input = duck.generate(Workload.read("visits").tables().getFirst(), rows, seed);
        }
        Random random = new Random(seed);
        for (Part part : parts) {
            switch (part) {
                case LOAD -> print("load", () -> rowan.load(input));
                case CORRECT -> correct(rowan, random);
                case COMPACT -> print("compact the days into months", () -> rowan.submit(Map.of(
                        "type", "compact", "dataSource", "visits", "interval", "1000/3000",
                        "segmentGranularity", "month")));
                case DEDUPLICATE -> deduplicate(input, rowan);
            }
        }
        return 0;
    }

    private void correct(DruidApi rowan, Random random) throws IOException, InterruptedException {
        JsonNode layout = sql(rowan, "SELECT COUNT(*), MAX(num_rows) FROM sys.segments WHERE datasource = 'visits'");
        System.out.printf("%s segments of up to %s rows%n", layout.get(0), layout.get(1));
        for (String statement : STATEMENTS) {
            double[] millis = new double[runs];
            for (int run = 0; run < runs; run++) {
                String correction = statement + " WHERE " + someEvent(rowan, random);
                millis[run] = time(() -> {
                    JsonNode reply = sql(rowan, correction);
                    if (reply.get(2).asLong() != 1) {
                        throw new IOException("[" + correction + "] did not match exactly one row: " + reply);
                    }
                });
            }
            Arrays.sort(millis);
            System.out.printf(
                    Locale.ROOT, "%-56s %7.0f ms, slowest %.0f ms%n", statement, millis[runs / 2], millis[runs - 1]);
        }
    }

    /** The condition says nothing of the time, so every segment is searched. */
    private String someEvent(DruidApi rowan, Random random) throws IOException {
        JsonNode event = sql(rowan, "SELECT visitor, bytes, millis, page FROM visits LIMIT 1 OFFSET "
                + random.nextLong(rows - rows / 10));
        return "visitor = %s AND bytes = %s AND millis = %s AND page = '%s'"
                .formatted(event.get(0), event.get(1), event.get(2), event.get(3).asString());
    }

    private static void deduplicate(InputFile input, DruidApi rowan) throws IOException, InterruptedException {
        Map<String, Object> once = Map.of("dataSource", "once", "deduplicateBy", List.of("__time", "visitor"));
        print("load with deduplicateBy", () -> rowan.load(input, once));
        print("append the same events again", () -> rowan.append(input, once));
        System.out.println("rows kept: " + sql(rowan, "SELECT COUNT(*) FROM once").get(0));
    }

    private static JsonNode sql(DruidApi rowan, String query) throws IOException {
        return JsonMapper.shared()
                .readTree(rowan.call("/druid/v2/sql", Map.of("query", query, "resultFormat", "array")))
                .get(0);
    }

    private static void print(String name, Step step) throws IOException, InterruptedException {
        System.out.printf(Locale.ROOT, "%-56s %7.0f ms%n", name, time(step));
    }

    private static double time(Step step) throws IOException, InterruptedException {
        long start = System.nanoTime();
        step.run();
        return (System.nanoTime() - start) / 1e6;
    }
}
