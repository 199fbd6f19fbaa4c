package dev.rowan.engine.scan;

import dev.rowan.engine.segment.NullBits;
import dev.rowan.engine.segment.PackedLongs;
import dev.rowan.engine.segment.Rows;
import dev.rowan.engine.segment.ValueRanges;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Positions;
import dev.rowan.engine.vector.Scratch;
import java.util.Arrays;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;
import org.jspecify.annotations.Nullable;

/** Tests a column's stored numbers or ids against a set of values, without building vectors. */
final class PackedFilter {
    /** The words of a mask that has one bit for each row of a block. */
    static final int MASK_WORDS = PackedLongs.BLOCK_ROWS / Long.SIZE;

    /** Up to this many ranges are compared one after the other; more go through a table. */
    private static final int FEW_RANGES = 4;

    /** This many high bits settle nearly every row by themselves. */
    private static final int TELLING_BITS = 8;

    private static final int MAX_TABLE_SPAN = 1 << 23;
    private static final VectorSpecies<Integer> INTS = Positions.INTS;

    private final PackedLongs values;
    private final @Nullable NullBits nulls;
    private final ValueRanges wanted;
    private final long tableOrigin;
    /** 1 for each wanted value from the origin on, and a final 0 that stands for all values outside. */
    private final byte @Nullable [] table;

    /** The set must be one that {@link #suits}. */
    PackedFilter(PackedLongs values, @Nullable NullBits nulls, ValueRanges wanted) {
        this.values = values;
        this.nulls = nulls != null && nulls.any() ? nulls : null;
        this.wanted = wanted;
        this.tableOrigin = wanted.low(0);
        this.table = wanted.count() <= FEW_RANGES ? null : tableOf(wanted);
    }

    /** Whether testing this many rows repays the set-up. */
    static boolean suits(ValueRanges wanted, long rows) {
        long span = wanted.high(wanted.count() - 1) - wanted.low(0);
        return wanted.count() <= FEW_RANGES || (span >= 0 && span < Math.min(MAX_TABLE_SPAN, 1024 + 16 * rows));
    }

    private static byte[] tableOf(ValueRanges wanted) {
        long origin = wanted.low(0);
        byte[] table = new byte[(int) (wanted.high(wanted.count() - 1) - origin) + 2];
        for (int range = 0; range < wanted.count(); range++) {
            Arrays.fill(table, (int) (wanted.low(range) - origin), (int) (wanted.high(range) - origin) + 1, (byte) 1);
        }
        return table;
    }

    /** Clears the bit of each row of the block that fails. Returns false where the block's bounds rule out all. */
    boolean refine(int block, long[] mask, long[] matches) {
        long min = values.min(block);
        long max = values.max(block);
        int first = wanted.firstReaching(min);
        if (first == wanted.count() || wanted.low(first) > max) {
            return false;
        }
        if (wanted.low(first) > min || wanted.high(first) < max) {
            if (values.highWidth(block) >= TELLING_BITS && values.step() == 1 && wanted.count() <= FEW_RANGES) {
                matchWide(block, first, matches);
            } else if (!values.isNarrow(block)) {
                matchOneByOne(block, matches);
            } else if (wanted.count() > 1 && max - min >= 0 && max - min < Integer.SIZE && values.step() == 1) {
                matchBits(values.codes(block, 0), wantedBits(min, first), matches);
            } else if (table == null) {
                matchRanges(block, first, matches);
            } else if (values.step() == 1 && Math.abs(min / 2 - tableOrigin / 2) < MAX_TABLE_SPAN) {
                matchTable(values.codes(block, (int) (min - tableOrigin)), table, matches);
            } else {
                matchOneByOne(block, matches);
            }
            for (int i = 0; i < MASK_WORDS; i++) {
                mask[i] &= matches[i];
            }
        }
        for (int word = 0; nulls != null && word < MASK_WORDS; word++) {
            mask[word] &= ~nulls.word(block * MASK_WORDS + word);
        }
        return true;
    }

    private void matchRanges(int block, int first, long[] matches) {
        long min = values.min(block);
        long max = values.max(block);
        long step = values.step();
        int[] codes = values.codes(block, 0);
        Arrays.fill(matches, 0);
        for (int range = first; range < wanted.count() && wanted.low(range) <= max; range++) {
            long above = Math.max(wanted.low(range), min) - min;
            long low = Long.divideUnsigned(above, step) + (Long.remainderUnsigned(above, step) == 0 ? 0 : 1);
            long high = Long.divideUnsigned(Math.min(wanted.high(range), max) - min, step);
            if (low <= high) {
                matchBetween(codes, (int) low, (int) high, matches);
            }
        }
    }

    /** Compares the high halves, and reads whole values only where one equals that of a range's end. */
    private void matchWide(int block, int first, long[] matches) {
        long min = values.min(block);
        long max = values.max(block);
        int[] codes = values.highCodes(block);
        long[] doubtful = new long[MASK_WORDS];
        Arrays.fill(matches, 0);
        for (int range = first; range < wanted.count() && wanted.low(range) <= max; range++) {
            long low = (Math.max(wanted.low(range), min) - min) >>> Integer.SIZE;
            long high = (Math.min(wanted.high(range), max) - min) >>> Integer.SIZE;
            matchBetween(codes, (int) low, (int) high, doubtful);
            if (high - low > 1) {
                matchBetween(codes, (int) (low + 1), (int) (high - 1), matches);
            }
        }
        for (int word = 0; word < MASK_WORDS; word++) {
            for (long bits = doubtful[word] & ~matches[word]; bits != 0; bits &= bits - 1) {
                int row = (block << PackedLongs.BLOCK_BITS) + word * Long.SIZE + Long.numberOfTrailingZeros(bits);
                matches[word] |= row < values.size() ? (long) test(values.get(row)) << row : 0;
            }
        }
    }

    private static void matchBetween(int[] codes, int low, int high, long[] matches) {
        // Moving the low end to the least int makes one signed comparison test both ends.
        int shift = Integer.MIN_VALUE - low;
        int limit = high + shift;
        for (int word = 0; word < MASK_WORDS; word++) {
            long beyond = 0;
            for (int lane = 0; lane < Long.SIZE; lane += INTS.length()) {
                beyond |= IntVector.fromArray(INTS, codes, word * Long.SIZE + lane)
                        .add(shift).compare(VectorOperators.GT, limit).toLong() << lane;
            }
            matches[word] |= ~beyond;
        }
    }

    /** Bit {@code 31 - code} says whether a code of the block is wanted. */
    private int wantedBits(long min, int first) {
        int bits = 0;
        long last = min + Math.min(Integer.SIZE - 1, min < 0 ? Integer.SIZE : Long.MAX_VALUE - min);
        for (int range = first; range < wanted.count() && wanted.low(range) <= last; range++) {
            int low = (int) (Math.max(wanted.low(range), min) - min);
            int high = (int) (Math.min(wanted.high(range), last) - min);
            bits |= (-1 >>> low) & (Integer.MIN_VALUE >> high);
        }
        return bits;
    }

    private static void matchBits(int[] codes, int wantedBits, long[] matches) {
        for (int word = 0; word < MASK_WORDS; word++) {
            long bits = 0;
            for (int lane = 0; lane < Long.SIZE; lane += INTS.length()) {
                bits |= IntVector.broadcast(INTS, wantedBits)
                        .lanewise(VectorOperators.LSHL, IntVector.fromArray(INTS, codes, word * Long.SIZE + lane))
                        .lt(0).toLong() << lane;
            }
            matches[word] = bits;
        }
    }

    private static void matchTable(int[] codes, byte[] table, long[] matches) {
        int outside = table.length - 1;
        for (int row = 0; row < PackedLongs.BLOCK_ROWS; row++) {
            codes[row] = Math.min((codes[row] & Integer.MAX_VALUE) | (codes[row] >> 31 >>> 1), outside);
        }
        for (int word = 0; word < MASK_WORDS; word++) {
            long bits = 0;
            for (int bit = 0; bit < Long.SIZE; bit++) {
                bits |= (long) table[codes[word * Long.SIZE + bit]] << bit;
            }
            matches[word] = bits;
        }
    }

    private void matchOneByOne(int block, long[] matches) {
        Arrays.fill(matches, 0);
        int first = block << PackedLongs.BLOCK_BITS;
        int count = Math.min(PackedLongs.BLOCK_ROWS, values.size() - first);
        long[] decoded = values.read(Rows.range(first, count), null, Scratch.HEAP).values();
        for (int row = 0; row < count; row++) {
            matches[row >>> 6] |= (long) test(decoded[row]) << row;
        }
    }

    /** The rows that pass. */
    Rows refine(Rows rows, Scratch scratch) {
        LongVector stored = values.read(rows, nulls == null ? null : nulls.read(rows, scratch), scratch);
        int[] kept = scratch.ints(rows.count());
        int count = 0;
        for (int i = 0; i < rows.count(); i++) {
            kept[count] = rows.get(i);
            count += stored.isNull(i) ? 0 : test(stored.values()[i]);
        }
        return Rows.of(kept, count);
    }

    private int test(long value) {
        if (table != null) {
            long index = value - tableOrigin;
            return value >= tableOrigin && index >= 0 && index < table.length ? table[(int) index] : 0;
        }
        int passes = 0;
        for (int range = 0; range < wanted.count(); range++) {
            long low = wanted.low(range);
            passes |= (Long.compareUnsigned(value - low, wanted.high(range) - low) - 1) >>> 31;
        }
        return passes;
    }
}
