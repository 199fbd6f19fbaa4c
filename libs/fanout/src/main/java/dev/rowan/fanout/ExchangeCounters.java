package dev.rowan.fanout;

import java.util.concurrent.atomic.LongAdder;

/** What a query service has exchanged with segment nodes since it started. */
public final class ExchangeCounters {
    private final LongAdder plans = new LongAdder();
    private final LongAdder calls = new LongAdder();
    private final LongAdder retries = new LongAdder();
    private final LongAdder bytesSent = new LongAdder();
    private final LongAdder bytesReceived = new LongAdder();
    private final LongAdder mergeNanos = new LongAdder();

    /**
     * The counts at one moment.
     *
     * @param mergeNanos the time from the last node's end marker to the end of the plan, summed over plans
     */
    public record Totals(long plans, long calls, long retries, long bytesSent, long bytesReceived, long mergeNanos) {}

    public Totals totals() {
        return new Totals(
                plans.sum(), calls.sum(), retries.sum(), bytesSent.sum(), bytesReceived.sum(), mergeNanos.sum());
    }

    public void sent(long bytes) {
        calls.increment();
        bytesSent.add(bytes);
    }

    public void received(long bytes) {
        bytesReceived.add(bytes);
    }

    void retried() {
        retries.increment();
    }

    void merged(long nanos) {
        plans.increment();
        mergeNanos.add(nanos);
    }
}
