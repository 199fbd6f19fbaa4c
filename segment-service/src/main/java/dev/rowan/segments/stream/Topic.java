package dev.rowan.segments.stream;

import java.util.List;

/**
 * A topic as Kafka had it a moment ago.
 *
 * @param starts each partition's first offset, by its number
 * @param ends the offset after each partition's last
 */
record Topic(String name, String id, List<Long> starts, List<Long> ends) {
    int partitions() {
        return starts.size();
    }
}
