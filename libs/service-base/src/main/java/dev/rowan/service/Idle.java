package dev.rowan.service;

import dev.rowan.engine.exec.Engine;
import java.time.Duration;

/** Holds background work back for as long as queries or tasks keep coming. For one thread. */
public final class Idle {
    private static final Duration QUIET = Duration.ofSeconds(1);

    private final Engine engine;
    private long knownExecutions;

    public Idle(Engine engine) {
        this.engine = engine;
    }

    /** Announces an execution that the background work itself is about to cause. */
    public void expectOwnExecution() {
        knownExecutions++;
    }

    /** Returns at once if nothing else has begun since the last call, and otherwise after a second of quiet. */
    public void await() throws InterruptedException {
        while (engine.startedCount() != knownExecutions) {
            do {
                knownExecutions = engine.startedCount();
                Thread.sleep(QUIET);
            } while (engine.runningCount() > 0);
        }
    }
}
