package dev.rowan.segments.ingest;

import dev.rowan.engine.exec.BatchConsumer;
import dev.rowan.engine.exec.Engine;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.RowSource;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.BatchBuilder;
import dev.rowan.engine.vector.Dictionary;
import dev.rowan.engine.vector.StringVector;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Joins one worker's small, short-lived batches into large ones on the heap, which is how a sink wants its rows. */
final class RowCollector implements BatchConsumer {
    private static final int MAX_ROWS = 1 << 17;
    private static final int MIN_ROWS = 2 * Batch.MAX_ROWS;
    private static final int BUDGET_SHARE = 32;

    private final List<DataType> types;
    private final Consumer<Batch> receiver;
    private final long maxBytes;
    private final @Nullable Dictionary[] dictionaries;
    private BatchBuilder rows;

    private RowCollector(List<DataType> types, Consumer<Batch> receiver, Engine engine) {
        this.types = types;
        this.receiver = receiver;
        maxBytes = engine.memory().spillThreshold() / engine.parallelism() / BUDGET_SHARE;
        dictionaries = new Dictionary[types.size()];
        rows = new BatchBuilder(types);
    }

    /** Reads the source on every core. Each worker gets one receiver. */
    static void drain(
            RowSource source, List<DataType> types, Execution execution, Supplier<Consumer<Batch>> receivers) {
        List<RowCollector> collectors =
                execution.drain(source, () -> new RowCollector(types, receivers.get(), execution.engine()));
        execution.parallel(collectors.size(), () -> job -> {
            collectors.get(job).flush(0);
            return true;
        });
    }

    @Override
    public boolean accept(Batch batch) {
        // Rows that share their dictionaries are joined without looking at any text.
        if (hasNewDictionaries(batch) && rows.size() >= MIN_ROWS) {
            flush(rows.size() + rows.size() / 32);
        }
        rows.add(batch);
        if (rows.size() >= MAX_ROWS || rows.bytes() >= maxBytes) {
            flush(rows.size() / 2);
        }
        return true;
    }

    /** Whether all have changed, as at the start of a block or a segment. Computed text has a new one every time. */
    private boolean hasNewDictionaries(Batch batch) {
        boolean changed = false;
        boolean kept = false;
        for (int column = 0; column < dictionaries.length; column++) {
            if (batch.column(column) instanceof StringVector strings) {
                boolean same = strings.dictionary().equals(dictionaries[column]);
                kept |= same;
                changed |= !same;
                dictionaries[column] = strings.dictionary();
            }
        }
        return changed && !kept;
    }

    private void flush(int expectedRows) {
        Batch full = rows.build();
        rows = new BatchBuilder(types, expectedRows);
        if (full.size() > 0) {
            receiver.accept(full);
        }
    }
}
