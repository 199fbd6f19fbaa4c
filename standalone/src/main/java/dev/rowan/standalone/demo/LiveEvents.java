package dev.rowan.standalone.demo;

import dev.rowan.engine.error.RowanException;
import dev.rowan.standalone.RowanClient;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.json.JsonMapper;

/** Keeps pushing visits that happen now, as an application would. */
final class LiveEvents {
    static final int PER_SECOND = 200;
    private static final int REQUESTS_PER_SECOND = 5;

    private final RowanClient rowan;
    private final String table;
    private final SplittableRandom random = new SplittableRandom();

    LiveEvents(RowanClient rowan, String table) {
        this.rowan = rowan;
        this.table = table;
    }

    /** Returns after the first push, which makes the table. */
    void start() {
        push();
        Thread.ofPlatform().daemon().name("rowan-demo-stream").start(() -> {
            while (true) {
                LockSupport.parkNanos(TimeUnit.SECONDS.toNanos(1) / REQUESTS_PER_SECOND);
                try {
                    push();
                } catch (RowanException | UncheckedIOException e) {
                    LoggerFactory.getLogger(LiveEvents.class).debug("Some invented events are left out", e);
                }
            }
        });
    }

    private void push() {
        List<SampleEvents.Visit> visits = Stream.generate(() -> SampleEvents.visit(System.currentTimeMillis(), random))
                .limit(PER_SECOND / REQUESTS_PER_SECOND)
                .toList();
        rowan.post("/v1/post/" + table, JsonMapper.shared().writeValueAsString(visits));
    }
}
