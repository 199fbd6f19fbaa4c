package dev.rowan.service;

import java.time.Duration;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.ApplicationListener;
import org.springframework.context.event.ContextClosedEvent;

/**
 * Whether this process wants requests. When it is told to stop, it says so and goes on serving for a while, so that
 * load balancers and other services turn away before its port closes.
 */
public final class Readiness implements ApplicationListener<ContextClosedEvent> {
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

    /** Spring stops the web server after this, which waits for the requests that are open. */
    @Override
    public void onApplicationEvent(ContextClosedEvent event) {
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
