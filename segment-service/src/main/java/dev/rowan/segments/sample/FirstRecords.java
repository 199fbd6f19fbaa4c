package dev.rowan.segments.sample;

import dev.rowan.connectors.read.RecordSource;
import dev.rowan.connectors.read.Records;
import dev.rowan.engine.exec.Execution;
import java.util.function.Consumer;

/** Reads the start of an input, and no more. */
final class FirstRecords {
    private static final long MAX_BYTES = 32 << 20;

    private FirstRecords() {}

    @FunctionalInterface
    interface Reader {
        /** Takes the first {@code count} of these records, and says whether it wants more. */
        boolean accept(Records records, int count);
    }

    private static final class Enough extends RuntimeException {}

    static void read(RecordSource source, int maxRows, Execution execution, Reader reader) {
        // With one worker, the records come in order.
        try (Execution alone = execution.part(1)) {
            source.read(alone, () -> new Consumer<>() {
                private int rows;
                private long bytes;

                @Override
                public void accept(Records records) {
                    execution.checkpoint();
                    int count = Math.min(records.size(), maxRows - rows);
                    rows += count;
                    bytes += records.columns().values().stream().mapToLong(column -> column.values().bytes()).sum();
                    if (!reader.accept(records, count) || rows == maxRows || bytes > MAX_BYTES) {
                        throw new Enough();
                    }
                }
            });
        } catch (Enough _) {
            execution.checkpoint();
        }
    }
}
