package dev.rowan.query.nativequery;

import dev.rowan.engine.type.Field;
import dev.rowan.query.run.CatalogCache;
import java.util.ArrayList;
import java.util.List;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

/** Lists tables and their columns, as Druid's Broker does. A table that does not exist has no columns. */
@RestController
@RequestMapping("/druid/v2/datasources")
final class DataSourceController {
    private final CatalogCache catalogs;

    record Columns(List<String> dimensions, List<String> metrics) {}

    DataSourceController(CatalogCache catalogs) {
        this.catalogs = catalogs;
    }

    @GetMapping
    List<String> names() {
        return catalogs.current().tableNames();
    }

    @GetMapping("/{name}")
    Columns columns(@PathVariable String name) {
        Columns columns = new Columns(new ArrayList<>(), new ArrayList<>());
        catalogs.current().table(name).ifPresent(table -> {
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
}
