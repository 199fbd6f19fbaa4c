package dev.rowan.engine.group;

import dev.rowan.engine.expr.Selector;
import dev.rowan.engine.vector.Positions;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.StringVector;
import java.util.Arrays;

/** For one word that lies in a narrow range: a small id, or a number not far above an origin. Nothing is hashed. */
final class IdIndex extends KeyIndex {
    private final long origin;
    private int[] groupsPlusOne;

    IdIndex(int expectedGroups) {
        this(expectedGroups, 0, expectedGroups + 1);
    }

    /** @param span how many values, from the origin on, to make room for now */
    IdIndex(int expectedGroups, long origin, int span) {
        super(1, expectedGroups);
        this.origin = origin;
        groupsPlusOne = new int[span];
    }

    long origin() {
        return origin;
    }

    /** A value that is to be inserted must not be below the origin. */
    @Override
    void lookUp(long[][] words, int rows, boolean insert, int[] groups, Scratch scratch) {
        long[] values = words[0];
        int[] known = groupsPlusOne;
        for (int row = 0; row < rows; row++) {
            long id = values[row] - origin;
            groups[row] = Long.compareUnsigned(id, known.length) < 0 ? known[(int) id] - 1 : -1;
        }
        if (insert) {
            int[] unknown = scratch.ints(rows + Selector.SLACK);
            int count = Positions.below(groups, 0, rows, unknown);
            for (int i = 0; i < count; i++) {
                int id = (int) (values[unknown[i]] - origin);
                cover(id);
                groups[unknown[i]] = groupOf(id);
            }
        }
    }

    /** Writes each row's group, giving new ids the next ones. */
    void add(StringVector strings, int[] groups, Scratch scratch) {
        int[] ids = strings.ids();
        int rows = strings.size();
        cover(strings.dictionary().size() - 1);
        int[] known = groupsPlusOne;
        for (int row = 0; row < rows; row++) {
            groups[row] = known[ids[row]] - 1;
        }
        int[] unknown = scratch.ints(rows + Selector.SLACK);
        int count = Positions.below(groups, 0, rows, unknown);
        for (int i = 0; i < count; i++) {
            groups[unknown[i]] = groupOf(ids[unknown[i]]);
        }
    }

    private void cover(int id) {
        if (id >= groupsPlusOne.length) {
            groupsPlusOne = Arrays.copyOf(groupsPlusOne, id + id / 4 + 8);
        }
    }

    private int groupOf(int id) {
        if (groupsPlusOne[id] == 0) {
            int group = newGroup();
            keys[group] = origin + id;
            groupsPlusOne[id] = group + 1;
        }
        return groupsPlusOne[id] - 1;
    }

    @Override
    long bytes() {
        return (long) keys.length * Long.BYTES + (long) groupsPlusOne.length * Integer.BYTES;
    }
}
