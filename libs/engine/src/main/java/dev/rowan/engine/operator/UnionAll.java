package dev.rowan.engine.operator;

import dev.rowan.engine.exec.BatchConsumer;
import dev.rowan.engine.exec.RowSource;
import java.io.Reader;
import java.util.Arrays;
import java.util.List;

/** The morsels of each source in turn. */
public final class UnionAll implements RowSource {
    private final List<RowSource> inputs;

    /** The number of each input's first morsel, and then the number of morsels. */
    private final int[] starts;

    public UnionAll(List<RowSource> sources) {
        inputs = sources.stream().filter(source -> source.morselCount() > 0).toList();
        starts = new int[inputs.size() + 1];
        for (int input = 0; input < inputs.size(); input++) {
            starts[input + 1] = Math.addExact(starts[input], inputs.get(input).morselCount());
        }
    }

    @Override
    public int morselCount() {
        return starts[inputs.size()];
    }

    @Override
    public boolean smallMorsels() {
        return inputs.stream().allMatch(RowSource::smallMorsels);
    }

    @Override
    public Reader open(BatchConsumer consumer) {
        return new Reader() {
            private int input = -1;
            private Reader reader = _ -> true;

            @Override
            public boolean read(int morsel) {
                int found = Arrays.binarySearch(starts, morsel);
                int owner = found >= 0 ? found : -found - 2;
                if (owner != input) {
                    input = owner;
                    reader = inputs.get(owner).open(consumer);
                }
                return reader.read(morsel - starts[owner]);
            }
        };
    }
}
