package dev.rowan.engine.operator.window;

import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.group.GroupTable;
import dev.rowan.engine.operator.rows.Rows;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Batch;
import java.util.Arrays;
import java.util.List;

/** For each row, the nearest rows before and after it that have the same values, or {@link Rows#NONE}. */
record Repeats(int[] previous, int[] next) {
    static Repeats of(Batch rows, List<DataType> types, Execution execution) {
        int[] previous = new int[rows.size()];
        int[] next = new int[rows.size()];
        int[] lastOfGroup = new int[rows.size()];
        Arrays.fill(next, Rows.NONE);
        Arrays.fill(lastOfGroup, Rows.NONE);
        GroupTable table = new GroupTable(types);
        Rows.forEachPiece(rows, execution, (piece, from) -> {
            int[] groups = piece.scratch().ints(piece.size());
            table.add(piece, groups);
            for (int i = 0; i < piece.size(); i++) {
                int last = lastOfGroup[groups[i]];
                previous[from + i] = last;
                if (last != Rows.NONE) {
                    next[last] = from + i;
                }
                lastOfGroup[groups[i]] = from + i;
            }
        });
        return new Repeats(previous, next);
    }
}
