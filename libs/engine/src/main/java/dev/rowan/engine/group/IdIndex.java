package dev.rowan.engine.group;

import dev.rowan.engine.vector.Scratch;
import java.util.Arrays;

/** For one word that is itself a small id, or -1 for a value that no group has. */
final class IdIndex extends KeyIndex {
    private int[] groupsPlusOne;

    IdIndex(int expectedGroups) {
        super(1, expectedGroups);
        groupsPlusOne = new int[expectedGroups + 1];
    }

    @Override
    void lookUp(long[][] words, int rows, boolean insert, int[] groups, Scratch scratch) {
        long[] ids = words[0];
        for (int row = 0; row < rows; row++) {
            int id = (int) ids[row];
            int group = id >= 0 && id < groupsPlusOne.length ? groupsPlusOne[id] - 1 : -1;
            groups[row] = group < 0 && insert ? insert(id) : group;
        }
    }

    private int insert(int id) {
        if (id >= groupsPlusOne.length) {
            groupsPlusOne = Arrays.copyOf(groupsPlusOne, id * 2 + 8);
        }
        int group = newGroup();
        keys[group] = id;
        groupsPlusOne[id] = group + 1;
        return group;
    }

    @Override
    long bytes() {
        return (long) keys.length * Long.BYTES + (long) groupsPlusOne.length * Integer.BYTES;
    }
}
