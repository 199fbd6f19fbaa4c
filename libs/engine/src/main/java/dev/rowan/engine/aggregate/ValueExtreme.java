package dev.rowan.engine.aggregate;

import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Dictionary;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.StringVector;
import dev.rowan.engine.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The least or greatest value of a type that is not a number. */
final class ValueExtreme extends NullSkipping implements ResultIsState {
    private final int direction;
    private final HeldValues held;
    /** Each group's best id, below the number of the dictionary that it was in, so that any id of a later one wins. */
    private long[] ranks = new long[0];
    private @Nullable Dictionary dictionary;
    private long dictionaries;

    /** The direction is -1 for the least and 1 for the greatest. */
    ValueExtreme(int direction, DataType type) {
        this.direction = direction;
        this.held = HeldValues.of(type);
    }

    @Override
    public void grow(int groupCount) {
        held.grow(groupCount);
        ranks = Arrays.copyOf(ranks, groupCount);
    }

    @Override
    void addValues(int[] groups, Vector values, Scratch scratch) {
        if (values instanceof StringVector strings && strings.dictionary().sorted()) {
            addSorted(groups, strings);
            return;
        }
        for (int row = 0; row < values.size(); row++) {
            offer(groups[row], values, row);
        }
    }

    /** Only a row whose id beats all those of its group in this dictionary has its text compared. */
    private void addSorted(int[] groups, StringVector strings) {
        if (!strings.dictionary().equals(dictionary)) {
            dictionary = strings.dictionary();
            dictionaries++;
        }
        long origin = (dictionaries << Integer.SIZE) + Integer.MAX_VALUE;
        for (int row = 0; row < strings.size(); row++) {
            long rank = origin + (long) direction * strings.ids()[row];
            if (rank > ranks[groups[row]]) {
                ranks[groups[row]] = rank;
                offer(groups[row], strings, row);
            }
        }
    }

    private void offer(int group, Vector values, int row) {
        if (held.isNull(group) || Integer.signum(held.compare(values, row, group)) == direction) {
            held.set(group, values, row);
        }
    }

    @Override
    public Vector finish(int from, int count, Scratch scratch) {
        return held.read(from, count, scratch);
    }

    @Override
    public long bytes() {
        return held.bytes() + (long) ranks.length * Long.BYTES;
    }
}
