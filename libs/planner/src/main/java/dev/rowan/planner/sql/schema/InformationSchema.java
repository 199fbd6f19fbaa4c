package dev.rowan.planner.sql.schema;

import static dev.rowan.planner.sql.schema.SystemTable.row;

import dev.rowan.engine.table.Catalog;
import dev.rowan.engine.type.Field;
import dev.rowan.planner.sql.ResultColumn;
import dev.rowan.planner.sql.function.AggregateRoutines;
import dev.rowan.planner.sql.function.ScalarRoutines;
import dev.rowan.planner.sql.function.SqlSignature;
import dev.rowan.planner.sql.type.SqlType;
import java.sql.JDBCType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables that describe all tables and functions, with Druid's columns. */
public final class InformationSchema {
    private static final String NAME = "INFORMATION_SCHEMA";
    private static final String CATALOG = "druid";
    private static final long DECIMAL_RADIX = 10;

    private final List<SystemTable> systemTables = new ArrayList<>();

    private record Described(String schema, String name, String kind, List<Field> fields) {}

    private InformationSchema(List<SystemTable> others) {
        add("COLUMNS", this::columns, "TABLE_CATALOG TABLE_SCHEMA TABLE_NAME COLUMN_NAME ORDINAL_POSITION:long"
                + " COLUMN_DEFAULT IS_NULLABLE DATA_TYPE CHARACTER_MAXIMUM_LENGTH CHARACTER_OCTET_LENGTH"
                + " NUMERIC_PRECISION:long NUMERIC_PRECISION_RADIX:long NUMERIC_SCALE:long DATETIME_PRECISION:long"
                + " CHARACTER_SET_NAME COLLATION_NAME JDBC_TYPE:long");
        add("ROUTINES", _ -> routines(),
                "ROUTINE_CATALOG ROUTINE_SCHEMA ROUTINE_NAME ROUTINE_TYPE IS_AGGREGATOR SIGNATURES");
        add("SCHEMATA", _ -> schemata(), "CATALOG_NAME SCHEMA_NAME SCHEMA_OWNER DEFAULT_CHARACTER_SET_CATALOG"
                + " DEFAULT_CHARACTER_SET_SCHEMA DEFAULT_CHARACTER_SET_NAME SQL_PATH");
        add("TABLES", this::tables, "TABLE_CATALOG TABLE_SCHEMA TABLE_NAME TABLE_TYPE IS_JOINABLE IS_BROADCAST");
        systemTables.addAll(others);
    }

    /** The given tables, and those that describe them. */
    public static List<SystemTable> addTo(List<SystemTable> others) {
        return List.copyOf(new InformationSchema(others).systemTables);
    }

    private void add(String name, Function<Catalog, List<List<@Nullable Object>>> rows, String columns) {
        systemTables.add(SystemTable.of(NAME, name, columns, rows));
    }

    private static List<List<@Nullable Object>> schemata() {
        return Stream.of(Schemas.DEFAULT, NAME, Schemas.LOOKUP, "sys", "view")
                .map(schema -> row(CATALOG, schema, null, null, null, null, null))
                .toList();
    }

    private static List<List<@Nullable Object>> routines() {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        ScalarRoutines.all().forEach((name, routine) -> rows.add(routine(name, "NO", routine.signature())));
        AggregateRoutines.all().forEach((name, routine) -> rows.add(routine(name, "YES", routine.signature())));
        AggregateRoutines.STANDARD.forEach(name -> rows.add(row(CATALOG, NAME, name, "FUNCTION", "YES", null)));
        return rows;
    }

    private static List<@Nullable Object> routine(String name, String aggregates, SqlSignature signature) {
        return row(CATALOG, NAME, name, "FUNCTION", aggregates, "'" + name + "(" + signature.text() + ")'");
    }

    private List<List<@Nullable Object>> tables(Catalog catalog) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (Described table : describe(catalog)) {
            String everywhere = table.schema().equals(Schemas.LOOKUP) ? "YES" : "NO";
            rows.add(row(CATALOG, table.schema(), table.name(), table.kind(), everywhere, everywhere));
        }
        return rows;
    }

    private List<List<@Nullable Object>> columns(Catalog catalog) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (Described table : describe(catalog)) {
            long position = 0;
            for (Field field : table.fields()) {
                rows.add(column(table, field, ++position));
            }
        }
        return rows;
    }

    private static List<@Nullable Object> column(Described table, Field field, long position) {
        JDBCType type = ResultColumn.of(field.name(), field.type(), SqlType.of(field)).sqlType();
        boolean time = type == JDBCType.TIMESTAMP;
        boolean whole = type == JDBCType.BIGINT;
        boolean number = whole || field.type().isFloatingPoint();
        boolean text = type == JDBCType.VARCHAR;
        return row(
                CATALOG, table.schema(), table.name(), field.name(), position, "", time ? "NO" : "YES",
                type == JDBCType.OTHER ? field.type().druidName() : type.getName(), null, null,
                number ? Long.valueOf(whole ? 19 : 15) : null, number ? DECIMAL_RADIX : null, whole ? 0L : null,
                time ? 3L : null, text ? "UTF-8" : null, text ? "UTF-8$binary" : null,
                type.getVendorTypeNumber().longValue());
    }

    private List<Described> describe(Catalog catalog) {
        List<Described> tables = new ArrayList<>();
        for (String name : catalog.tableNames()) {
            catalog.table(name)
                    .ifPresent(table ->
                            tables.add(new Described(Schemas.DEFAULT, name, "TABLE", Schemas.visibleFields(table))));
        }
        for (SystemTable table : systemTables) {
            tables.add(new Described(table.schema(), table.name(), "SYSTEM_TABLE", table.fields()));
        }
        for (String name : catalog.lookupNames()) {
            tables.add(new Described(Schemas.LOOKUP, name, "TABLE", Schemas.LOOKUP_FIELDS));
        }
        return tables;
    }
}
