package dev.rowan.planner.sql.schema;

import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.Plans;
import dev.rowan.engine.table.Catalog;
import dev.rowan.engine.table.Table;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** A catalog, and some of its tables under the names that stand for them in one statement's text. */
public record RenamingCatalog(Catalog stored, Map<String, String> realNames) implements StatementCatalog {
    /** What a table of one of the statement's own schemas is called here. */
    public static String nameOf(String schema, String table) {
        return schema + "/" + table;
    }

    /** The statement's own schemas, each with its one table. */
    Map<String, String> schemas() {
        return realNames.keySet().stream().collect(Collectors.toMap(
                name -> name.substring(0, name.indexOf('/')), name -> name.substring(name.indexOf('/') + 1)));
    }

    /** The plan with the names by which the stored catalog knows its tables. */
    public Plan resolve(Plan plan) {
        return plan instanceof Plan.Scan scan
                ? new Plan.Scan(realName(scan.table()), scan.fields(), scan.filter())
                : Plans.replaceInputs(plan, this::resolve);
    }

    public String realName(String name) {
        return realNames.getOrDefault(name, name);
    }

    @Override
    public Optional<Table> table(String name) {
        return stored.table(realName(name));
    }

    @Override
    public List<String> tableNames() {
        return stored.tableNames();
    }
}
