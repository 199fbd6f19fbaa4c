package dev.rowan.metadata.database;

import dev.rowan.engine.time.Interval;
import java.util.List;
import tools.jackson.databind.json.JsonMapper;

/** How values that have no SQL type are kept in text columns. */
public final class Columns {
    private Columns() {}

    public static String toJson(Object value) {
        return JsonMapper.shared().writeValueAsString(value);
    }

    public static <T> T fromJson(String json, Class<T> type) {
        return JsonMapper.shared().readValue(json, type);
    }

    public static List<Interval> intervals(String json) {
        return List.of(fromJson(json, Interval[].class));
    }

    /** Free text, less the one character that PostgreSQL cannot store. */
    public static String storable(String text) {
        return text.replace('\0', '\uFFFD');
    }
}
