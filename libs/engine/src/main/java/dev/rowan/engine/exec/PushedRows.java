package dev.rowan.engine.exec;

import java.io.Reader;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/**
 * Rows from a reader that divides its work itself, such as a parser that finds its blocks as it goes. When they are
 * drained it reads on all cores. To anything that needs an order they are one morsel, which one thread reads.
 */
public record PushedRows(Execution execution, Producer producer) implements RowSource {
    @FunctionalInterface
    public interface Producer {
        /** Gives each of the execution's threads one consumer. Returns false if one of them wanted no more. */
        boolean produce(Execution execution, Supplier<? extends BatchConsumer> consumers);
    }

    @Override
    public int morselCount() {
        return 1;
    }

    @Override
    public boolean smallMorsels() {
        return false;
    }

    @Override
    public Reader open(BatchConsumer consumer) {
        return _ -> {
            try (Execution alone = execution.part(1)) {
                return producer.produce(alone, () -> consumer);
            }
        };
    }

    @Override
    public RowSource through(UnaryOperator<BatchConsumer> stage, boolean multipliesRows) {
        return new PushedRows(
                execution, (threads, consumers) -> producer.produce(threads, () -> stage.apply(consumers.get())));
    }

    @Override
    public RowSource reversed() {
        return this;
    }
}
