package dev.rowan.engine.function.time;

import dev.rowan.engine.time.Instants;
import dev.rowan.engine.time.Interval;
import org.joda.time.DateTimeZone;

/** Cuts time where a zone's clock passes a whole unit or changes its offset. For one thread. */
final class LocalClock {
    private final DateTimeZone zone;
    private final long unit;
    /** The stretch around the last time asked about in which the offset, its value, holds. */
    private StepEvaluator.Step offset = new StepEvaluator.Step(0, -1, 0);

    /** @param unit a number of milliseconds that divides a day */
    LocalClock(DateTimeZone zone, long unit) {
        this.zone = zone;
        this.unit = unit;
    }

    /** The time as the clock shows it, counted as if that were UTC. */
    long local(long time) {
        if (!offset.covers(Instants.checked(time))) {
            // Where there is no transition, each of these gives back its argument.
            long lastBefore = zone.previousTransition(time + 1);
            long next = zone.nextTransition(time);
            offset = new StepEvaluator.Step(
                    lastBefore > time ? Interval.ETERNITY.start() : Math.min(time, lastBefore + 1),
                    next <= time ? Interval.ETERNITY.end() : next - 1,
                    zone.getOffset(time));
        }
        return time + offset.value();
    }

    /** The stretch around the time in which the clock stays within one unit. */
    StepEvaluator.Step step(long time, long value) {
        long start = time - Math.floorMod(local(time), unit);
        long last = Math.min(start + unit - 1, offset.last());
        return new StepEvaluator.Step(Math.max(start, offset.first()), last, value);
    }
}
