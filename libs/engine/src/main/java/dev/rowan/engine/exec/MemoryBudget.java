package dev.rowan.engine.exec;

import dev.rowan.engine.error.RowanException;
import java.util.concurrent.atomic.AtomicLong;

/** The heap that all running queries and tasks may fill with rows. Past a threshold, operators spill. */
public final class MemoryBudget {
    private static final int SMALL_SHARE = 128;

    private final long spillThreshold;
    private final long limit;
    private final AtomicLong used = new AtomicLong();

    public MemoryBudget(long spillThreshold, long limit) {
        this.spillThreshold = spillThreshold;
        this.limit = limit;
    }

    /** Leaves room for caches, the services themselves, and arrays that are being grown. */
    public static MemoryBudget ofHeap() {
        long heap = Runtime.getRuntime().maxMemory();
        return new MemoryBudget(heap * 3 / 10, heap / 2);
    }

    public long spillThreshold() {
        return spillThreshold;
    }

    public long limit() {
        return limit;
    }

    public long used() {
        return used.get();
    }

    Reservation reserve() {
        return new Reservation();
    }

    /** What one operator holds. Its execution releases it in the end, if the operator has not. */
    public final class Reservation {
        private long bytes;

        /** Changes the size, or returns false where the holder should spill instead. */
        public synchronized boolean tryResize(long newBytes) {
            // Small holders need not spill just because a large one has filled the budget.
            return resize(newBytes, newBytes <= spillThreshold / SMALL_SHARE ? limit : spillThreshold);
        }

        /** Changes the size for a holder that cannot spill. */
        public synchronized void require(long newBytes, String purpose) {
            if (!resize(newBytes, limit)) {
                throw new RowanException(
                        RowanException.Category.CAPACITY_EXCEEDED,
                        "%s needs more memory than is left of the %d MiB that queries and tasks share"
                                .formatted(purpose, limit >> 20));
            }
        }

        public synchronized void release() {
            resize(0, limit);
        }

        private boolean resize(long newBytes, long ceiling) {
            long growth = newBytes - bytes;
            if (used.addAndGet(growth) > ceiling && growth > 0) {
                used.addAndGet(-growth);
                return false;
            }
            bytes = newBytes;
            return true;
        }
    }
}
