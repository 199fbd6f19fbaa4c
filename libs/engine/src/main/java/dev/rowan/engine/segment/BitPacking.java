package dev.rowan.engine.segment;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/**
 * Packs codes of up to 32 bits in 64 interleaved lanes: code {@code i} is the {@code i / 64}th of lane {@code i % 64}.
 * Neighbours so lie at the same shift in neighbouring words, and vector operations unpack them together.
 */
final class BitPacking {
    static final int LANES = 64;

    private static final int LANE_BITS = 6;
    private static final VectorSpecies<Integer> INTS = IntVector.SPECIES_PREFERRED;

    private BitPacking() {}

    static int words(int count, int width) {
        return Math.ceilDiv(Math.ceilDiv(count, LANES) * width, Integer.SIZE) * LANES;
    }

    /** Codes past {@code count}, to a multiple of the lanes, must be 0. The words need one spare row of lanes. */
    static void pack(int[] codes, int count, int width, int[] words) {
        Arrays.fill(words, 0, words(count, width) + LANES, 0);
        for (int at = 0, bit = 0; at < count; at += LANES, bit += width) {
            packRow(codes, at, words, (bit >>> 5) * LANES, bit & 31);
        }
    }

    private static void packRow(int[] codes, int at, int[] words, int word, int shift) {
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

    /** Writes whole rows of lanes, each code plus {@code base}. */
    static void unpack(int[] words, int count, int width, int base, int[] codes) {
        int mask = (int) ((1L << width) - 1);
        for (int at = 0, bit = 0; at < count; at += LANES, bit += width) {
            int shift = bit & 31;
            if (shift + width <= Integer.SIZE) {
                unpackWithin(words, (bit >>> 5) * LANES, shift, mask, base, codes, at);
            } else {
                unpackAcross(words, (bit >>> 5) * LANES, shift, mask, base, codes, at);
            }
        }
    }

    private static void unpackWithin(int[] words, int word, int shift, int mask, int base, int[] codes, int at) {
        for (int lane = 0; lane < LANES; lane += INTS.length()) {
            IntVector.fromArray(INTS, words, word + lane)
                    .lanewise(VectorOperators.LSHR, shift)
                    .and(mask)
                    .add(base)
                    .intoArray(codes, at + lane);
        }
    }

    private static void unpackAcross(int[] words, int word, int shift, int mask, int base, int[] codes, int at) {
        for (int lane = 0; lane < LANES; lane += INTS.length()) {
            IntVector high = IntVector.fromArray(INTS, words, word + LANES + lane);
            IntVector.fromArray(INTS, words, word + lane)
                    .lanewise(VectorOperators.LSHR, shift)
                    .or(high.lanewise(VectorOperators.LSHL, Integer.SIZE - shift))
                    .and(mask)
                    .add(base)
                    .intoArray(codes, at + lane);
        }
    }

    /** Where a code begins, in bits: the byte of its word, times 32, plus its shift. */
    static long place(long offset, int index, int width) {
        int bit = (index >>> LANE_BITS) * width;
        return (offset + (((bit >>> 5) * LANES + (index & (LANES - 1))) << 2)) << 5 | (bit & 31);
    }

    /** Reads the word at each place. So short a loop has dozens of cache misses under way at once. */
    static void readWords(MemorySegment data, long[] places, int count, int[] words) {
        for (int i = 0; i < count; i++) {
            words[i] = data.get(SegmentFormat.INT, places[i] >>> 5);
        }
    }

    /** The place of the word that holds a code's last bit. */
    static long lastPlace(long place, int width) {
        return place + ((Integer.SIZE - (place & 31) - width) >> 63 & ((LANES * Integer.BYTES) << 5));
    }

    /** A code, from its first word and its last, which may be the same. */
    static long code(int first, int last, long place, int width) {
        return ((first & 0xFFFFFFFFL) | (long) last << 32) >>> (place & 31) & ((1L << width) - 1);
    }

    /** One code, read in place. At a width of 0 it touches the row of lanes that follows the block. */
    static long get(MemorySegment data, long offset, int index, int width) {
        long place = place(offset, index, width);
        int last = data.get(SegmentFormat.INT, lastPlace(place, width) >>> 5);
        return code(data.get(SegmentFormat.INT, place >>> 5), last, place, width);
    }
}
