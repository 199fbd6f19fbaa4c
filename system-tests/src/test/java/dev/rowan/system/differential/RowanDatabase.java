package dev.rowan.system.differential;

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
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.type.Field;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Vector;
import dev.rowan.planner.optimize.Optimizer;
import dev.rowan.planner.sql.SqlPlanner;
import dev.rowan.planner.sql.SqlStatement;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** The tables as segments of a random layout, under an engine with random settings. */
final class RowanDatabase implements Catalog, PlanInputs, AutoCloseable {
    private final Dice dice;
    private final Path folder;
    private final String timeZone;
    private final Engine engine;
    private final SqlPlanner planner = new SqlPlanner(List.of(), Clock.systemUTC());
    private final Map<String, Table> tables = new TreeMap<>();
    private final Map<String, List<SegmentSlice>> slices = new HashMap<>();

    RowanDatabase(List<RandomTable> generated, String timeZone, Dice dice, Path folder) throws IOException {
        this.dice = dice;
        this.folder = Files.createDirectories(folder);
        this.timeZone = timeZone;
        MemoryBudget memory =
                new MemoryBudget(dice.pick(List.of(4L << 10, 64L << 10, 256L << 20, 256L << 20)), 512L << 20);
        engine = new Engine(folder, dice.between(1, 3), memory, dice.pick(List.of(7, 64, Batch.MAX_ROWS)));
        for (RandomTable table : generated) {
            load(table);
        }
    }

    /** Segments either follow each other in time or overlap, and one may lack a column in which it has only nulls. */
    private void load(RandomTable table) throws IOException {
        int segmentCount = dice.pick(List.of(1, 2, 3, 9));
        boolean overlapping = dice.oneIn(2);
        Map<Integer, List<List<Object>>> parts = new TreeMap<>();
        for (int row = 0; row < table.rows().size(); row++) {
            int part = overlapping
                    ? dice.below(segmentCount)
                    : row * segmentCount / table.rows().size();
            parts.computeIfAbsent(part, _ -> new ArrayList<>()).add(table.rows().get(row));
        }
        List<Field> fields = RandomTable.COLUMNS.stream()
                .map(column -> new Field(column.name(), column.kind().type()))
                .toList();
        List<SegmentRef> references = new ArrayList<>();
        List<SegmentSlice> written = new ArrayList<>();
        for (List<List<Object>> rows : parts.values().stream()
                .sorted(Comparator.comparingLong(rows -> time(rows.getFirst())))
                .toList()) {
            Path file = folder.resolve(table.name() + "-" + references.size());
            write(file, fields, rows);
            Interval span = new Interval(time(rows.getFirst()), time(rows.getLast()) + 1);
            references.add(new SegmentRef(
                    file.toString(),
                    file.toString(),
                    span,
                    List.of(span),
                    time(rows.getFirst()),
                    time(rows.getLast()),
                    rows.size(),
                    Files.size(file)));
            written.add(new SegmentSlice(Segment.open(file), List.of(span)));
        }
        tables.put(table.name(), new Table(table.name(), 1, fields, Set.of(), references));
        slices.put(table.name(), written);
    }

    private static long time(List<Object> row) {
        return (Long) row.getFirst();
    }

    private static void write(Path file, List<Field> fields, List<List<Object>> rows) throws IOException {
        try (SegmentWriter writer = new SegmentWriter(file)) {
            for (int column = 0; column < fields.size(); column++) {
                int index = column;
                List<Object> values = rows.stream().map(row -> row.get(index)).toList();
                if (values.stream().anyMatch(Objects::nonNull)) {
                    writer.add(fields.get(column), Vector.of(fields.get(column).type(), values));
                }
            }
            writer.finish();
        }
    }

    List<List<Object>> answer(Queries.Query query) {
        try (Execution execution = engine.start()) {
            PlanExecutor executor = (plan, consumer) ->
                    execution.stream(new PlanRunner(execution, this).open(Optimizer.optimize(plan, this)), consumer);
            SqlStatement statement = new SqlStatement(query.sql().rowan(), List.of(), Map.of("sqlTimeZone", timeZone));
            return executor.rows(planner.plan(statement, this).plan());
        }
    }

    @Override
    public List<SegmentSlice> segments(Plan.Scan scan) {
        return slices.get(scan.table());
    }

    @Override
    public RowSource input(Plan.Input input) {
        throw new IllegalArgumentException("No input is named " + input.name());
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
    public void close() {
        engine.close();
    }
}
