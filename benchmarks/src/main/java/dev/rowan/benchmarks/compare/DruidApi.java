package dev.rowan.benchmarks.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Rowan or Druid, over HTTP, with exact answers and no caches. */
public final class DruidApi implements Contender {
    private static final JsonMapper JSON = JsonMapper.shared();
    private static final Map<String, Object> CONTEXT = Map.of(
            "useCache", false, "populateCache", false, "useApproximateCountDistinct", false,
            "useApproximateTopN", false, "maxSubqueryRows", Integer.MAX_VALUE);

    private final String name;
    private final URI address;

    public DruidApi(String name, URI address) {
        this.name = name;
        this.address = address;
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public void load(InputFile input) throws IOException, InterruptedException {
        load(input, Map.of());
        while (!isServed(input)) {
            Thread.sleep(20);
        }
    }

    /** Druid serves a task's segments some time after it has ended, and its SQL learns of their columns later still. */
    private boolean isServed(InputFile input) throws IOException {
        String table = input.table().name();
        byte[] loaded = call("/druid/coordinator/v1/datasources/" + table
                + "/loadstatus?forceMetadataRefresh=true&interval=1000/3000", null);
        byte[] columns = call("/druid/v2/sql", Map.of("query", "SELECT COLUMN_NAME FROM INFORMATION_SCHEMA.COLUMNS "
                + "WHERE TABLE_SCHEMA = 'druid' AND TABLE_NAME = '" + table + "'"));
        return JSON.readTree(loaded).path(table).asDouble(0) == 100
                && JSON.readTree(columns).findValuesAsString("COLUMN_NAME").containsAll(input.columns().keySet());
    }

    /** @param changes to the spec's {@code dataSchema} */
    void load(InputFile input, Map<String, Object> changes) throws IOException, InterruptedException {
        submit(task(input, changes));
    }

    void append(InputFile input, Map<String, Object> changes) throws IOException, InterruptedException {
        ObjectNode task = task(input, changes);
        task.withObject("/spec/ioConfig").put("appendToExisting", true);
        submit(task);
    }

    private static ObjectNode task(InputFile input, Map<String, Object> changes) {
        ObjectNode task = JSON.valueToTree(spec(input));
        task.withObject("/spec/dataSchema").setAll(JSON.<ObjectNode>valueToTree(changes));
        return task;
    }

    /** Runs a task to its end. */
    public void submit(Object task) throws IOException, InterruptedException {
        await(JSON.readTree(call("/druid/indexer/v1/task", task)).path("task").asString());
    }

    /** Runs an INSERT or a REPLACE to its end. */
    void write(String statement) throws IOException, InterruptedException {
        await(JSON.readTree(call("/druid/v2/sql/task", Map.of("query", statement))).path("taskId").asString());
    }

    private void await(String task) throws IOException, InterruptedException {
        while (true) {
            JsonNode status = JSON.readTree(call("/druid/indexer/v1/task/" + task + "/status", null)).path("status");
            switch (status.path("status").asString()) {
                case "SUCCESS" -> {
                    return;
                }
                case "RUNNING" -> Thread.sleep(20);
                default -> throw new IOException(status.path("errorMsg").toString());
            }
        }
    }

    private static Object spec(InputFile input) {
        List<Map<String, String>> dimensions = new ArrayList<>();
        input.columns().forEach((column, type) -> dimensions.add(Map.of("name", column, "type", switch (type) {
            case "BIGINT", "INTEGER" -> "long";
            case "DOUBLE" -> "double";
            case "JSON" -> "json";
            default -> "string";
        })));
        Workload.Table table = input.table();
        return Map.of("type", "index_parallel", "spec", Map.of(
                "dataSchema", Map.of(
                        "dataSource", table.name(),
                        "timestampSpec", Map.of("column", "ts", "format", "millis"),
                        "dimensionsSpec", Map.of("dimensions", dimensions),
                        "granularitySpec", Map.of("segmentGranularity", table.granularity(), "rollup", false)),
                "ioConfig", Map.of(
                        "type", "index_parallel",
                        "inputSource", Map.of("type", "local", "files", List.of(input.path().toString())),
                        "inputFormat", table.format().equals("csv")
                                ? Map.of("type", "csv", "findColumnsFromHeader", true)
                                : Map.of("type", table.format()))));
    }

    @Override
    public boolean canRun(Workload.Query query) {
        return true;
    }

    @Override
    public Supplier<List<List<@Nullable Object>>> run(Workload.Query query, long seed) throws IOException {
        String text = Workload.draw(query.text(), seed);
        byte[] reply;
        if (text.startsWith("{")) {
            ObjectNode request = (ObjectNode) JSON.readTree(text);
            request.withObjectProperty("context").setAll(JSON.<ObjectNode>valueToTree(CONTEXT));
            reply = call("/druid/v2", request);
        } else {
            reply = call("/druid/v2/sql", Map.of("query", text, "resultFormat", "array", "context", CONTEXT));
        }
        return () -> Answers.rowsOf(JSON.readTree(reply));
    }

    /** This client works on the calling thread alone, and so takes the least from the server's cores. */
    public byte[] call(String path, @Nullable Object body) throws IOException {
        HttpURLConnection connection = (HttpURLConnection) address.resolve(path).toURL().openConnection();
        if (body != null) {
            connection.setDoOutput(true);
            connection.setRequestProperty("Content-Type", "application/json");
            connection.getOutputStream().write(JSON.writeValueAsBytes(body));
        }
        if (connection.getResponseCode() >= HttpURLConnection.HTTP_BAD_REQUEST) {
            throw new IOException(new String(connection.getErrorStream().readAllBytes(), UTF_8));
        }
        try (InputStream reply = connection.getInputStream()) {
            return reply.readAllBytes();
        }
    }

    @Override
    public void close() {}
}
