package dev.rowan.segments.stream;

import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;

/**
 * Bounds the memory of live segments that nothing refers to. It lies off the heap, and comes back only when the
 * collector finds the segments dead, for which a roomy heap gives it no reason. For one thread.
 */
final class UnusedSegments {
    private static final int HEAP_SHARE = 8;

    private long lowest;

    void collectIfMany() {
        long used = offHeapBytes();
        lowest = Math.min(lowest, used);
        if (used - lowest > Runtime.getRuntime().maxMemory() / HEAP_SHARE) {
            System.gc();
            lowest = used;
        }
    }

    private static long offHeapBytes() {
        return ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class).stream()
                .filter(pool -> pool.getName().equals("direct"))
                .mapToLong(BufferPoolMXBean::getMemoryUsed)
                .sum();
    }
}
