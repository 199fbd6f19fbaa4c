package dev.rowan.engine.table;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Makes an array's successor by copying the runs between a few removals and insertions, without reading them. */
public final class Splice {
    private final int length;
    private final int[] removed;
    private final int[] inserted;

    /**
     * @param removed ascending positions in the old array
     * @param inserted for each new element in order, the old position before which it goes
     */
    public Splice(int length, int[] removed, int[] inserted) {
        this.length = length;
        this.removed = removed;
        this.inserted = inserted;
    }

    IntStream removed() {
        return Arrays.stream(removed);
    }

    public int newLength() {
        return length - removed.length + inserted.length;
    }

    /** All three are arrays of one type. Returns {@code into}, which has the new length. */
    public <A> A apply(A old, A additions, A into) {
        int read = 0;
        int written = 0;
        for (int gone = 0, added = 0; read < length || added < inserted.length; ) {
            int nextGone = gone < removed.length ? removed[gone] : length;
            int nextAdded = added < inserted.length ? inserted[added] : length;
            int run = Math.min(nextGone, nextAdded) - read;
            System.arraycopy(old, read, into, written, run);
            read += run;
            written += run;
            if (added < inserted.length && nextAdded == read) {
                System.arraycopy(additions, added++, into, written++, 1);
            } else if (gone < removed.length) {
                gone++;
                read++;
            }
        }
        return into;
    }
}
