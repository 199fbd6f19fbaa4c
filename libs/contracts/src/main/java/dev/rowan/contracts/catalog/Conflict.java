package dev.rowan.contracts.catalog;

import dev.rowan.engine.error.RowanException;
import java.util.Map;
import java.util.Optional;

/** Why a commit was refused, where its writer can do something about it. Nothing has changed. */
public enum Conflict {
    /** Ids came or went in the time that was checked. Check again. */
    IDS,
    /** A segment, file or property that the change rests on is no longer as it was read. Build again. */
    STALE,
    /** Another task has leased the time. The same commit may be tried later. */
    LEASED,
    /** An offset or its owner is not the expected one: the consumer is fenced, and starts again from the catalog. */
    OFFSETS;

    private static final String KEY = "conflict";

    public RowanException because(String reason) {
        return new RowanException(RowanException.Category.CONFLICT, reason, Map.of(KEY, name()), null);
    }

    public static Optional<Conflict> of(Throwable failure) {
        return failure instanceof RowanException refusal
                ? Optional.ofNullable(refusal.context().get(KEY)).map(Conflict::valueOf)
                : Optional.empty();
    }
}
