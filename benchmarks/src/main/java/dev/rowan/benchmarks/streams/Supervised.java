package dev.rowan.benchmarks.streams;

import dev.rowan.benchmarks.compare.DruidApi;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A table of Rowan or Druid that a supervisor fills from a topic, until this is closed. */
final class Supervised implements AutoCloseable {
    private static final List<String> ROLLED_UP_BY = List.of("country", "device", "channel", "event_type");
    private static final List<String> TEXTS = List.of("campaign", "browser", "url", "referrer");
    private static final List<String> NUMBERS = List.of("tenant_id", "user_id", "status", "latency_ms", "size_bytes");
    private static final Map<String, Object> UNCACHED = Map.of("useCache", false, "populateCache", false);
    private static final AtomicInteger TABLES = new AtomicInteger();

    private final DruidApi database;
    private final String table;
    private final boolean rollup;

    /** @param tasks how many Druid runs */
    Supervised(DruidApi database, Topic topic, boolean rollup, boolean deduplicates, int tasks) throws IOException {
        this.database = database;
        this.rollup = rollup;
        table = topic.name + "_" + TABLES.incrementAndGet();
        Map<String, Object> schema = new HashMap<>(dataSchema());
        if (deduplicates) {
            schema.put("deduplicateBy", List.of("ts", "user_id", "size_bytes"));
        }
        database.call("/druid/indexer/v1/supervisor", Map.of("type", "kafka", "spec", Map.of(
                "dataSchema", schema,
                "ioConfig", Map.of(
                        "topic", topic.name,
                        "consumerProperties", Map.of("bootstrap.servers", topic.brokers),
                        "inputFormat", Map.of("type", "json"),
                        "useEarliestOffset", true,
                        "taskCount", tasks,
                        "startDelay", "PT0S",
                        "period", "PT1S"))));
    }

    private Map<String, Object> dataSchema() {
        List<Object> dimensions = new ArrayList<>(ROLLED_UP_BY);
        if (!rollup) {
            dimensions.addAll(TEXTS);
            NUMBERS.forEach(name -> dimensions.add(Map.of("type", "long", "name", name)));
            dimensions.add(Map.of("type", "double", "name", "revenue"));
        }
        List<Object> metrics = List.of(
                Map.of("type", "count", "name", "n"),
                Map.of("type", "doubleSum", "name", "revenue", "fieldName", "revenue"),
                Map.of("type", "longMax", "name", "latency_ms", "fieldName", "latency_ms"));
        return Map.of(
                "dataSource", table,
                "timestampSpec", Map.of("column", "ts", "format", "millis"),
                "dimensionsSpec", Map.of("dimensions", dimensions),
                "metricsSpec", rollup ? metrics : List.of(),
                "granularitySpec",
                Map.of("segmentGranularity", "day", "queryGranularity", rollup ? "hour" : "none", "rollup", rollup));
    }

    /** Native queries, as Druid's SQL learns of a new table only some seconds later. */
    long events() throws IOException {
        Object count = rollup
                ? Map.of("type", "longSum", "name", "n", "fieldName", "n")
                : Map.of("type", "count", "name", "n");
        return ask(Map.of("queryType", "timeseries", "granularity", "all", "intervals", List.of("2000/3000"),
                "aggregations", List.of(count))).path("n").asLong(0);
    }

    /** The time of the newest event that a query sees, or 0. */
    long newest() throws IOException {
        JsonNode time = ask(Map.of("queryType", "timeBoundary", "bound", "maxTime")).path("maxTime");
        return time.isString() ? Instant.parse(time.asString()).toEpochMilli() : 0;
    }

    long segments() throws IOException {
        String query = "SELECT COUNT(*) AS n FROM sys.segments WHERE datasource = '" + table + "'";
        return get("/druid/v2/sql", Map.of("query", query)).path(0).path("n").asLong();
    }

    long heapBytes() throws IOException {
        return get("/status", null).path("memory").path("usedMemory").asLong();
    }

    private JsonNode ask(Map<String, Object> query) throws IOException {
        Map<String, Object> request = new HashMap<>(query);
        request.putAll(Map.of("dataSource", table, "context", UNCACHED));
        return get("/druid/v2", request).path(0).path("result");
    }

    private JsonNode get(String path, @Nullable Object body) throws IOException {
        return JsonMapper.shared().readTree(database.call(path, body));
    }

    /** Druid's tasks would go on to publish their segments, at the cost of the next measurement. */
    @Override
    public void close() throws IOException {
        database.call("/druid/indexer/v1/supervisor/" + table + "/terminate", Map.of());
        for (JsonNode task : get("/druid/indexer/v1/tasks?state=running&datasource=" + table, null)) {
            database.call("/druid/indexer/v1/task/" + task.path("id").asString() + "/shutdown", Map.of());
        }
    }
}
