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
public final class RowCollector implements BatchConsumer {
    private static final int MAX_ROWS = 1 << 18;
    private static final int MIN_ROWS = 2 * Batch.MAX_ROWS;
    private static final int BUDGET_SHARE = 16;

    private final Consumer<Batch> receiver;
    private final long maxBytes;
    private final BatchBuilder rows;
    private final @Nullable Dictionary[] dictionaries;
    /** Whether each column's dictionary has served more than one batch, as that of computed text does not. */
    private final boolean[] lasting;
    private int maxRows = MAX_ROWS;
    private int weighedRows;
    private long bytesWhenEmpty;

    private RowCollector(List<DataType> types, Consumer<Batch> receiver, Engine engine) {
        this.receiver = receiver;
        maxBytes = engine.memory().spillThreshold() / engine.parallelism() / BUDGET_SHARE;
        rows = new BatchBuilder(types);
        dictionaries = new Dictionary[types.size()];
        lasting = new boolean[types.size()];
    }

    /** Reads the source on every core. Each worker gets one receiver. */
    public static void drain(
            RowSource rows, List<DataType> types, Execution execution, Supplier<Consumer<Batch>> receivers) {
        List<RowCollector> collectors =
                execution.drainAbreast(rows, () -> new RowCollector(types, receivers.get(), execution.engine()));
        execution.parallel(collectors.size(), () -> job -> {
            collectors.get(job).flush();
            return true;
        });
    }

    @Override
    public boolean accept(Batch batch) {
        // Rows that share their dictionaries are joined without looking at any text.
        if (endsDictionary(batch) && rows.size() >= MIN_ROWS) {
            flush();
        }
        rows.add(batch);
        // Weighing JSON looks at every row, so it is done only as the rows grow by a share.
        if (rows.size() > weighedRows + weighedRows / 4) {
            weighedRows = rows.size();
            maxRows = rows.bytes() - bytesWhenEmpty >= maxBytes ? weighedRows : maxRows;
        }
        if (rows.size() >= maxRows) {
            flush();
        }
        return true;
    }

    /** True at the start of a new block of a file, or of a new segment. */
    private boolean endsDictionary(Batch batch) {
        boolean ends = false;
        for (int column = 0; column < dictionaries.length; column++) {
            if (batch.column(column) instanceof StringVector strings) {
                boolean same = strings.dictionary().equals(dictionaries[column]);
                ends |= lasting[column] && !same;
                lasting[column] = same;
                dictionaries[column] = strings.dictionary();
            }
        }
        return ends;
    }

    private void flush() {
        if (rows.size() > 0) {
            Batch full = rows.build().copy();
            rows.clear();
            weighedRows = 0;
            bytesWhenEmpty = rows.bytes();
            receiver.accept(full);
        }
    }
}
