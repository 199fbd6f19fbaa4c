package dev.rowan.engine.aggregate;

import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;

/** The least or greatest value of a type that is not a number. */
final class ValueExtreme extends NullSkipping implements ResultIsState {
    private final int direction;
    private final HeldValues held;

    /** The direction is -1 for the least and 1 for the greatest. */
    ValueExtreme(int direction, DataType type) {
        this.direction = direction;
        this.held = HeldValues.of(type);
    }

    @Override
    public void grow(int groupCount) {
        held.grow(groupCount);
    }

    @Override
    void addValues(int[] groups, Vector values, Scratch scratch) {
        for (int row = 0; row < values.size(); row++) {
            int group = groups[row];
            if (held.isNull(group) || Integer.signum(held.compare(values, row, group)) == direction) {
                held.set(group, values, row);
            }
        }
    }

    @Override
    public Vector finish(int from, int count, Scratch scratch) {
        return held.read(from, count, scratch);
    }

    @Override
    public long bytes() {
        return held.bytes();
    }
}
