package dev.rowan.service.kafka;

import java.util.List;

/**
 * A topic as Kafka had it a moment ago.
 *
 * @param starts each partition's first offset, by its number
 * @param ends the offset after each partition's last
 */
public record Topic(String name, String id, List<Long> starts, List<Long> ends) {
    public int partitions() {
        return starts.size();
    }
}
