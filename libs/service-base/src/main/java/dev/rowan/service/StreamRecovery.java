package dev.rowan.service;

import dev.rowan.contracts.catalog.CatalogApi;
import dev.rowan.contracts.catalog.CatalogHead;
import dev.rowan.contracts.catalog.StreamPosition;
import dev.rowan.contracts.stream.LiveRows;
import dev.rowan.contracts.stream.StreamOwner;
import dev.rowan.contracts.stream.StreamOwners;
import dev.rowan.contracts.supervisor.SupervisorStore;
import dev.rowan.engine.error.RowanException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import org.springframework.context.annotation.Lazy;

/** Waits while the live rows that a table has lost with their owner are being read again. */
@Lazy
public record StreamRecovery(CatalogApi catalog, SupervisorStore supervisors, StreamOwners owners) {
    private static final Duration POLL = Duration.ofMillis(100);

    /**
     * Gives the table's owners once each has a whole tail, or nothing if that takes too long. The lost owners of
     * streams that are stopped are left out, as nobody is going to take their place.
     *
     * @param checkpoint is run while it waits, and throws to end the wait
     */
    public Optional<List<StreamOwner>> await(String table, Duration patience, Runnable checkpoint) {
        long start = System.nanoTime();
        Optional<List<StreamOwner>> whole = wholeOwners(table, checkpoint);
        while (whole.isEmpty() && System.nanoTime() - start < patience.toNanos()) {
            checkpoint.run();
            try {
                Thread.sleep(POLL);
            } catch (InterruptedException _) {
                throw RowanException.interrupted();
            }
            whole = wholeOwners(table, checkpoint);
        }
        return whole;
    }

    private Optional<List<StreamOwner>> wholeOwners(String table, Runnable checkpoint) {
        CatalogHead head = catalog.head();
        List<StreamPosition> positions = head.streams().getOrDefault(table, List.of());
        List<StreamOwner> whole = new ArrayList<>();
        for (LiveRows.Claim claim : LiveRows.Claim.in(positions, head.revision())) {
            StreamOwner owner = claim.owner();
            if (owners.ask(owner.node(), rows -> rows.tail(claim).whole(), checkpoint).orElse(false)) {
                whole.add(owner);
            } else if (shouldRun(owner, positions)) {
                return Optional.empty();
            }
        }
        return Optional.of(whole);
    }

    private boolean shouldRun(StreamOwner owner, List<StreamPosition> positions) {
        Set<String> streams = positions.stream()
                .filter(position -> owner.text().equals(position.owner()))
                .map(StreamPosition::stream)
                .collect(Collectors.toSet());
        return supervisors.list().stream().anyMatch(stream -> stream.shouldRun() && streams.contains(stream.id()));
    }
}
