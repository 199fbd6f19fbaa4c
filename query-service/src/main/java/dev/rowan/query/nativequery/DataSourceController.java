package dev.rowan.query.nativequery;

import dev.rowan.engine.type.Field;
import dev.rowan.query.run.CatalogView;
import dev.rowan.query.run.QueryRunner;
import dev.rowan.query.run.RunningQuery;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Lists tables and their columns, as Druid's Broker does. A table that does not exist has no columns. */
@RestController
@RequestMapping("/druid/v2/datasources")
final class DataSourceController {
    private final QueryRunner runner;

    record Columns(List<String> dimensions, List<String> metrics) {}

    DataSourceController(QueryRunner runner) {
        this.runner = runner;
    }

    @GetMapping
    List<String> names() {
        return read(CatalogView::tableNames);
    }

    @GetMapping("/{name}")
    Columns columns(@PathVariable String name) {
        Columns columns = new Columns(new ArrayList<>(), new ArrayList<>());
        read(catalog -> catalog.table(name)).ifPresent(table -> {
            for (Field field : table.fields()) {
                if (!field.hidden() && !field.equals(Field.TIME)) {
                    (table.metrics().contains(field.name()) ? columns.metrics : columns.dimensions).add(field.name());
                }
            }
        });
        return columns;
    }

    @GetMapping("/{name}/dimensions")
    List<String> dimensions(@PathVariable String name) {
        return columns(name).dimensions();
    }

    @GetMapping("/{name}/metrics")
    List<String> metrics(@PathVariable String name) {
        return columns(name).metrics();
    }

    /** As a query sees it, with the tables and columns that only live rows have. */
    private <T> T read(Function<CatalogView, T> reader) {
        try (RunningQuery query = runner.start(UUID.randomUUID().toString(), Map.of())) {
            return query.read(reader);
        }
    }
}
