package dev.rowan.engine.operator.window;

import java.util.function.IntPredicate;

/**
 * The rows that a window function looks at, numbered without the others.
 *
 * @param rows the position of each kept row
 * @param keptBefore for each position and for the end, the number of kept rows before it
 */
record KeptRows(int[] rows, int[] keptBefore) {
    static KeptRows where(int size, IntPredicate kept) {
        int[] rows = new int[size];
        int[] keptBefore = new int[size + 1];
        for (int row = 0; row < size; row++) {
            rows[keptBefore[row]] = row;
            keptBefore[row + 1] = keptBefore[row] + (kept.test(row) ? 1 : 0);
        }
        return new KeptRows(rows, keptBefore);
    }

    int count() {
        return keptBefore[rows.length];
    }

    Frames renumber(Frames frames) {
        Frames renumbered = new Frames(new int[frames.count()], new int[frames.count()], frames.count());
        for (int frame = 0; frame < frames.count(); frame++) {
            renumbered.starts()[frame] = keptBefore[frames.starts()[frame]];
            renumbered.ends()[frame] = keptBefore[frames.ends()[frame]];
        }
        return renumbered;
    }
}
