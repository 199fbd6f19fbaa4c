package dev.rowan.segments.ingest;

import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.time.Interval;
import java.util.List;
import java.util.function.LongSupplier;

/** A task that gets every lease at once, and remembers what it asked for and said. */
final class TestTask extends DetachedTask {
    private final List<Interval> leased;
    private final List<String> log;
    private final LongSupplier revision;

    TestTask(Execution execution, List<Interval> leased, List<String> log, LongSupplier revision) {
        super(execution);
        this.leased = leased;
        this.log = log;
        this.revision = revision;
    }

    @Override
    public long lease(String table, List<Interval> intervals) {
        leased.addAll(intervals);
        return revision.getAsLong();
    }

    @Override
    public synchronized void log(String line) {
        log.add(line);
    }
}
