package dev.rowan.service;

import dev.rowan.contracts.stream.StreamCheckpoints;
import dev.rowan.contracts.stream.StreamOwner;
import dev.rowan.contracts.stream.StreamOwners;
import dev.rowan.engine.error.RowanException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.springframework.context.annotation.Lazy;

/** Has a table's live rows committed by the nodes that hold them. */
@Lazy
record OwnerCheckpoints(StreamRecovery recovery, StreamOwners owners) implements StreamCheckpoints {
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    @Override
    public void commitLiveRows(String table, Runnable checkpoint) {
        Set<String> asked = new HashSet<>();
        Instant deadline = Instant.now().plus(PATIENCE);
        // A session that is new after a round may have taken over from one that was lost before it could commit.
        while (true) {
            List<StreamOwner> now = recovery.await(table, PATIENCE, checkpoint).orElseThrow(() -> lost(table));
            if (!asked.addAll(now.stream().map(StreamOwner::session).toList())) {
                return;
            }
            if (Instant.now().isAfter(deadline)) {
                throw lost(table);
            }
            commit(now, checkpoint);
        }
    }

    private static RowanException lost(String table) {
        return new RowanException(
                RowanException.Category.SERVICE_UNAVAILABLE,
                "The stream of [" + table + "] cannot commit rows that queries have seen, so nothing was changed. "
                        + "See its supervisor's status, or suspend it to go on without them");
    }

    private void commit(List<StreamOwner> readers, Runnable checkpoint) {
        List<StreamOwner> awaited = readers.stream()
                .flatMap(owner -> owners.ask(owner.node(), rows -> rows.checkpoint(owner), checkpoint).stream())
                .toList();
        for (StreamOwner owner : awaited) {
            while (!owners.ask(owner.node(), rows -> rows.settled(owner), checkpoint).orElse(true)) {
                checkpoint.run();
            }
        }
    }
}
