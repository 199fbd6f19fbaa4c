package dev.rowan.engine.operator.sort;

import dev.rowan.engine.operator.rows.CellOrder;
import dev.rowan.engine.operator.rows.Rows;
import dev.rowan.engine.plan.SortKey;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Nulls;
import dev.rowan.engine.vector.RadixSort;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sorts rows in memory. The first key becomes a number for each row; as many of its leading bits as fit are packed
 * above the row's position and radix sorted. Each stretch of ties is then sorted in the same way by what is left of
 * that key, or by the next one. A key that no tie needs is never read.
 */
public final class RowOrder {
    /** Strings that still part ways after this many rounds are compared instead, which bounds the recursion. */
    private static final int MAX_ROUNDS = 48;

    private final Batch rows;
    private final List<SortKey> keys;
    private final Runnable checkpoint;
    private final int[] order;
    private final long[] codes;
    private final RadixSort radixSort;
    private final int rowBits;
    private final @Nullable Column[] columns;
    private int rowsSinceCheckpoint;

    private record Column(SortKey key, byte @Nullable [] nulls, @Nullable SortCodes codes) {}

    private RowOrder(Batch rows, List<SortKey> keys, Runnable checkpoint) {
        this.rows = rows;
        this.keys = keys;
        this.checkpoint = checkpoint;
        this.order = Rows.sequence(0, rows.size(), Scratch.HEAP);
        this.codes = new long[keys.isEmpty() ? 0 : rows.size()];
        this.radixSort = new RadixSort(codes);
        this.rowBits = Integer.SIZE - Integer.numberOfLeadingZeros(rows.size() - 1);
        this.columns = new Column[keys.size()];
    }

    /** The positions of a batch's rows, of which there may be any number, in order. Ties keep the order they had. */
    public static int[] of(Batch rows, List<SortKey> keys) {
        return of(rows, keys, () -> { });
    }

    /** The same, calling the checkpoint now and then. */
    public static int[] of(Batch rows, List<SortKey> keys, Runnable checkpoint) {
        RowOrder sort = new RowOrder(rows, keys, checkpoint);
        sort.byKey(0, rows.size(), 0);
        return sort.order;
    }

    private void byKey(int from, int to, int key) {
        if (to - from < 2 || key == columns.length) {
            return;
        }
        Column column = column(key);
        int nullCount = column.nulls() == null ? 0 : setNullsApart(from, to, column.nulls(), column.key().nullsFirst());
        if (column.key().nullsFirst()) {
            byKey(from, from + nullCount, key + 1);
            byValue(from + nullCount, to, key, 0, 0);
        } else {
            byValue(from, to - nullCount, key, 0, 0);
            byKey(to - nullCount, to, key + 1);
        }
    }

    private Column column(int key) {
        Column column = columns[key];
        if (column == null) {
            Vector values = rows.column(keys.get(key).column());
            column = new Column(keys.get(key), nullsIfAny(values), SortCodes.of(values));
            columns[key] = column;
        }
        return column;
    }

    private static byte @Nullable [] nullsIfAny(Vector values) {
        byte[] nulls = Nulls.of(values, Scratch.HEAP);
        for (int row = 0; nulls != null && row < values.size(); row++) {
            if (nulls[row] != 0) {
                return nulls;
            }
        }
        return null;
    }

    /** Moves the null rows of a range to one end of it, and returns their number. */
    private int setNullsApart(int from, int to, byte[] nulls, boolean nullsFirst) {
        int leadingFlag = nullsFirst ? 1 : 0;
        int leadingEnd = from;
        int trailingEnd = from;
        for (int i = from; i < to; i++) {
            int row = order[i];
            int trails = nulls[row] ^ leadingFlag;
            order[leadingEnd] = row;
            codes[trailingEnd] = row;
            leadingEnd += 1 - trails;
            trailingEnd += trails;
        }
        for (int i = leadingEnd; i < to; i++) {
            order[i] = (int) codes[from + i - leadingEnd];
        }
        return nullsFirst ? leadingEnd - from : to - leadingEnd;
    }

    /** Sorts rows that are not null and, if they are text, agree in their first {@code sharedBytes}. */
    private void byValue(int from, int to, int key, int sharedBytes, int round) {
        if (to - from < 2) {
            return;
        }
        countWork(to - from);
        Column column = column(key);
        SortCodes source = column.codes();
        if (source == null || round == MAX_ROUNDS) {
            byComparing(from, to, keys.subList(key, keys.size()));
            return;
        }
        SortCodes.Text text = source instanceof SortCodes.Text strings ? strings : null;
        int offset = text == null ? 0 : text.sharedLength(order, from, to, sharedBytes);
        source.write(order, from, to, offset, codes);
        boolean wholeCodes = byCodes(from, to, column.key().descending());
        if (wholeCodes && text == null && key + 1 == columns.length) {
            return;
        }
        for (int start = from, end; start < to; start = end) {
            end = start + 1;
            while (end < to && codes[end] == codes[start]) {
                end++;
            }
            if (end - start == 1) {
                continue;
            }
            if (!wholeCodes) {
                byValue(start, end, key, offset, round + 1);
            } else if (text != null && text.length(order[start]) > offset + SortCodes.Text.BYTES) {
                byValue(start, end, key, offset + SortCodes.Text.BYTES, round + 1);
            } else {
                byKey(start, end, key + 1);
            }
        }
    }

    /** Sorts a range and its codes, and returns whether the codes fitted without losing their lowest bits. */
    private boolean byCodes(int from, int to, boolean descending) {
        long flip = descending ? -1 : 0;
        int ordered = from + 1;
        while (ordered < to && (codes[ordered - 1] ^ flip) <= (codes[ordered] ^ flip)) {
            ordered++;
        }
        if (ordered == to) {
            return true;
        }
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int i = from; i < to; i++) {
            min = Math.min(min, codes[i] ^ flip);
            max = Math.max(max, codes[i] ^ flip);
        }
        int codeBits = Long.SIZE - Long.numberOfLeadingZeros(max - min);
        int lostBits = Math.max(0, codeBits + rowBits - (Long.SIZE - 1));
        for (int i = from; i < to; i++) {
            codes[i] = ((codes[i] ^ flip) - min) >>> lostBits << rowBits | order[i];
        }
        radixSort.sort(from, to, rowBits, rowBits + codeBits - lostBits);
        int rowMask = (1 << rowBits) - 1;
        for (int i = from; i < to; i++) {
            order[i] = (int) codes[i] & rowMask;
            codes[i] >>>= rowBits;
        }
        return lostBits == 0;
    }

    private void byComparing(int from, int to, List<SortKey> remainingKeys) {
        int[] range = Arrays.copyOfRange(order, from, to);
        IntArrays.mergeSort(range, (first, second) -> {
            countWork(1);
            return CellOrder.compare(rows, first, rows, second, remainingKeys);
        });
        System.arraycopy(range, 0, order, from, range.length);
    }

    private void countWork(int rowCount) {
        rowsSinceCheckpoint += rowCount;
        if (rowsSinceCheckpoint >= Batch.MAX_ROWS) {
            rowsSinceCheckpoint = 0;
            checkpoint.run();
        }
    }
}
