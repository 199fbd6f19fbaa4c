package dev.rowan.segments.worker;

import java.time.Duration;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.TimeUnit;

/** Lets a loop sleep until there is news. News that comes while it is awake ends its next sleep at once. */
public final class Signal {
    private final BlockingQueue<Boolean> news = new ArrayBlockingQueue<>(1);

    public void raise() {
        news.offer(true);
    }

    public void await(Duration atMost) throws InterruptedException {
        news.poll(atMost.toMillis(), TimeUnit.MILLISECONDS);
    }
}
