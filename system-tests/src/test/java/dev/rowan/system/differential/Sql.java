package dev.rowan.system.differential;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One piece of a query, in the two dialects. */
record Sql(String rowan, String duck) {
    static Sql of(String both) {
        return new Sql(both, both);
    }

    /** Fills a template that the dialects share. */
    static Sql same(String template, Object... parts) {
        return each(template, template, parts);
    }

    /** Fills a template for each dialect. A part that is not itself SQL is the same text in both. */
    static Sql each(String rowanTemplate, String duckTemplate, Object... parts) {
        return new Sql(fill(rowanTemplate, parts, Sql::rowan), fill(duckTemplate, parts, Sql::duck));
    }

    private static String fill(String template, Object[] parts, Function<Sql, String> dialect) {
        return template.formatted(Stream.of(parts)
                .map(part -> part instanceof Sql sql ? dialect.apply(sql) : part)
                .toArray());
    }

    static Sql list(List<Sql> items) {
        return new Sql(
                items.stream().map(Sql::rowan).collect(Collectors.joining(", ")),
                items.stream().map(Sql::duck).collect(Collectors.joining(", ")));
    }
}
