package dev.rowan.contracts.supervisor;

/**
 * A row of a stream that could not be read.
 *
 * @param topicId tells a re-created topic from the one before it
 * @param position which of its Kafka record's rows it is, from 0
 * @param timestamp the Kafka record's, in epoch milliseconds
 * @param text the row, or its start
 */
public record RejectedRecord(
        String topic, String topicId, int partition, long offset, int position, long timestamp, String reason,
        String text) {}
