package dev.rowan.planner.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.exec.Engine;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.MemoryBudget;
import dev.rowan.engine.exec.RowSource;
import dev.rowan.engine.operator.PlanInputs;
import dev.rowan.engine.operator.PlanRunner;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.PlanExecutor;
import dev.rowan.engine.scan.SegmentSlice;
import dev.rowan.engine.segment.Segment;
import dev.rowan.engine.segment.SegmentWriter;
import dev.rowan.engine.table.Catalog;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.table.Table;
import dev.rowan.engine.time.Instants;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import dev.rowan.engine.type.JsonValues;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Vector;
import dev.rowan.planner.optimize.Optimizer;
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
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * SQL in, and rows or an exact error out, on real segments. Every query is planned both through the cache and as
 * written, and the two must agree. A row is its values joined by {@code |}, with times and booleans as clients see them.
 */
public final class SqlTester implements Catalog, PlanInputs {
    public static final String NOW = "2024-06-15T10:20:30.456Z";
    private static final long MEMORY = 1L << 28;

    private final Path folder;
    private final Map<String, List<SegmentSlice>> segments = new HashMap<>();
    private final SqlPlanner planner = new SqlPlanner(List.of(), Clock.fixed(Instant.parse(NOW), ZoneOffset.UTC));
    private final Map<String, Table> tables = new TreeMap<>();
    private final Map<String, Map<String, String>> lookups = new TreeMap<>();

    public SqlTester(Path folder) {
        this.folder = folder;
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
        try (SegmentWriter writer = new SegmentWriter(folder.resolve(id))) {
            for (int column = 0; column < fields.size(); column++) {
                writer.add(fields.get(column), Vector.of(fields.get(column).type(), values.get(column)));
            }
            writer.finish();
        }
        List<Interval> always = List.of(Interval.ETERNITY);
        segments.put(name, List.of(new SegmentSlice(Segment.open(folder.resolve(id)), always)));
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
        PlanExecutor executor = (plan, consumer) -> {
            try (Engine engine = new Engine(folder, 1, new MemoryBudget(MEMORY, MEMORY), Batch.MAX_ROWS);
                    Execution execution = engine.start()) {
                execution.stream(new PlanRunner(execution, this).open(Optimizer.optimize(plan, this)), consumer);
            }
        };
        return executor.rows(query.plan()).stream()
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
    public List<SegmentSlice> segments(Plan.Scan scan) {
        return segments.get(scan.table());
    }

    @Override
    public RowSource input(Plan.Input input) {
        throw new AssertionError("SQL reads only tables");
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
