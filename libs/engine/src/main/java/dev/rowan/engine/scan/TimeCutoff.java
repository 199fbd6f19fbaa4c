package dev.rowan.engine.scan;

import java.util.concurrent.atomic.AtomicLong;

/** Lets a top-N by time tell its scan which end to start from, and which rows can no longer matter. */
public final class TimeCutoff {
    private final boolean descending;
    private final AtomicLong time;

    public TimeCutoff(boolean descending) {
        this.descending = descending;
        this.time = new AtomicLong(descending ? Long.MIN_VALUE : Long.MAX_VALUE);
    }

    /** Rows that come strictly after this time, in the wanted order, may be skipped. */
    public void tighten(long limit) {
        time.accumulateAndGet(limit, descending ? Math::max : Math::min);
    }

    boolean descending() {
        return descending;
    }

    boolean excludes(long minTime, long maxTime) {
        return descending ? maxTime < time.get() : minTime > time.get();
    }
}
