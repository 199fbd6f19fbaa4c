package dev.rowan.planner.testing;

import dev.rowan.engine.exec.BatchConsumer;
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
import dev.rowan.engine.vector.BatchBuilder;
import dev.rowan.planner.optimize.Optimizer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/** Tables in real segment files, and lookups. It runs plans on them, through the optimizer. */
public class TestCatalog implements Catalog, PlanInputs, PlanExecutor {
    private static final long MEMORY = 1L << 28;

    private final Path folder;
    private final Map<String, Table> tables = new TreeMap<>();
    private final Map<String, Segment> files = new HashMap<>();
    private final Map<String, Map<String, String>> lookups = new TreeMap<>();

    public TestCatalog(Path folder) {
        this.folder = folder;
    }

    /** Adds a segment of boxed rows, in order of time, to a table that then has these fields. Gives its id. */
    public String addSegment(
            String table, List<Field> fields, Set<String> metrics, List<List<Object>> rows, Interval visible) {
        List<SegmentRef> segments = new ArrayList<>(table(table).map(Table::segments).orElse(List.of()));
        String id = "segment" + files.size();
        try (SegmentWriter writer = new SegmentWriter(folder.resolve(id))) {
            BatchBuilder builder = new BatchBuilder(fields.stream().map(Field::type).toList());
            rows.forEach(builder::addRow);
            Batch batch = builder.build();
            for (int column = 0; column < fields.size(); column++) {
                writer.add(fields.get(column), batch.column(column));
            }
            segments.add(new SegmentRef(id, id, visible, List.of(visible),
                    (Long) rows.getFirst().getFirst(), (Long) rows.getLast().getFirst(), rows.size(), writer.finish()));
        }
        files.put(id, Segment.open(folder.resolve(id)));
        tables.put(table, new Table(table, files.size(), fields, metrics, segments));
        return id;
    }

    public void dropTable(String table) {
        tables.remove(table);
    }

    public void addLookup(String name, Map<String, String> entries) {
        lookups.put(name, entries);
    }

    @Override
    public void execute(Plan plan, BatchConsumer consumer) {
        try (Engine engine = new Engine(folder, 1, new MemoryBudget(MEMORY, MEMORY), Batch.MAX_ROWS);
                Execution execution = engine.start()) {
            execution.stream(new PlanRunner(execution, this).open(Optimizer.optimize(plan, this)), consumer);
        }
    }

    @Override
    public List<SegmentSlice> segments(Plan.Scan scan) {
        return tables.get(scan.table()).segments().stream()
                .map(segment -> new SegmentSlice(files.get(segment.id()), segment.visible()))
                .toList();
    }

    @Override
    public RowSource input(Plan.Input input) {
        throw new AssertionError("Queries read only tables");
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
