package dev.rowan.segments.stream;

import static java.util.Objects.requireNonNull;

import dev.rowan.contracts.stream.LiveRows;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;

/** One session's stretches, by the number of checkpoints that come before each. Queries read them from here. */
final class SessionTail {
    /** How long after a commit a query that read the catalog before it is still served. */
    static final Duration GRACE = Duration.ofSeconds(2);

    private final int partitions;
    private final NavigableMap<Long, Stretch> stretches = new ConcurrentSkipListMap<>();
    private final Map<Long, Long> committedAt = new ConcurrentHashMap<>();

    SessionTail(int partitions) {
        this.partitions = partitions;
    }

    void begin(long number, Stretch stretch) {
        stretches.put(number, stretch);
    }

    void committed(long number) {
        requireNonNull(stretches.get(number)).committed();
        committedAt.put(number, System.nanoTime());
    }

    /** Nothing if the stretch is gone, or if the catalog has given any of the partitions to somebody else. */
    Optional<List<LiveSegment>> from(LiveRows.Claim claim) {
        // A copy, so that no stretch can go missing between two others.
        NavigableMap<Long, Stretch> wanted = new TreeMap<>(stretches.tailMap(claim.owner().checkpoints()));
        if (claim.partitions() != partitions || wanted.isEmpty()
                || wanted.lastKey() - claim.owner().checkpoints() != wanted.size() - 1) {
            return Optional.empty();
        }
        List<LiveSegment> segments = new ArrayList<>();
        for (Stretch stretch : wanted.values()) {
            Stretch.Shown shown = stretch.shown();
            segments.addAll(shown.segments());
            if (!shown.whole()) {
                break;
            }
        }
        return Optional.of(segments);
    }

    /** Prepares the newest rows for queries, and forgets the stretches that none can ask for any more. */
    void tidy() {
        long now = System.nanoTime();
        committedAt.entrySet().removeIf(
                commit -> now - commit.getValue() > GRACE.toNanos() && stretches.remove(commit.getKey()) != null);
        Optional.ofNullable(stretches.lastEntry()).ifPresent(newest -> newest.getValue().tidy());
    }
}
