package dev.rowan.planner.sql.schema;

import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.table.Catalog;
import dev.rowan.engine.table.Table;
import dev.rowan.engine.type.Field;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** A catalog in which the table that a statement corrects can also be read with the place of each row. */
public record TargetCatalog(Catalog stored, Table target) implements StatementCatalog {
    /** Whoever runs the plan supplies these rows, as for files. */
    public static final String TARGET = Plan.Scan.EXTERNAL + "target";

    public static TargetCatalog of(Catalog stored, Table table) {
        List<Field> fields = Stream.concat(table.fields().stream(), Stream.of(Field.ROW_ID)).toList();
        return new TargetCatalog(stored, new Table(TARGET, table.version(), fields, table.metrics(), table.segments()));
    }

    @Override
    public Optional<Table> table(String name) {
        return name.equals(TARGET) ? Optional.of(target) : stored.table(name);
    }

    @Override
    public List<String> tableNames() {
        return Stream.concat(Stream.of(TARGET), stored.tableNames().stream()).sorted().toList();
    }
}
