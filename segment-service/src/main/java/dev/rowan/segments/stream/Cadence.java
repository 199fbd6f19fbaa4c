package dev.rowan.segments.stream;

import com.google.common.collect.Comparators;
import dev.rowan.contracts.spec.SupervisorSpec;
import java.time.Duration;
import java.util.Objects;

/**
 * How long a run may stay open.
 *
 * @param showsLiveRows false where another node could be showing the same event, so that only a commit may
 */
record Cadence(Duration period, boolean showsLiveRows) {
    private static final Duration LONGEST = Duration.ofSeconds(10);
    private static final Duration SHORT = Duration.ofMillis(500);
    private static final Duration CATCHING_UP = Duration.ofSeconds(2);

    static Cadence of(SupervisorSpec spec, Takeover takeover) {
        return new Cadence(
                Comparators.min(Objects.requireNonNullElse(spec.handoffPeriod(), LONGEST), LONGEST),
                spec.schema().deduplication() == null || spec.partitionedById() || takeover.whole());
    }

    /**
     * @param behind whether much is left to read
     * @param tableExists tasks and Druid's coordinator API know a table only from its first commit on
     */
    boolean hasExpired(Run run, boolean behind, boolean tableExists) {
        // A session that follows one that lost a race for ids must not wait to lose the next.
        boolean hurries = showsLiveRows || run.owner.checkpoints() == 0;
        Duration hidden = behind ? CATCHING_UP : hurries ? Duration.ZERO : SHORT;
        return run.isOlderThan(period)
                || (!tableExists && !behind && run.isOlderThan(SHORT))
                || (run.stretch.hasHiddenRows() && run.isOlderThan(hidden));
    }
}
