package dev.rowan.connectors.fields;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowan.engine.type.DataType;
import java.net.URLDecoder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Reads columns from the folders of a path, as in {@code sales/day=2026-09-01/region=eu%20west/part-0.parquet}. */
public final class HiveFolders {
    private static final String NULL_VALUE = "__HIVE_DEFAULT_PARTITION__";

    private HiveFolders() {}

    /** One string for each key. */
    public static Map<String, FieldValues> of(String location) {
        boolean isUrl = location.startsWith("http://") || location.startsWith("https://");
        List<String> parts = List.of((isUrl ? location.split("[?#]", 2)[0] : location).split("/", -1));
        Map<String, FieldValues> columns = new LinkedHashMap<>();
        for (String folder : parts.subList(0, parts.size() - 1)) {
            int equals = folder.indexOf('=');
            if (equals > 0) {
                String value = unescape(folder.substring(equals + 1));
                columns.put(unescape(folder.substring(0, equals)), FieldValues.of(DataType.STRING,
                        FieldValues.Meaning.PLAIN, value.isEmpty() || value.equals(NULL_VALUE) ? null : value));
            }
        }
        return columns;
    }

    /** Unlike in a form, a plus is itself, and so is a percent sign that starts no escape. */
    private static String unescape(String text) {
        return URLDecoder.decode(text.replaceAll("%(?!\\p{XDigit}{2})", "%25").replace("+", "%2B"), UTF_8);
    }
}
