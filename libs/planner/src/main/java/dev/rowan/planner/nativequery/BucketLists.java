package dev.rowan.planner.nativequery;

import dev.rowan.engine.plan.Plan;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** Writes the result of a topN or a search: for each time bucket, a list of rows. */
final class BucketLists {
    private final JsonGenerator json;
    private final Timeline timeline;
    private final Deque<Long> unwritten;
    private @Nullable Long open;

    private BucketLists(JsonGenerator json, Timeline timeline, List<Long> always) {
        this.json = json;
        this.timeline = timeline;
        this.unwritten = new ArrayDeque<>(always);
    }

    /**
     * Runs a plan whose rows come bucket by bucket.
     *
     * @param always the buckets to write even if they have no rows, in the query's order
     */
    static void write(JsonGenerator json, QueryInput input, Plan plan, List<String> names, List<Long> always) {
        BucketLists lists = new BucketLists(json, input.timeline(), always);
        RowWriter writer = new RowWriter(plan, names);
        RowWriter.forEachRow(input.environment(), plan, (batch, row) -> {
            lists.moveTo(RowWriter.bucketOf(batch, row));
            writer.writeObject(json, batch, row);
        });
        if (!lists.unwritten.isEmpty()) {
            lists.moveTo(lists.unwritten.getLast());
        }
        lists.close();
    }

    private void moveTo(long bucket) {
        while (!unwritten.isEmpty()
                && (timeline.descending() ? unwritten.getFirst() >= bucket : unwritten.getFirst() <= bucket)) {
            start(unwritten.removeFirst());
        }
        start(bucket);
    }

    private void start(long bucket) {
        if (open == null || open != bucket) {
            close();
            RowWriter.startResult(json, timeline.format(bucket));
            json.writeStartArray();
            open = bucket;
        }
    }

    private void close() {
        if (open != null) {
            json.writeEndArray();
            json.writeEndObject();
        }
    }
}
