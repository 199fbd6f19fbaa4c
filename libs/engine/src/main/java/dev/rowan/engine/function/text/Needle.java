package dev.rowan.engine.function.text;

import java.util.Arrays;
import jdk.incubator.vector.ByteVector;
import jdk.incubator.vector.VectorSpecies;

/** Some bytes to search for, at least one. */
public final class Needle {
    private static final VectorSpecies<Byte> BYTES = ByteVector.SPECIES_PREFERRED;

    private final byte[] bytes;

    Needle(byte[] bytes) {
        this.bytes = bytes;
    }

    int length() {
        return bytes.length;
    }

    /** Where they first occur whole between {@code from} and {@code to}, or -1. */
    int find(byte[] text, int from, int to) {
        int lastStart = to - bytes.length;
        int start = nextCandidate(text, from, lastStart);
        while (start <= lastStart && !occursAt(text, start)) {
            start = nextCandidate(text, start + 1, lastStart);
        }
        return start <= lastStart ? start : -1;
    }

    private boolean occursAt(byte[] text, int start) {
        return Arrays.equals(text, start, start + bytes.length, bytes, 0, bytes.length);
    }

    /** The next place where the first, middle and last bytes fit, or one beyond {@code lastStart}. */
    private int nextCandidate(byte[] text, int from, int lastStart) {
        int last = bytes.length - 1;
        int middle = last >> 1;
        int start = from;
        // Reading past the string is harmless while it stays in the array, and spares short strings the plain loop.
        for (int end = Math.min(lastStart, text.length - last - BYTES.length()); start <= end; ) {
            long fits = ByteVector.fromArray(BYTES, text, start).eq(bytes[0])
                    .and(ByteVector.fromArray(BYTES, text, start + middle).eq(bytes[middle]))
                    .and(ByteVector.fromArray(BYTES, text, start + last).eq(bytes[last]))
                    .toLong();
            if (fits != 0) {
                return start + Long.numberOfTrailingZeros(fits);
            }
            start += BYTES.length();
        }
        while (start <= lastStart && (text[start] != bytes[0] || text[start + last] != bytes[last])) {
            start++;
        }
        return start;
    }
}
