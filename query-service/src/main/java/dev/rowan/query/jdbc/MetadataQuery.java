package dev.rowan.query.jdbc;

import dev.rowan.engine.error.RowanException;
import dev.rowan.planner.sql.SqlParameter;
import dev.rowan.planner.sql.SqlTask;
import java.sql.JDBCType;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.calcite.avatica.remote.Service;
import org.jspecify.annotations.Nullable;

/** One of {@link java.sql.DatabaseMetaData}'s lists, as a query with the columns and order that JDBC lays down. */
record MetadataQuery(@Nullable String connectionId, SqlTask task) {
    private static final String TEXT = "CAST(NULL AS VARCHAR)";
    private static final String NUMBER = "CAST(NULL AS INTEGER)";
    private static final String MATCHING = "LIKE ? ESCAPE '\\'";
    private static final String IN_TABLES =
            " WHERE TABLE_CATALOG = COALESCE(?, TABLE_CATALOG) AND TABLE_SCHEMA " + MATCHING
            + " AND TABLE_NAME " + MATCHING;

    static MetadataQuery of(Service.Request request) {
        return switch (request) {
            case Service.CatalogsRequest catalogs -> query(catalogs.connectionId,
                    "SELECT DISTINCT CATALOG_NAME AS TABLE_CAT FROM INFORMATION_SCHEMA.SCHEMATA ORDER BY 1");
            case Service.SchemasRequest schemas -> query(schemas.connectionId, """
                    SELECT SCHEMA_NAME AS TABLE_SCHEM, CATALOG_NAME AS TABLE_CATALOG FROM INFORMATION_SCHEMA.SCHEMATA
                    WHERE CATALOG_NAME = COALESCE(?, CATALOG_NAME) AND SCHEMA_NAME %s ORDER BY 2, 1"""
                    .formatted(MATCHING), text(schemas.catalog), pattern(schemas.schemaPattern));
            case Service.TableTypesRequest types -> query(types.connectionId,
                    "SELECT * FROM (VALUES 'SYSTEM_TABLE', 'TABLE') AS kinds (TABLE_TYPE)");
            case Service.TablesRequest tables -> tables(tables);
            case Service.ColumnsRequest columns -> columns(columns);
            case Service.TypeInfoRequest types -> query(types.connectionId, typeInfo());
            default -> throw RowanException.invalid("The request is incomplete");
        };
    }

    private static MetadataQuery tables(Service.TablesRequest request) {
        List<String> kinds = Objects.requireNonNullElse(request.typeList, List.of("TABLE", "SYSTEM_TABLE"));
        return query(request.connectionId, """
                SELECT TABLE_CATALOG AS TABLE_CAT, TABLE_SCHEMA AS TABLE_SCHEM, TABLE_NAME, TABLE_TYPE,
                  %1$s AS REMARKS, %1$s AS TYPE_CAT, %1$s AS TYPE_SCHEM, %1$s AS TYPE_NAME,
                  %1$s AS SELF_REFERENCING_COL_NAME, %1$s AS REF_GENERATION
                FROM INFORMATION_SCHEMA.TABLES %2$s AND SCALAR_IN_ARRAY(TABLE_TYPE, ?) ORDER BY 4, 1, 2, 3"""
                .formatted(TEXT, IN_TABLES),
                text(request.catalog), pattern(request.schemaPattern), pattern(request.tableNamePattern),
                new SqlParameter("ARRAY", kinds));
    }

    private static MetadataQuery columns(Service.ColumnsRequest request) {
        return query(request.connectionId, """
                SELECT TABLE_CATALOG AS TABLE_CAT, TABLE_SCHEMA AS TABLE_SCHEM, TABLE_NAME, COLUMN_NAME,
                  CAST(JDBC_TYPE AS INTEGER) AS DATA_TYPE, DATA_TYPE AS TYPE_NAME, -1 AS COLUMN_SIZE,
                  -1 AS BUFFER_LENGTH, -1 AS DECIMAL_DIGITS, -1 AS NUM_PREC_RADIX,
                  CASE IS_NULLABLE WHEN 'YES' THEN 1 ELSE 0 END AS NULLABLE, %1$s AS REMARKS,
                  COLUMN_DEFAULT AS COLUMN_DEF, -1 AS SQL_DATA_TYPE, -1 AS SQL_DATETIME_SUB, -1 AS CHAR_OCTET_LENGTH,
                  CAST(ORDINAL_POSITION AS INTEGER) AS ORDINAL_POSITION, IS_NULLABLE, %1$s AS SCOPE_CATALOG,
                  %1$s AS SCOPE_SCHEMA, %1$s AS SCOPE_TABLE, -1 AS SOURCE_DATA_TYPE, 'NO' AS IS_AUTOINCREMENT,
                  'NO' AS IS_GENERATEDCOLUMN
                FROM INFORMATION_SCHEMA.COLUMNS %2$s AND COLUMN_NAME %3$s ORDER BY 1, 2, 3, 17"""
                .formatted(TEXT, IN_TABLES, MATCHING),
                text(request.catalog), pattern(request.schemaPattern), pattern(request.tableNamePattern),
                pattern(request.columnNamePattern));
    }

    private static String typeInfo() {
        String types = Stream.of(JDBCType.BIGINT, JDBCType.FLOAT, JDBCType.DOUBLE, JDBCType.VARCHAR, JDBCType.BOOLEAN,
                        JDBCType.DATE, JDBCType.TIMESTAMP, JDBCType.ARRAY)
                .map(type -> "('%s', %d, %d)".formatted(type, type.getVendorTypeNumber(), Signatures.precision(type)))
                .collect(Collectors.joining(", "));
        return """
                SELECT name AS TYPE_NAME, code AS DATA_TYPE, digits AS "PRECISION",
                  CASE WHEN name = 'VARCHAR' THEN '''' WHEN name IN ('DATE', 'TIMESTAMP') THEN name || ' ''' END
                    AS LITERAL_PREFIX,
                  CASE WHEN name IN ('VARCHAR', 'DATE', 'TIMESTAMP') THEN '''' END AS LITERAL_SUFFIX,
                  %1$s AS CREATE_PARAMS, 1 AS NULLABLE, name = 'VARCHAR' AS CASE_SENSITIVE, 3 AS SEARCHABLE,
                  FALSE AS UNSIGNED_ATTRIBUTE, FALSE AS FIXED_PREC_SCALE, FALSE AS AUTO_INCREMENT,
                  name AS LOCAL_TYPE_NAME, 0 AS MINIMUM_SCALE, 0 AS MAXIMUM_SCALE, %2$s AS SQL_DATA_TYPE,
                  %2$s AS SQL_DATETIME_SUB, 10 AS NUM_PREC_RADIX
                FROM (VALUES %3$s) AS types (name, code, digits) ORDER BY 2""".formatted(TEXT, NUMBER, types);
    }

    private static MetadataQuery query(@Nullable String connectionId, String sql, SqlParameter... parameters) {
        return new MetadataQuery(connectionId, new SqlTask(sql, List.of(parameters), Map.of()));
    }

    private static SqlParameter text(@Nullable String value) {
        return new SqlParameter("VARCHAR", value);
    }

    private static SqlParameter pattern(@Nullable String pattern) {
        return text(Objects.requireNonNullElse(pattern, "%"));
    }
}
