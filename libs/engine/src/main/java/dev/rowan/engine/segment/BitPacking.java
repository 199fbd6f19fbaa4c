package dev.rowan.engine.segment;

import dev.rowan.engine.vector.Positions;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * Packs codes of up to 32 bits in eight interleaved lanes: code {@code i} is the {@code i / 8}th of lane {@code i % 8}.
 * Eight neighbours so lie at the same shift in eight neighbouring words, and one vector operation unpacks them all.
 */
final class BitPacking {
    static final int LANES = 8;
    /** The codes that fill whole words at any width. */
    static final int GROUP = LANES * Integer.SIZE;

    private static final VectorSpecies<Integer> INTS = Positions.INTS;

    private BitPacking() {}

    static int words(int count, int width) {
        return Math.ceilDiv(count, GROUP) * width * LANES;
    }

    /** Codes past {@code count}, to the end of their group, must be 0. */
    static void pack(int[] codes, int count, int width, int[] words) {
        Arrays.fill(words, 0, words(count, width) + LANES, 0);
        for (int at = 0, bit = 0; at < count; at += LANES, bit += width) {
            int word = (bit >>> 5) * LANES;
            int shift = bit & 31;
            for (int lane = 0; lane < LANES; lane += INTS.length()) {
                IntVector values = IntVector.fromArray(INTS, codes, at + lane);
                IntVector.fromArray(INTS, words, word + lane)
                        .or(values.lanewise(VectorOperators.LSHL, shift))
                        .intoArray(words, word + lane);
                values.lanewise(VectorOperators.LSHR, 1)
                        .lanewise(VectorOperators.LSHR, 31 - shift)
                        .intoArray(words, word + LANES + lane);
            }
        }
    }

    /** Writes whole groups of codes, each plus {@code base}. */
    static void unpack(int[] words, int count, int width, int base, int[] codes) {
        int groups = Math.ceilDiv(count, GROUP);
        int stride = width * LANES;
        int mask = (int) ((1L << width) - 1);
        // Every group has the same shifts, so each shift is set up once and used for all groups.
        for (int step = 0; step < Integer.SIZE; step++) {
            int word = (step * width >>> 5) * LANES;
            int shift = step * width & 31;
            for (int lane = 0; lane < LANES; lane += INTS.length()) {
                if (shift + width <= Integer.SIZE) {
                    unpackWithin(words, word + lane, stride, shift, mask, base, codes, step * LANES + lane, groups);
                } else {
                    unpackAcross(words, word + lane, stride, shift, mask, base, codes, step * LANES + lane, groups);
                }
            }
        }
    }

    private static void unpackWithin(
            int[] words, int word, int stride, int shift, int mask, int base, int[] codes, int at, int groups) {
        for (int group = 0; group < groups; group++) {
            IntVector.fromArray(INTS, words, word + group * stride)
                    .lanewise(VectorOperators.LSHR, shift)
                    .and(mask)
                    .add(base)
                    .intoArray(codes, at + group * GROUP);
        }
    }

    private static void unpackAcross(
            int[] words, int word, int stride, int shift, int mask, int base, int[] codes, int at, int groups) {
        for (int group = 0; group < groups; group++) {
            IntVector high = IntVector.fromArray(INTS, words, word + group * stride + LANES);
            IntVector.fromArray(INTS, words, word + group * stride)
                    .lanewise(VectorOperators.LSHR, shift)
                    .or(high.lanewise(VectorOperators.LSHL, Integer.SIZE - shift))
                    .and(mask)
                    .add(base)
                    .intoArray(codes, at + group * GROUP);
        }
    }

    /** One code, read in place. It may touch one row of words past the end. */
    static long get(MemorySegment data, long offset, int index, int width) {
        int bit = (index >>> 3) * width;
        long at = offset + (((bit >>> 5) * LANES + (index & 7)) << 2);
        int shift = bit & 31;
        // Where the code fits one word, that word is read twice, which spares a branch or a second cache line.
        long next = at + ((Integer.SIZE - shift - width) >> 31 & (LANES * Integer.BYTES));
        long both = (data.get(SegmentFormat.INT, at) & 0xFFFFFFFFL) | (long) data.get(SegmentFormat.INT, next) << 32;
        return both >>> shift & ((1L << width) - 1);
    }
}
