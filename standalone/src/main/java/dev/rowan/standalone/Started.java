package dev.rowan.standalone;

import java.util.Deque;
import java.util.concurrent.ConcurrentLinkedDeque;
import org.slf4j.LoggerFactory;

/** The parts of a cluster that have to be stopped, the last to start first. */
public final class Started implements AutoCloseable {
    private final Deque<AutoCloseable> parts = new ConcurrentLinkedDeque<>();

    public <T extends AutoCloseable> T add(T part) {
        parts.push(part);
        return part;
    }

    /** A part that fails to stop does not keep the others running. */
    @Override
    public void close() {
        for (AutoCloseable part = parts.poll(); part != null; part = parts.poll()) {
            try {
                part.close();
            } catch (Exception e) {
                LoggerFactory.getLogger(Started.class).warn("Part of the cluster did not stop", e);
            }
        }
    }
}
