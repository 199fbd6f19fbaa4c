package dev.rowan.planner.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.time.Instants;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import dev.rowan.engine.type.JsonValues;
import dev.rowan.planner.sql.PlannedQuery;
import dev.rowan.planner.sql.SqlParameter;
import dev.rowan.planner.sql.SqlPlanner;
import dev.rowan.planner.sql.SqlStatement;
import java.nio.file.Path;
import java.sql.JDBCType;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * SQL in, and rows or an exact error out, on real segments. Every query is planned both through the cache and as
 * written, and the two must agree. A row is its values joined by {@code |}, with times and booleans spelled out.
 */
public final class SqlTester extends TestCatalog {
    public static final String NOW = "2024-06-15T10:20:30.456Z";

    private final SqlPlanner planner = new SqlPlanner(List.of(), Clock.fixed(Instant.parse(NOW), ZoneOffset.UTC));

    public SqlTester(Path folder) {
        super(folder);
    }

    /**
     * Adds or replaces a table.
     *
     * @param columns those after {@code __time}, such as {@code "name STRING, tags ARRAY<STRING>"}
     * @param rows a JSON array on each line, in order of the ISO time that it starts with
     */
    public SqlTester table(String name, String columns, String rows) {
        List<Field> fields = new ArrayList<>(List.of(Field.TIME));
        for (String column : columns.split(", ", -1)) {
            int space = column.lastIndexOf(' ');
            fields.add(new Field(column.substring(0, space), DataType.parse(column.substring(space + 1))));
        }
        List<List<Object>> parsed = new ArrayList<>();
        for (String line : rows.lines().toList()) {
            List<Object> row = new ArrayList<>((List<?>) JsonValues.parse(line));
            row.set(0, Instants.parse((String) row.getFirst()));
            parsed.add(row);
        }
        dropTable(name);
        addSegment(name, fields, Set.of(), parsed, Interval.ETERNITY);
        return this;
    }

    public SqlTester lookup(String name, Map<String, String> entries) {
        addLookup(name, entries);
        return this;
    }

    public SqlPlanner planner() {
        return planner;
    }

    public PlannedQuery plan(String sql, SqlParameter... parameters) {
        return planner.plan(new SqlStatement(sql, List.of(parameters), Map.of()), this);
    }

    public List<String> rows(String sql, SqlParameter... parameters) {
        List<String> rows = run(plan(sql, parameters));
        assertThat(run(planner.planAsWritten(new SqlStatement(sql, List.of(parameters), Map.of()), this)))
                .as("the rows without the plan cache")
                .containsExactlyInAnyOrderElementsOf(rows);
        return rows;
    }

    /** The message with which the query is refused. */
    public String error(String sql, SqlParameter... parameters) {
        RowanException error = catchThrowableOfType(RowanException.class, () -> run(plan(sql, parameters)));
        assertThat(error).as("the refusal of %s", sql).isNotNull();
        assertThat(error.category()).isEqualTo(RowanException.Category.INVALID_INPUT);
        return error.getMessage();
    }

    public List<String> run(PlannedQuery query) {
        return rows(query.plan()).stream()
                .map(row -> IntStream.range(0, row.size())
                        .mapToObj(column -> show(row.get(column), query.columns().get(column).sqlType(), query))
                        .collect(Collectors.joining("|")))
                .toList();
    }

    private static String show(Object value, JDBCType type, PlannedQuery query) {
        if (value instanceof Long time && (type == JDBCType.TIMESTAMP || type == JDBCType.DATE)) {
            return Instants.format(time, query.zone()).replace(":00.000", "");
        }
        if (value instanceof Long truth && type == JDBCType.BOOLEAN) {
            return Boolean.toString(truth != 0);
        }
        return value instanceof String text ? text : JsonValues.write(value);
    }
}
