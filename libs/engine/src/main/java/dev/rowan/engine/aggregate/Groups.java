package dev.rowan.engine.aggregate;

import dev.rowan.engine.exec.BatchConsumer;
import dev.rowan.engine.group.GroupKeys;
import dev.rowan.engine.group.GroupTable;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** Groups in memory, with the state of each call. For one thread. */
final class Groups {
    private final AggregationLayout layout;
    private final GroupKeys table;
    private final List<CallState> calls = new ArrayList<>();
    private final Scratch runScratch = new Scratch();
    private int capacity;

    /** For all the groups that one worker meets. */
    Groups(AggregationLayout layout, List<AggregateCall> calls) {
        this(layout, calls, new GroupTable(layout.keyTypes()), 1);
    }

    /** For one partition. */
    Groups(AggregationLayout layout, int expectedGroups) {
        this(layout, layout.callsOnRawRows(), GroupTable.ofPartition(layout.keyTypes(), expectedGroups),
                expectedGroups);
    }

    /** For one partition whose keys are numbered already. */
    Groups(AggregationLayout layout, GroupKeys numbered) {
        this(layout, layout.callsOnRawRows(), numbered, numbered.size());
    }

    private Groups(AggregationLayout layout, List<AggregateCall> calls, GroupKeys table, int expectedGroups) {
        this.layout = layout;
        this.table = table;
        for (AggregateCall call : calls) {
            this.calls.add(new CallState(call));
        }
        grow(expectedGroups);
    }

    /** Adds rows, whose keys have been evaluated and whose other columns are those that the calls refer to. */
    void add(Batch keys, Batch rows) {
        int[] starts = KeyRuns.newStarts(keys);
        int runs = KeyRuns.find(keys, starts);
        int[] groups = groupsOf(runs == 0 ? keys : keys.gather(starts, runs, keys.scratch()));
        if (runs <= 1) {
            for (CallState call : calls) {
                call.add(rows, runs == 0 ? groups : null, groups[0]);
            }
            return;
        }
        for (int run = 0; run < runs; run++) {
            runScratch.reset();
            Batch slice = rows.slice(starts[run], starts[run + 1] - starts[run], runScratch);
            for (CallState call : calls) {
                call.add(slice, null, groups[run]);
            }
        }
    }

    /** Adds partial results: the keys, and then each call's state. */
    void merge(Batch states) {
        int[] groups = groupsOf(states.columnRange(0, layout.keyCount()));
        for (int call = 0; call < calls.size(); call++) {
            calls.get(call).accumulator().merge(
                    groups, states.columnRange(layout.stateStart(call), layout.stateStart(call + 1)));
        }
    }

    private int[] groupsOf(Batch keys) {
        int[] groups = keys.scratch().ints(keys.size());
        if (keys.width() == 0) {
            Arrays.fill(groups, 0, keys.size(), 0);
            return groups;
        }
        table.add(keys, groups);
        if (table.size() > capacity) {
            grow(Math.max(table.size(), capacity + capacity / 2));
        }
        return groups;
    }

    private void grow(int groupCount) {
        capacity = groupCount;
        for (CallState call : calls) {
            call.accumulator().grow(groupCount);
        }
    }

    int size() {
        return layout.keyCount() == 0 ? 1 : table.size();
    }

    boolean hashedLastBatch() {
        return table.hashedLastBatch();
    }

    boolean indexesNumbers() {
        return table.indexesNumbers();
    }

    long bytes() {
        long bytes = table.bytes();
        for (CallState call : calls) {
            bytes += call.accumulator().bytes();
        }
        return bytes;
    }

    /** Sends every group's keys, followed by its results or else its states. */
    boolean emit(boolean finished, Scratch scratch, BatchConsumer consumer) {
        for (int from = 0; from < size(); from += Batch.MAX_ROWS) {
            scratch.reset();
            int count = Math.min(Batch.MAX_ROWS, size() - from);
            if (!consumer.accept(finished ? results(from, count, scratch) : states(from, count, scratch))) {
                return false;
            }
        }
        return true;
    }

    private Batch results(int from, int count, Scratch scratch) {
        int keyCount = layout.keyCount();
        return Batch.lazy(keyCount + calls.size(), count, scratch, column -> column < keyCount
                ? table.key(column, from, count, scratch)
                : calls.get(column - keyCount).accumulator().finish(from, count, scratch));
    }

    private Batch states(int from, int count, Scratch scratch) {
        List<Vector> columns = new ArrayList<>();
        for (int key = 0; key < layout.keyCount(); key++) {
            columns.add(table.key(key, from, count, scratch));
        }
        for (CallState call : calls) {
            columns.addAll(call.accumulator().states(from, count, scratch));
        }
        return Batch.of(columns, count, scratch);
    }
}
