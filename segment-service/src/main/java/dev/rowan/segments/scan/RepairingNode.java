package dev.rowan.segments.scan;

import dev.rowan.contracts.scan.Fragment;
import dev.rowan.contracts.scan.SegmentNode;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.error.RowanException.Category;
import dev.rowan.engine.exec.BatchConsumer;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.segment.Segment;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs a fragment again if it met a damaged segment file, which by then has been given up and is fetched afresh. */
record RepairingNode(SegmentNode node) implements SegmentNode {
    private static final Logger LOG = LoggerFactory.getLogger(RepairingNode.class);

    @Override
    public void run(Fragment fragment, Execution execution, BatchConsumer consumer) {
        Set<String> refetched = new HashSet<>();
        AtomicBoolean answered = new AtomicBoolean();
        while (true) {
            try {
                node.run(fragment, execution, batch -> {
                    answered.setPlain(true);
                    return consumer.accept(batch);
                });
                return;
            } catch (RowanException e) {
                String file = e.context().get(Segment.DAMAGED_FILE);
                if (file == null || !refetched.add(file)) {
                    throw e;
                }
                LOG.warn("{}. It will be read from deep storage again", e.getMessage());
                if (answered.getPlain()) {
                    // A query service that still holds these rows back can drop them, and ask another node.
                    throw new RowanException(Category.SERVICE_UNAVAILABLE, e.getMessage(), e.context(), e);
                }
            }
        }
    }
}
