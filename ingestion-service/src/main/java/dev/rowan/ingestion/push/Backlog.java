package dev.rowan.ingestion.push;

import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/** The records that this process has written for one table, and that are not yet known to have been read. */
final class Backlog {
    /** A smaller record counts as this much, which bounds how many are remembered. */
    private static final int LEAST_BYTES = 1024;

    private final Map<Integer, NavigableMap<Long, Integer>> sizes = new HashMap<>();
    private long bytes;

    synchronized void add(int partition, long offset, int recordBytes) {
        int size = Math.max(recordBytes, LEAST_BYTES);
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
