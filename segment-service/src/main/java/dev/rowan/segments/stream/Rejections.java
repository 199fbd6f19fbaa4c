package dev.rowan.segments.stream;

import dev.rowan.contracts.supervisor.RejectedRecord;
import dev.rowan.contracts.supervisor.RejectedStore;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;

/** Unreadable records on their way to {@code sys.rejected}. Sending them does not hold up their readable neighbours. */
final class Rejections {
    private final RejectedStore store;
    private final String table;
    private final Object sending = new Object();
    private final Deque<RejectedRecord> unsent = new ArrayDeque<>();

    Rejections(RejectedStore store, String table) {
        this.store = store;
        this.table = table;
    }

    /** The store would drop the oldest too. */
    synchronized void add(RejectedRecord record) {
        if (unsent.size() == RejectedStore.KEPT_PER_TABLE) {
            unsent.removeFirst();
        }
        unsent.addLast(record);
    }

    /** Once this returns, all that were added before are stored. */
    void send() {
        synchronized (sending) {
            List<RejectedRecord> records;
            synchronized (this) {
                records = List.copyOf(unsent);
            }
            if (!records.isEmpty()) {
                store.add(table, records);
                Set<RejectedRecord> sent = Set.copyOf(records);
                synchronized (this) {
                    unsent.removeIf(sent::contains);
                }
            }
        }
    }
}
