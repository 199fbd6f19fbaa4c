package dev.rowan.engine.vector;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorSpecies;

/** Turns masks into lists of row positions without branching on them. Outputs need 8 entries of slack. */
public final class Positions {
    /** As many lanes as the machine has, up to the eight that one mask byte describes. */
    public static final VectorSpecies<Integer> INTS =
            IntVector.SPECIES_PREFERRED.length() >= 8 ? IntVector.SPECIES_256 : IntVector.SPECIES_PREFERRED;

    private static final VarHandle LONGS = MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
    /** Multiplying by this gathers the low bits of eight bytes in the top byte. */
    private static final long GATHER_BITS = 0x0102040810204080L;
    /** For each mask byte, the numbers of its set bits. */
    private static final int[] SET_BITS = new int[256 * 8];

    static {
        for (int mask = 0; mask < 256; mask++) {
            for (int rest = mask, at = mask * 8; rest != 0; rest &= rest - 1) {
                SET_BITS[at++] = Integer.numberOfTrailingZeros(rest);
            }
        }
    }

    private Positions() {}

    /** The positions where a mask of zeros and ones holds {@code wanted}. */
    public static int where(byte[] mask, int wanted, int size, int[] positions) {
        int flip = wanted == 0 ? 0xFF : 0;
        int count = 0;
        int row = 0;
        for (; row + 8 <= size; row += 8) {
            count = append((int) (((long) LONGS.get(mask, row) * GATHER_BITS) >>> 56) ^ flip, row, positions, count);
        }
        for (; row < size; row++) {
            positions[count] = row;
            count += mask[row] ^ wanted ^ 1;
        }
        return count;
    }

    /** The positions of the values that are less than the limit. */
    public static int below(int[] values, int limit, int size, int[] positions) {
        int count = 0;
        int row = 0;
        for (; row + INTS.length() <= size; row += INTS.length()) {
            count = append((int) IntVector.fromArray(INTS, values, row).lt(limit).toLong(), row, positions, count);
        }
        for (; row < size; row++) {
            positions[count] = row;
            count += values[row] < limit ? 1 : 0;
        }
        return count;
    }

    /** Moves the values whose bit is set to the front. */
    public static void compress(int[] values, long[] mask) {
        int laneBits = (1 << INTS.length()) - 1;
        for (int word = 0, count = 0; word < mask.length; word++) {
            long bits = mask[word];
            for (int bit = 0; bit < Long.SIZE; bit += INTS.length()) {
                int kept = (int) (bits >>> bit) & laneBits;
                IntVector.fromArray(INTS, SET_BITS, kept * 8)
                        .selectFrom(IntVector.fromArray(INTS, values, word * Long.SIZE + bit))
                        .intoArray(values, count);
                count += Integer.bitCount(kept);
            }
        }
    }

    /** Appends {@code base} plus the number of each set bit of a mask byte, and returns the new count. */
    public static int append(int maskByte, int base, int[] positions, int count) {
        for (int lane = 0; lane < 8; lane += INTS.length()) {
            IntVector.fromArray(INTS, SET_BITS, maskByte * 8 + lane).add(base).intoArray(positions, count + lane);
        }
        return count + Integer.bitCount(maskByte);
    }

    /** The values at these positions. */
    public static int[] pick(int[] values, int[] positions, int count, Scratch scratch) {
        int[] picked = scratch.ints(count);
        for (int i = 0; i < count; i++) {
            picked[i] = values[positions[i]];
        }
        return picked;
    }

    /** Replaces each step with the sum of those up to it. */
    static void accumulate(int[] steps, int count) {
        for (int i = 0, sum = 0; i < count; i++) {
            sum += steps[i];
            steps[i] = sum;
        }
    }
}
