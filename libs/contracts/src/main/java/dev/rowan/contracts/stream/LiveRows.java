package dev.rowan.contracts.stream;

import dev.rowan.contracts.InternalPaths;
import dev.rowan.contracts.catalog.SegmentSchema;
import dev.rowan.contracts.catalog.StreamPosition;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.table.SegmentRef;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.service.annotation.HttpExchange;
import org.springframework.web.service.annotation.PostExchange;

/** The rows that one segment node has read from streams and not yet committed. */
@HttpExchange(InternalPaths.ROOT + "/live")
public interface LiveRows {
    /** How long a live segment stays readable after it was last named in a tail or kept. */
    Duration KEPT_FOR = Duration.ofSeconds(10);

    /** What one revision of the catalog says: that the owner has this many partitions. */
    record Claim(StreamOwner owner, int partitions, long revision) {
        /** One for each owner of a table's positions. */
        public static List<Claim> in(List<StreamPosition> positions, long revision) {
            Map<String, Integer> counts = new TreeMap<>();
            for (StreamPosition position : positions) {
                if (position.owner() != null) {
                    counts.merge(position.owner(), 1, Integer::sum);
                }
            }
            return counts.entrySet().stream()
                    .map(owner -> new Claim(StreamOwner.parse(owner.getKey()), owner.getValue(), revision))
                    .toList();
        }
    }

    /**
     * @param served false if the node cannot continue from the claim's offsets
     * @param whole false if it may lack rows that an earlier owner had shown, and lost
     */
    record Tail(boolean served, boolean whole, List<Segments> segments) {
        public static final Tail UNSERVED = new Tail(false, false, List.of());
    }

    record Segments(SegmentSchema schema, List<SegmentRef> refs) {}

    /** The live segments that continue exactly where the claim's version ends. */
    @PostExchange("/tail")
    Tail tail(@RequestBody Claim claim);

    /** For a query that is still running. */
    @PostExchange("/keep")
    void keep(@RequestBody List<String> storageKeys);

    /** Begins to commit all that the session has read. Returns the owner that the catalog will name after that. */
    @PostExchange("/checkpoint")
    StreamOwner checkpoint(@RequestBody StreamOwner owner);

    /** Waits a moment for that checkpoint, and says whether it is now committed or never will be. */
    @PostExchange("/settled")
    boolean settled(@RequestBody StreamOwner owner);

    /** The failure of a query that has to begin again with a newer catalog. */
    static RowanException moved() {
        return new RowanException(
                RowanException.Category.SERVICE_UNAVAILABLE,
                "A stream's newest rows moved to another node while the query ran. Send it again",
                Map.of("cause", "liveRowsMoved"),
                null);
    }

    static boolean hasMoved(RowanException failure) {
        return failure.context().equals(moved().context());
    }
}
