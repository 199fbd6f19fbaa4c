package dev.rowan.contracts.catalog;

import org.jspecify.annotations.Nullable;

/**
 * How far a table holds one partition of a topic.
 *
 * @param offset that of the first record that the table does not hold
 * @param owner the fencing token of whoever reads the partition; null if nobody does
 */
public record StreamPosition(
        String stream, String topic, int partition, String topicId, long offset, @Nullable String owner) {
    /** What a table has at most one position for. */
    public record Key(String stream, String topic, int partition) {}

    public Key key() {
        return new Key(stream, topic, partition);
    }

    public StreamPosition at(long next) {
        return new StreamPosition(stream, topic, partition, topicId, next, owner);
    }

    public StreamPosition ownedBy(@Nullable String token) {
        return new StreamPosition(stream, topic, partition, topicId, offset, token);
    }
}
