package dev.rowan.service;

import dev.rowan.engine.exec.Engine;
import java.time.Duration;

/** Holds background work back for as long as queries or tasks keep coming. For one thread. */
public final class Idle {
    private static final Duration QUIET = Duration.ofSeconds(1);

    private final Engine engine;
    /** No count is like this, so the first wait leaves the cores to whoever has been waiting for the start. */
    private long knownExecutions = Long.MIN_VALUE;

    public Idle(Engine engine) {
        this.engine = engine;
    }

    /** Announces an execution that the background work itself is about to cause. */
    public void expectOwnExecution() {
        knownExecutions++;
    }

    /** Returns at once if nothing else has begun since an earlier call, and otherwise after a second of quiet. */
    public void await() throws InterruptedException {
        while (engine.startedCount() != knownExecutions) {
            do {
                knownExecutions = engine.startedCount();
                Thread.sleep(QUIET);
            } while (engine.runningCount() > 0);
        }
    }
}
