package dev.rowan.segments.stream;

import dev.rowan.contracts.catalog.Conflict;
import dev.rowan.contracts.catalog.StreamPosition;
import dev.rowan.service.kafka.Topic;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.apache.kafka.common.TopicPartition;

/** Makes sure that what a session commits came from the topics that its offsets name, and not from their successors. */
final class Provenance {
    private final Map<TopicPartition, Long> confirmed = new ConcurrentHashMap<>();
    private final Supplier<? extends Map<String, Topic>> topics;

    Provenance(List<StreamPosition> start, Supplier<? extends Map<String, Topic>> topics) {
        this.topics = topics;
        start.forEach(this::confirm);
    }

    /** Asks Kafka only if anything was read since it last did. */
    void require(List<StreamPosition> read) {
        if (!read.stream().allMatch(this::isConfirmed)) {
            require(read, topics.get());
        }
    }

    /** @param now as described after the records were read */
    void require(List<StreamPosition> read, Map<String, Topic> now) {
        for (StreamPosition offset : read) {
            Topic topic = now.get(offset.topic());
            boolean successorReachesIt = topic != null
                    && !topic.id().equals(offset.topicId())
                    && offset.partition() < topic.partitions()
                    && topic.ends().get(offset.partition()) >= offset.offset();
            if (successorReachesIt && !isConfirmed(offset)) {
                throw Conflict.OFFSETS.because("Topic [" + offset.topic() + "] was re-created while it was read");
            }
            confirm(offset);
        }
    }

    private void confirm(StreamPosition offset) {
        confirmed.merge(Takeover.partitionOf(offset), offset.offset(), Math::max);
    }

    private boolean isConfirmed(StreamPosition offset) {
        return confirmed.getOrDefault(Takeover.partitionOf(offset), -1L) >= offset.offset();
    }
}
