package dev.rowan.engine.exec;

import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Dictionary;
import dev.rowan.engine.vector.Scratch;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Rows in numbered pieces, called morsels, that workers can read side by side. Each morsel is read at most once. */
public interface RowSource {
    int morselCount();

    /** Sets up one worker, whose batches go to the consumer. */
    Reader open(BatchConsumer consumer);

    /** Whether any morsel's rows are few enough to be held in memory while an earlier morsel is being sent. */
    default boolean smallMorsels() {
        return true;
    }

    /** The sorted dictionaries that a string column's values all come from, if they are known beforehand. */
    default List<Dictionary> dictionaries(int column) {
        return List.of();
    }

    @FunctionalInterface
    interface Reader {
        /** Returns false once the consumer wants no more. */
        boolean read(int morsel);
    }

    /**
     * Passes each worker's batches through a stage of its own.
     *
     * @param multipliesRows whether the stage can give many more rows than it takes
     */
    default RowSource through(UnaryOperator<BatchConsumer> stage, boolean multipliesRows) {
        return of(morselCount(), smallMorsels() && !multipliesRows, consumer -> open(stage.apply(consumer)));
    }

    /** The same morsels, from the last to the first. */
    default RowSource reversed() {
        return of(morselCount(), smallMorsels(), consumer -> {
            Reader reader = open(consumer);
            return morsel -> reader.read(morselCount() - 1 - morsel);
        });
    }

    static RowSource of(int morselCount, boolean smallMorsels, Function<BatchConsumer, Reader> readers) {
        return new RowSource() {
            @Override
            public int morselCount() {
                return morselCount;
            }

            @Override
            public Reader open(BatchConsumer consumer) {
                return readers.apply(consumer);
            }

            @Override
            public boolean smallMorsels() {
                return smallMorsels;
            }
        };
    }

    /** One morsel for each of these heap batches, which may have any number of rows. */
    static RowSource of(List<Batch> batches) {
        return of(batches.size(), true, consumer -> {
            Scratch scratch = new Scratch();
            return morsel -> emit(batches.get(morsel), 0, batches.get(morsel).size(), scratch, consumer);
        });
    }

    /** Sends a range of a heap batch's rows in pieces of the usual size. */
    static boolean emit(Batch rows, int from, int to, Scratch scratch, BatchConsumer consumer) {
        for (int start = from; start < to; start += Batch.MAX_ROWS) {
            scratch.reset();
            if (!consumer.accept(rows.slice(start, Math.min(Batch.MAX_ROWS, to - start), scratch))) {
                return false;
            }
        }
        return true;
    }
}
