package dev.rowan.standalone.demo;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Lays out a query's rows in columns, with numbers to the right. */
final class TextTable {
    private TextTable() {}

    static String of(JsonNode rows) {
        if (rows.isEmpty()) {
            return "(no rows)\n";
        }
        List<StringBuilder> lines = Stream.generate(StringBuilder::new).limit(rows.size() + 2L).toList();
        for (String column : rows.get(0).propertyNames()) {
            List<String> cells = new ArrayList<>(List.of(column));
            rows.forEach(row -> cells.add(row.path(column).asString("")));
            int width = cells.stream().mapToInt(String::length).max().orElseThrow();
            cells.add(1, "-".repeat(width));
            String format = "  %" + (rows.get(0).path(column).isNumber() ? "" : "-") + width + "s";
            for (int line = 0; line < cells.size(); line++) {
                lines.get(line).append(format.formatted(cells.get(line)));
            }
        }
        return lines.stream().map(line -> line.toString().stripTrailing() + "\n").collect(Collectors.joining());
    }
}
