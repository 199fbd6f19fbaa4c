package dev.rowan.system.testing;

import dev.rowan.standalone.RowanClient;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A table of numbered sales over ten days, whose totals are known without asking Rowan. */
public record Sales(RowanClient rowan, String table) {
    private static final int DAYS = 10;
    private static final int SHOPS = 7;

    public record Totals(long rows, long amount, long shops) {
        /** Of one copy of {@link #write}'s file. */
        public static Totals of(long rows) {
            return new Totals(rows, rows * (rows - 1) / 2, SHOPS);
        }

        public Totals plus(Totals other) {
            return new Totals(rows + other.rows, amount + other.amount, SHOPS);
        }
    }

    public static Path write(Path file, int rows) throws IOException {
        try (Writer out = Files.newBufferedWriter(file)) {
            for (int row = 0; row < rows; row++) {
                out.write(Duration.ofDays(row % DAYS).toMillis() + row + ",shop-" + row % SHOPS + "," + row + "\n");
            }
        }
        return file;
    }

    public String spec(boolean append, List<Path> files) {
        String paths = JsonMapper.shared().writeValueAsString(files.stream().map(Path::toString).toList());
        return """
                {"type": "index_parallel", "spec": {
                  "dataSchema": {
                    "dataSource": "%s",
                    "timestampSpec": {"column": "time", "format": "millis"},
                    "dimensionsSpec": {"dimensions": ["shop", {"type": "long", "name": "amount"}]},
                    "granularitySpec": {"segmentGranularity": "day", "rollup": false}},
                  "ioConfig": {
                    "type": "index_parallel", "appendToExisting": %s,
                    "inputSource": {"type": "local", "files": %s},
                    "inputFormat": {"type": "csv", "columns": ["time", "shop", "amount"]}}}}"""
                .formatted(table, append, paths);
    }

    /** Returns the id of the task, once it has succeeded. */
    public String append(Path file) {
        return run(spec(true, List.of(file)));
    }

    public String overwrite(Path file) {
        return run(spec(false, List.of(file)));
    }

    /** A query of {@link #write}'s file, with the table's columns. */
    public static String select(Path file) {
        return """
                SELECT * FROM TABLE(LOCALFILES(files => '%s', format => 'csv'))
                  (__time BIGINT, shop VARCHAR, amount BIGINT)
                """.formatted(file);
    }

    private String run(String spec) {
        String task = rowan.submit(spec);
        rowan.await(task, () -> {});
        return task;
    }

    public Totals totals() {
        JsonNode row = rowan.sql("SELECT COUNT(*) AS n, SUM(amount) AS amount, COUNT(DISTINCT shop) AS shops FROM "
                + table).get(0);
        return new Totals(row.path("n").asLong(), row.path("amount").asLong(), row.path("shops").asLong());
    }
}
