package dev.rowan.planner.sql.schema;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.table.Catalog;
import dev.rowan.engine.table.Table;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.calcite.jdbc.CalciteSchema;
import org.apache.calcite.schema.impl.AbstractSchema;

/** Finds the tables that one statement names, and remembers which of the catalog's it was given. */
public final class Schemas {
    public static final String DEFAULT = "druid";
    static final String LOOKUP = "lookup";
    static final List<Field> LOOKUP_FIELDS = List.of(new Field("k", DataType.STRING), new Field("v", DataType.STRING));
    private static final String GENERATED = "$generated";

    private final Catalog catalog;
    private final CalciteSchema root = CalciteSchema.createRootSchema(false, false);
    private final CalciteSchema generated = root.add(GENERATED, new AbstractSchema());
    private final Map<String, List<Field>> used = new HashMap<>();
    private final Set<String> usedLookups = new HashSet<>();

    public Schemas(Catalog catalog, List<SystemTable> systemTables) {
        this.catalog = catalog;
        root.add(DEFAULT, new LazySchema(catalog::tableNames, this::find));
        if (catalog instanceof RenamingCatalog renaming) {
            renaming.schemas().forEach((schema, table) -> root.add(
                    schema, new LazySchema(() -> List.of(table), _ -> find(RenamingCatalog.nameOf(schema, table)))));
        }
        root.add(LOOKUP, new LazySchema(catalog::lookupNames, name -> catalog.lookup(name).map(_ -> lookup(name))));
        Map<String, CalciteSchema> system = new HashMap<>();
        for (SystemTable table : systemTables) {
            List<DataType> types = typesOf(table.fields());
            system.computeIfAbsent(table.schema(), name -> root.add(name, new AbstractSchema()))
                    .add(table.name(), new SourceTable(table.fields(), now -> values(types, table, now)));
        }
    }

    public CalciteSchema root() {
        return root;
    }

    /** The fields, hidden ones included, of each table that has been found. */
    public Map<String, List<Field>> used() {
        return Map.copyOf(used);
    }

    public Set<String> usedLookups() {
        return Set.copyOf(usedLookups);
    }

    /** Makes a table of the rows of several, with their columns matched by name, and gives its qualified name. */
    public List<String> append(List<String> tableNames) {
        Map<String, Field> merged = new LinkedHashMap<>();
        for (String name : tableNames) {
            for (Field field : fieldsOf(name).orElseThrow(() -> RowanException.invalid("Table [%s] not found", name))) {
                merged.merge(field.name(), field, (a, b) -> new Field(a.name(), DataType.wider(a.type(), b.type())));
            }
        }
        List<Field> fields = List.copyOf(merged.values());
        Plan union = new Plan.UnionAll(tableNames.stream().map(name -> scan(name, fields)).toList());
        String name = "APPEND" + generated.getTableNames().size();
        generated.add(name, new SourceTable(fields, _ -> union));
        return List.of(GENERATED, name);
    }

    public static Map<String, String> entriesOf(Catalog catalog, String lookup) {
        return catalog.lookup(lookup).orElseThrow(() -> RowanException.invalid("Lookup [%s] not found", lookup));
    }

    static List<Field> visibleFields(Table table) {
        return table.fields().stream().filter(field -> !field.hidden() || field.equals(Field.ROW_ID)).toList();
    }

    private Optional<List<Field>> fieldsOf(String name) {
        Optional<Table> table = catalog.table(name);
        table.ifPresent(found -> used.put(name, found.fields()));
        return table.map(Schemas::visibleFields);
    }

    private Optional<SourceTable> find(String name) {
        return fieldsOf(name).map(fields -> {
            Plan scan = scan(name, fields);
            return new SourceTable(fields, _ -> scan);
        });
    }

    private static Plan scan(String name, List<Field> fields) {
        return new Plan.Scan(name, fields, Expr.Literal.TRUE);
    }

    private SourceTable lookup(String name) {
        usedLookups.add(name);
        return new SourceTable(LOOKUP_FIELDS, now -> new Plan.Values(
                typesOf(LOOKUP_FIELDS),
                entriesOf(now, name).entrySet().stream()
                        .map(entry -> SystemTable.row(entry.getKey(), entry.getValue()))
                        .toList()));
    }

    private static Plan values(List<DataType> types, SystemTable table, Catalog catalog) {
        return new Plan.Values(types, table.rows().apply(catalog));
    }

    private static List<DataType> typesOf(List<Field> fields) {
        return fields.stream().map(Field::type).toList();
    }
}
