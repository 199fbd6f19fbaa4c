package dev.rowan.contracts.supervisor;

import dev.rowan.contracts.spec.Secrets;
import dev.rowan.contracts.spec.SupervisorSpec;
import dev.rowan.engine.error.RowanException;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * A supervisor as it is stored.
 *
 * @param generation grows with each update, suspension, resumption and reset, also from one life of an id to the next.
 *     When it moves, consumers start afresh from the committed offsets
 * @param group its consumer group. It has a random part, so that two Rowans on one Kafka do not share partitions
 * @param stoppedAtGap whether it waits for a reset
 * @param payload the spec's JSON, secrets included
 */
public record Supervisor(
        String id, String table, long generation, String group, boolean suspended, boolean stoppedAtGap,
        String payload) {

    public static RowanException unknown(String id) {
        return new RowanException(
                RowanException.Category.NOT_FOUND, "Cannot find any supervisor with id: [" + id + "]");
    }

    public boolean shouldRun() {
        return !suspended && !stoppedAtGap;
    }

    public SupervisorSpec spec() {
        return SupervisorSpec.parse(JsonMapper.shared().readTree(payload));
    }

    /** The spec as it may be shown: without secrets, and with its present suspension. */
    public ObjectNode shown() {
        return ((ObjectNode) Secrets.redact(JsonMapper.shared().readTree(payload))).put("suspended", suspended);
    }

    /** Leaves out the payload. */
    @Override
    public String toString() {
        return id + " at generation " + generation;
    }
}
