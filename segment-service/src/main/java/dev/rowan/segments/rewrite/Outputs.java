package dev.rowan.segments.rewrite;

import dev.rowan.contracts.catalog.NewSegment;
import dev.rowan.contracts.catalog.SegmentSchema;
import dev.rowan.contracts.task.TaskContext;
import dev.rowan.segments.sink.SegmentStore;
import dev.rowan.segments.sink.SegmentUploads;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The files of a task that writes rows back under the schemas that they were stored with. */
final class Outputs implements AutoCloseable {
    private final SegmentStore store;
    private final String table;
    private final TaskContext context;
    private final Map<SegmentSchema, SegmentUploads> bySchema = new ConcurrentHashMap<>();

    Outputs(SegmentStore store, String table, TaskContext context) {
        this.store = store;
        this.table = table;
        this.context = context;
    }

    /** Each segment gets this schema, but with the fields that it was written with. */
    SegmentUploads like(SegmentSchema schema) {
        return bySchema.computeIfAbsent(
                schema.withFields(List.of()), _ -> store.begin(table, schema::withFields, context));
    }

    List<NewSegment> await() {
        return bySchema.values().stream()
                .flatMap(uploads -> uploads.await().stream())
                .sorted(Comparator.comparingLong(added -> added.segment().minTime()))
                .toList();
    }

    @Override
    public void close() {
        bySchema.values().forEach(SegmentUploads::close);
    }
}
