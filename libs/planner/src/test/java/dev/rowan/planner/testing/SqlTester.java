package dev.rowan.planner.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.rowan.engine.table.Table;
import java.sql.JDBCType;
import java.time.Instant;

/**
 * SQL in, and rows or an exact error out, on real segments. Every query is planned both through the cache and as
 * written, and the two must agree. A row is its values joined by {@code |}, with times and booleans as clients see them.
 */
public final class SqlTester implements Catalog {
    public static final String NOW = "2024-06-15T10:20:30.456Z";

    private final Path folder;
    private final PlanTester runner;
    private final SqlPlanner planner = new SqlPlanner(List.of(), Clock.fixed(Instant.parse(NOW), ZoneOffset.UTC));
    private final Map<String, Table> tables = new TreeMap<>();
    private final Map<String, Map<String, String>> lookups = new TreeMap<>();

    public SqlTester(Path folder) {
        this.folder = folder;
        this.runner = new PlanTester(folder, PlanTester.AMPLE_MEMORY, 1);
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
        List<List<?>> parsed = rows.lines().<List<?>>map(line -> (List<?>) JsonValues.parse(line)).toList();
        List<List<Object>> values = new ArrayList<>();
        values.add(parsed.stream().<Object>map(row -> Instants.parse((String) row.getFirst())).toList());
        for (int column = 1; column < fields.size(); column++) {
            int index = column;
            values.add(parsed.stream().<Object>map(row -> row.get(index)).toList());
        }
        String id = UUID.randomUUID().toString();
        Segment segment = StoredTable.write(folder.resolve(id), fields, values).segment();
        List<Interval> always = List.of(Interval.ETERNITY);
        runner.addTable(name, List.of(new SegmentSlice(segment, always)));
        SegmentRef reference = new SegmentRef(id, id, Interval.ETERNITY, always,
                (Long) values.getFirst().getFirst(), (Long) values.getFirst().getLast(), parsed.size(), 0);
        tables.put(name, new Table(name, 1, fields, Set.of(), List.of(reference)));
        return this;
    }

    public SqlTester lookup(String name, Map<String, String> entries) {
        lookups.put(name, entries);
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
        return runner.rows(Optimizer.optimize(query.plan(), this)).stream()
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

    @Override
    public List<String> tableNames() {
        return List.copyOf(tables.keySet());
    }

    @Override
    public Optional<Table> table(String name) {
        return Optional.ofNullable(tables.get(name));
    }

    @Override
    public List<String> lookupNames() {
        return List.copyOf(lookups.keySet());
    }

    @Override
    public Optional<Map<String, String>> lookup(String name) {
        return Optional.ofNullable(lookups.get(name));
    }
}
