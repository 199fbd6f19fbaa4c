package dev.rowan.benchmarks.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** ClickHouse, through its chDB package for Node.js. It takes the tables and queries that need no translation. */
final class ClickHouse implements Contender {
    private static final String PACKAGE = "chdb@3.4.0";

    private final Process process;
    private final BufferedReader replies;
    private final BufferedWriter statements;

    ClickHouse(Path tools, Path folder) throws IOException, InterruptedException {
        if (!Files.exists(tools.resolve("node_modules/chdb"))) {
            new ProcessBuilder("npm", "install", "--silent", "--prefix", tools.toString(), PACKAGE)
                    .inheritIO().start().waitFor();
        }
        Path script = Files.writeString(tools.resolve("clickhouse.js"), Workload.resource("clickhouse.js"));
        ProcessBuilder node = new ProcessBuilder("node", script.toString(), folder.resolve("clickhouse").toString());
        node.environment().put("TZ", "UTC");
        process = node.redirectError(ProcessBuilder.Redirect.INHERIT).start();
        replies = process.inputReader(UTF_8);
        statements = process.outputWriter(UTF_8);
        execute("CREATE DATABASE IF NOT EXISTS comparison");
        execute("USE comparison");
    }

    @Override
    public String name() {
        return "ClickHouse";
    }

    @Override
    public void load(InputFile input) throws IOException {
        if (!input.table().format().equals("csv")) {
            throw new IOException("only CSV tables are loaded");
        }
        // Inference makes a column nullable, and so slower, only where the file has a null in it.
        execute(("CREATE OR REPLACE TABLE %s ENGINE = MergeTree ORDER BY __time AS SELECT fromUnixTimestamp64Milli(ts)"
                + " AS __time, * EXCEPT ts FROM file(%s, CSVWithNames) SETTINGS schema_inference_make_columns_nullable"
                + " = 'auto'").formatted(input.table().name(), DuckDb.quoted(input.path())));
    }

    @Override
    public boolean canRun(Workload.Query query) {
        return query.text().equals(query.duckDbText());
    }

    @Override
    public Supplier<List<List<@Nullable Object>>> run(Workload.Query query, long seed) throws IOException {
        String reply = execute(Workload.draw(query.text(), seed));
        return () -> Answers.rowsOf(JsonMapper.shared().readTree(reply));
    }

    String execute(String statement) throws IOException {
        statements.write(statement.replace('\n', ' ') + "\n");
        statements.flush();
        String reply = replies.readLine();
        if (reply == null || !reply.startsWith("[")) {
            throw new IOException(reply);
        }
        return reply;
    }

    @Override
    public void close() {
        process.destroy();
    }
}
