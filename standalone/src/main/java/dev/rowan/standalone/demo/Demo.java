package dev.rowan.standalone.demo;

import dev.rowan.standalone.RowanClient;
import dev.rowan.standalone.command.RowPrinter;
import dev.rowan.standalone.command.SqlCommand;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Loads sample events and queries them, through the same API as any client. */
public final class Demo {
    private static final String TABLE = "demo_events";
    private static final String LIVE_TABLE = "demo_live";
    private static final String LIVE_QUERY = """
            SELECT COUNT(*) AS events, MAX(__time) AS newest
            FROM %s WHERE __time > CURRENT_TIMESTAMP - INTERVAL '1' MINUTE
            """.formatted(LIVE_TABLE);
    private static final int LIVE_ANSWERS = 3;
    private static final int BAR_WIDTH = 30;

    private static final String QUERY = """
              SELECT country, COUNT(*) AS events, COUNT(DISTINCT visitor) AS visitors,
                     CAST(SUM(revenue) AS BIGINT) AS revenue
              FROM %s
              WHERE device = 'phone'
              GROUP BY country ORDER BY events DESC LIMIT 5
            """.formatted(TABLE);

    private final RowanClient rowan;
    private final PrintStream out;

    public Demo(RowanClient rowan, PrintStream out) {
        this.rowan = rowan;
        this.out = out;
    }

    /** The events pass through a file in the folder, which must be an input root. */
    public void run(Path folder, int rows) throws IOException {
        if (rowan.hasTable(TABLE)) {
            out.printf("%nThe table %s is already loaded.%n", TABLE);
        } else {
            load(Files.createDirectories(folder).resolve(TABLE + ".csv"), rows);
        }
        out.printf("%n%s%n", QUERY);
        SqlCommand.print(rowan, QUERY, RowPrinter.TABLE, out);
    }

    private void load(Path file, int rows) throws IOException {
        out.printf(Locale.ROOT, "%nGenerating %,d events...%n", rows);
        SampleEvents.write(file, rows);
        long start = System.nanoTime();
        String task = rowan.submit(spec(file));
        rowan.await(task, () -> {
            long done = rowan.report(task).path("rowStats").path("buildSegments").path("processed").asLong();
            int filled = (int) (BAR_WIDTH * done / rows);
            out.printf(
                    Locale.ROOT, "\rLoading [%s%s] %,d rows", "#".repeat(filled), ".".repeat(BAR_WIDTH - filled), done);
        });
        out.printf(Locale.ROOT, " in %.1f s%n", (System.nanoTime() - start) / 1e9);
        Files.delete(file);
    }

    private static String spec(Path file) {
        return """
                {"type": "index_parallel", "spec": {
                  "dataSchema": {
                    "dataSource": "%s",
                    "timestampSpec": {"column": "time", "format": "millis"},
                    "dimensionsSpec": {"dimensions": ["country", "device", "action", "product",
                      {"type": "long", "name": "visitor"}, {"type": "double", "name": "revenue"}]},
                    "granularitySpec": {"segmentGranularity": "day", "rollup": false}},
                  "ioConfig": {
                    "type": "index_parallel",
                    "inputSource": {"type": "local", "files": [%s]},
                    "inputFormat": {"type": "csv", "findColumnsFromHeader": true}}}}"""
                .formatted(TABLE, JsonMapper.shared().writeValueAsString(file.toString()));
    }

    /** Starts a stream that runs until the process ends, and shows that its events can be queried at once. */
    public void stream() {
        out.printf("%nPushing %,d events a second to %s...%n%n%s%n", LiveEvents.PER_SECOND, LIVE_TABLE, LIVE_QUERY);
        new LiveEvents(rowan, LIVE_TABLE).start();
        for (int shown = 0; shown < LIVE_ANSWERS; shown++) {
            LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(1));
            if (rowan.hasTable(LIVE_TABLE)) {
                JsonNode answer = rowan.sql(LIVE_QUERY).path(0);
                out.printf(Locale.ROOT, "%,8d events, the newest from %s%n",
                        answer.path("events").asLong(), answer.path("newest").asString());
            }
        }
    }

    public void invite() {
        out.printf("""

                Rowan keeps serving and streaming until you press Ctrl-C. Open %s, or try a query:

                  curl %s/druid/v2/sql -H 'Content-Type: application/json' \\
                    -d '{"query": "SELECT device, COUNT(*) AS events FROM %s GROUP BY 1"}'

                """, rowan.address(), rowan.address(), TABLE);
    }
}
