package dev.rowan.service;

import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.SmartLifecycle;

/**
 * Whether this process wants requests. When it is told to stop, it says so and goes on serving for a while, so that
 * load balancers and other services turn away before its port closes.
 */
public final class Readiness implements SmartLifecycle {
    private static final Logger LOG = LoggerFactory.getLogger(Readiness.class);

    private final LiveNodes nodes;
    private final Duration drain;
    private volatile boolean started;
    private volatile boolean stopping;

    Readiness(Settings settings, LiveNodes nodes) {
        this.nodes = nodes;
        this.drain = settings.seconds("ROWAN_DRAIN_SECONDS", 0);
    }

    public boolean isReady() {
        return started && !stopping;
    }

    boolean isStopping() {
        return stopping;
    }

    void started() {
        started = true;
    }

    @Override
    public void start() {}

    @Override
    public boolean isRunning() {
        return !stopping;
    }

    /** It runs after streams have handed over, and before the web server waits for the requests that are open. */
    @Override
    public void stop() {
        stopping = true;
        LOG.info("Stopping");
        nodes.close();
        try {
            Thread.sleep(drain);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }
}
