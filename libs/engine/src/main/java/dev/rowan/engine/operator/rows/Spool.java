package dev.rowan.engine.operator.rows;

import dev.rowan.engine.exec.BatchConsumer;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.RowSource;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Batch;
import java.io.Reader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;

/** A copy of a source's rows, in their order, whose morsels may be read any number of times. */
public final class Spool implements RowSource {
    private static final int BLOCKS_PER_MORSEL = 32;

    private final List<Supplier<Batch>> blocks = new ArrayList<>();
    private final Execution execution;

    /** Reads the input now. */
    public Spool(RowSource input, List<DataType> types, Execution execution) {
        this.execution = execution;
        BlockStore store = new BlockStore(types, execution);
        List<List<Supplier<Batch>>> byMorsel = new ArrayList<>(Collections.nCopies(input.morselCount(), List.of()));
        execution.parallel(input.morselCount(), () -> {
            List<Supplier<Batch>> stored = new ArrayList<>();
            Reader reader = input.open(batch -> {
                execution.checkpoint();
                Batch copy = batch.copy();
                stored.add(store.tryKeep(copy.bytes()) ? () -> copy : store.spill(copy));
                return true;
            });
            return morsel -> {
                reader.read(morsel);
                byMorsel.set(morsel, List.copyOf(stored));
                stored.clear();
                return true;
            };
        });
        byMorsel.forEach(blocks::addAll);
    }

    @Override
    public int morselCount() {
        return Math.ceilDiv(blocks.size(), BLOCKS_PER_MORSEL);
    }

    @Override
    public Reader open(BatchConsumer consumer) {
        return morsel -> {
            int from = morsel * BLOCKS_PER_MORSEL;
            int to = Math.min(blocks.size(), from + BLOCKS_PER_MORSEL);
            return BlockStore.emit(blocks.subList(from, to), execution, consumer);
        };
    }
}
