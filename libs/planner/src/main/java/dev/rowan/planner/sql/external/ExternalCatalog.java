package dev.rowan.planner.sql.external;

import static java.util.Objects.requireNonNull;

import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.Plans;
import dev.rowan.engine.table.Catalog;
import dev.rowan.engine.table.Table;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import dev.rowan.planner.sql.schema.StatementCatalog;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** A catalog, and one statement's external tables under the names that stand for them in its text. */
public record ExternalCatalog(Catalog stored, Map<String, ExternalInput> inputs, Set<String> multiValueColumns)
        implements StatementCatalog {
    @Override
    public Optional<Table> table(String name) {
        ExternalInput input = inputs.get(name);
        if (input == null) {
            return stored.table(name);
        }
        List<Field> fields = input.columns().stream()
                .map(column -> column.type().equals(DataType.STRING) && multiValueColumns.contains(column.name())
                        ? new Field(column.name(), DataType.MULTI_STRING)
                        : column)
                .toList();
        return Optional.of(new Table(name, 0, fields, Set.of(), List.of()));
    }

    /** The plan with the names by which any node can read these tables. */
    public Plan resolve(Plan plan) {
        return plan instanceof Plan.Scan scan && inputs.containsKey(scan.table())
                ? new Plan.Scan(requireNonNull(inputs.get(scan.table())).table().tableName(), scan.fields(),
                        scan.filter())
                : Plans.replaceInputs(plan, this::resolve);
    }

    @Override
    public List<String> tableNames() {
        return Stream.concat(inputs.keySet().stream(), stored.tableNames().stream()).sorted().toList();
    }
}
