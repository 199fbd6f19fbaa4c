package dev.rowan.contracts.stream;

import java.util.Optional;
import java.util.function.Function;

/** The segment nodes, as the owners of streams' partitions. */
public interface StreamOwners {
    /**
     * Gives nothing if the node is gone, and its live rows with it. One that is only silent is waited for until it
     * leaves the registry, or the checkpoint throws.
     */
    <T> Optional<T> ask(String nodeId, Function<LiveRows, T> question, Runnable checkpoint);
}
