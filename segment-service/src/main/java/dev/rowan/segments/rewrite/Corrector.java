package dev.rowan.segments.rewrite;

import dev.rowan.contracts.catalog.ChangeKind;
import dev.rowan.contracts.catalog.SegmentSchema;
import dev.rowan.contracts.catalog.TableChange;
import dev.rowan.contracts.catalog.TableSnapshot;
import dev.rowan.contracts.task.TaskContext;
import dev.rowan.contracts.task.TaskProgress;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.segment.Segment;
import dev.rowan.engine.type.Field;
import dev.rowan.planner.sql.CorrectionPlan;
import dev.rowan.planner.sql.SqlStatement;
import dev.rowan.planner.sql.WritePlanner;
import dev.rowan.planner.sql.text.Correction;
import dev.rowan.segments.ingest.PinnedCatalog;
import dev.rowan.segments.scan.ExternalTables;
import dev.rowan.segments.scan.SegmentCache;
import dev.rowan.segments.sink.SegmentStore;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Runs {@code UPDATE}, {@code DELETE} and {@code DROP TABLE}, for a task that has leased the whole table. */
public record Corrector(WritePlanner planner, SegmentStore store, SegmentCache segments) {
    public TableChange run(
            SqlStatement statement, Correction correction, PinnedCatalog catalog, ExternalTables files,
            TaskContext context) {
        TableSnapshot table = catalog.snapshot(correction.table());
        if (correction.kind() == Correction.Kind.DROP) {
            return planner.finds(correction, catalog)
                    ? TableChange.drop(correction.table())
                    : TableChange.none(correction.table());
        }
        CorrectionPlan plan = planner.plan(statement, correction, catalog);
        try (Execution execution = context.execution().part(Integer.MAX_VALUE);
                Matches matches = new Matches(plan, segments, execution);
                Outputs outputs = new Outputs(store, correction.table(), context)) {
            context.reportProgress(() -> TaskProgress.ofRows(matches.count()));
            List<Integer> touched = matches.find(files, execution);
            MovedRows moved = new MovedRows(correction.table(), outputs, execution);
            String[] removed = new String[touched.size()];
            execution.parallel(touched.size(), () -> job -> {
                Matches.Patch patch = matches.take(touched.get(job));
                removed[job] = patch.segment().id();
                apply(patch, table, moved, outputs, execution);
                return true;
            });
            moved.finish();
            context.log("Matched %d rows in %d segment(s)".formatted(matches.count(), removed.length));
            ChangeKind kind = plan.assigned().isEmpty() ? ChangeKind.DELETE : ChangeKind.UPDATE;
            return removed.length == 0
                    ? TableChange.none(correction.table())
                    : TableChange.swap(correction.table(), kind, catalog.revision(), List.of(removed), outputs.await());
        }
    }

    private void apply(
            Matches.Patch patch, TableSnapshot table, MovedRows moved, Outputs outputs, Execution execution) {
        String name = table.table().name();
        Segment segment = segments.get(patch.segment());
        SegmentSchema schema = table.schemaOf(patch.segment());
        SegmentSchema updated = withAssigned(schema, patch, table);
        if (patch.values().containsKey(Field.TIME.name())) {
            moved.add(segment, updated, patch);
            Matches.Patch removal = new Matches.Patch(patch.segment(), patch.rows(), new LinkedHashMap<>());
            new SegmentPatcher(name, segment, removal, execution).write(schema.fields(), outputs.like(schema));
        } else {
            new SegmentPatcher(name, segment, patch, execution).write(updated.fields(), outputs.like(updated));
        }
    }

    /** A column that only other segments have comes with the aggregator that it has there. */
    private static SegmentSchema withAssigned(SegmentSchema schema, Matches.Patch patch, TableSnapshot table) {
        Map<String, Field> fields = new LinkedHashMap<>();
        schema.fields().forEach(field -> fields.put(field.name(), field));
        Map<String, Map<String, Object>> aggregators = new LinkedHashMap<>(schema.aggregators());
        patch.values().forEach((name, values) -> {
            if (fields.put(name, new Field(name, values.type())) == null) {
                table.schemas().stream()
                        .flatMap(other -> Stream.ofNullable(other.aggregators().get(name)))
                        .forEach(aggregator -> aggregators.put(name, aggregator));
            }
        });
        return new SegmentSchema(List.copyOf(fields.values()), aggregators, schema.queryGranularity(), schema.rollup(),
                schema.timestampSpec(), schema.properties());
    }
}
