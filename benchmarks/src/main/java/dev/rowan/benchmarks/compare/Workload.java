package dev.rowan.benchmarks.compare;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;

/**
 * Tables and the queries on them, read from a file of SQL. A line {@code -- table: name format granularity} begins the
 * DuckDB query that generates a table, and {@code -- group: name} begins a query.
 */
record Workload(List<Table> tables, List<Query> queries) {
    private static final Pattern HEADING = Pattern.compile("^-- ([\\w-]+): ", Pattern.MULTILINE);

    record Table(String name, String format, String granularity, String generator) {}

    /**
     * @param text Druid SQL or a native query
     * @param duckDbText the same question, where DuckDB spells it another way
     * @param tolerance how far a fraction may differ, relative to its size
     */
    record Query(String group, String name, String text, String duckDbText, double tolerance) {
        String title() {
            return group + ": " + name;
        }
    }

    static Workload read(String name) {
        List<Table> tables = new ArrayList<>();
        List<Query> queries = new ArrayList<>();
        String[] parts = HEADING.splitWithDelimiters(resource("workloads/" + name + ".sql"), 0);
        for (int i = 1; i < parts.length; i += 2) {
            String kind = parts[i].substring("-- ".length(), parts[i].indexOf(':'));
            String[] lines = parts[i + 1].strip().split("\n", 2);
            switch (kind) {
                case "table" -> {
                    String[] words = lines[0].split(" ", 3);
                    tables.add(new Table(words[0], words[1], words[2], lines[1]));
                }
                case "duckdb", "tolerance" -> {
                    Query last = queries.removeLast();
                    queries.add(new Query(last.group(), last.name(), last.text(),
                            kind.equals("duckdb") ? lines[0] : last.duckDbText(),
                            kind.equals("tolerance") ? Double.parseDouble(lines[0]) : last.tolerance()));
                }
                default -> queries.add(new Query(kind, lines[0], lines[1], lines[1], 1e-9));
            }
        }
        return new Workload(tables, queries);
    }

    static String resource(String name) {
        try (InputStream in = Workload.class.getResourceAsStream("/" + name)) {
            if (in == null) {
                throw new IllegalArgumentException("There is no " + name);
            }
            return new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Fills in a query's blanks, so that no two runs ask the same. */
    static String draw(String text, long seed) {
        Random random = new Random(Long.hashCode(seed * 0x9E3779B97F4A7C15L));
        LocalDateTime start = LocalDateTime.of(2026, 3, 1, 0, 0).plusMinutes(random.nextInt(2 * 24 * 60));
        LocalDateTime midnight = start.toLocalDate().atStartOfDay();
        return text.replace("{n}", Integer.toString(random.nextInt(10, 100)))
                .replace("{day}", between(start, start.plusDays(1)))
                .replace("{week}", between(start, start.plusWeeks(1)))
                .replace("{weeks}", between(start, start.plusWeeks(4)))
                .replace("{days}", between(midnight, midnight.plusDays(start.getMinute() % 4 + 25)));
    }

    private static String between(LocalDateTime start, LocalDateTime end) {
        return "__time >= TIMESTAMP '%tF %<tT' AND __time < TIMESTAMP '%tF %<tT'".formatted(start, end);
    }
}
