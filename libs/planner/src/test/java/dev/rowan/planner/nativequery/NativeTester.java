package dev.rowan.planner.nativequery;

import dev.rowan.engine.function.Conversions;
import dev.rowan.engine.time.Instants;
import dev.rowan.engine.time.Intervals;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import dev.rowan.planner.testing.TestCatalog;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Answers native queries over a few small tables. */
final class NativeTester {
    /** Test queries leave the quotes off their field names. */
    static final JsonMapper JSON = JsonMapper.builder().enable(JsonReadFeature.ALLOW_UNQUOTED_PROPERTY_NAMES).build();

    private final TestCatalog catalog;
    private final Map<String, SegmentOrigin> origins = new HashMap<>();

    NativeTester(Path folder) {
        catalog = new TestCatalog(folder);
        catalog.addLookup("countries", Map.of("Bern", "CH", "Cork", "IE", "Oslo", "NO"));
        Clause sales = Clause.of(JSON.readTree(NativeTester.class.getResourceAsStream("/native/sales.json")), "");
        List<Field> fields = new ArrayList<>();
        sales.get("columns").entries().forEach((name, type) -> fields.add(new Field(name, DataType.parse(type))));
        List<List<Object>> rows = sales.get("rows").map(NativeTester::row);
        addSegment("sales", fields, rows.subList(0, 4), "2025-03-01/P2D", Map.of());
        addSegment("sales", fields, rows.subList(4, 8), "2025-03-05/P6D", Map.of());
        addSegment("trimmed", fields, rows, "2025-03-03/P8D", Map.of());

        List<Field> metrics = List.of(Field.TIME,
                new Field("events", DataType.LONG), new Field("level", DataType.LONG), Field.eventTimeOf("level"));
        long day = Instants.parse("2025-03-01");
        addSegment("daily", metrics, List.of(List.of(day, 1L, 5L, day + 9), List.of(day, 2L, 7L, day + 3)),
                "2025-03-01/P1D", metricsSpec("longLast"));
        addSegment("daily", metrics, List.of(List.of(day + 1, 1L, 8L, day + 2)),
                "2025-03-01/P1D", metricsSpec("longMax"));
    }

    private static List<Object> row(Clause json) {
        List<Object> row = new ArrayList<>((List<?>) json.value());
        row.set(0, Instants.parse((String) row.getFirst()));
        // The one FLOAT column.
        row.set(7, Conversions.toFloat(row.get(7)));
        return row;
    }

    private static Map<String, Map<String, Object>> metricsSpec(String levelType) {
        return Map.of(
                "events", Map.of("type", "count", "name", "events"),
                "level", Map.of("type", levelType, "name", "level", "fieldName", "reading"));
    }

    private void addSegment(String name, List<Field> fields, List<List<Object>> rows, String visible,
            Map<String, Map<String, Object>> metrics) {
        String id = catalog.addSegment(name, fields, metrics.keySet(), rows, Intervals.parse(visible));
        origins.put(id, new SegmentOrigin(fields, metrics, "DAY", !metrics.isEmpty(), Map.of()));
    }

    /** The query's datasource is {@code sales} and its interval is 2025, unless it says otherwise. */
    String answer(String... overlays) {
        ObjectNode query = JSON.createObjectNode().put("dataSource", "sales").put("intervals", "2025/2026");
        Stream.of(overlays).forEach(overlay -> query.setAll((ObjectNode) JSON.readTree(overlay)));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (JsonGenerator json = JSON.createGenerator(out)) {
            NativeQueries.prepare(Clause.of(query, ""), catalog, catalog,
                    table -> table.segments().stream().map(segment -> origins.get(segment.id())).toList()).accept(json);
        }
        return out.toString(StandardCharsets.UTF_8);
    }
}
