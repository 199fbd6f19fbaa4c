package dev.rowan.ingestion.push;

import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The records that this process has written for one table, and that are not yet known to have been read. */
final class Backlog {
    private final Map<Integer, NavigableMap<Long, Integer>> sizes = new HashMap<>();
    private long bytes;

    synchronized void add(int partition, long offset, int size) {
        Integer replaced = sizes.computeIfAbsent(partition, _ -> new TreeMap<>()).put(offset, size);
        bytes += size - (replaced == null ? 0 : replaced);
    }

    synchronized void readUpTo(int partition, long next) {
        Map<Long, Integer> read = sizes.getOrDefault(partition, new TreeMap<>()).headMap(next);
        bytes -= read.values().stream().mapToLong(Integer::longValue).sum();
        read.clear();
    }

    synchronized long bytes() {
        return bytes;
    }
}
