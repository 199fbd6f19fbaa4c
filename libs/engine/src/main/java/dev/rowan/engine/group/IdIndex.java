package dev.rowan.engine.group;

import dev.rowan.engine.expr.Selector;
import dev.rowan.engine.vector.Positions;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.StringVector;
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
            int id = ids[unknown[i]];
            groups[unknown[i]] = known[id] == 0 ? insert(id) : known[id] - 1;
        }
    }

    private void cover(int id) {
        if (id >= groupsPlusOne.length) {
            groupsPlusOne = Arrays.copyOf(groupsPlusOne, id + id / 4 + 8);
        }
    }

    private int insert(int id) {
        cover(id);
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
