package dev.rowan.engine.aggregate.sketch;

import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.apache.datasketches.theta.HashIterator;
import org.apache.datasketches.theta.ThetaSketch;

/**
 * A theta sketch: the hashes below a threshold, which falls so that only the smallest stay. The result is the same in
 * whatever order values and sketches arrive. It takes ready hashes, which DataSketches does not accept, and writes the
 * library's compact layout.
 */
final class ThetaState implements DistinctState {
    private static final int OBJECT_BYTES = 128;
    private static final int BYTES_PER_HASH = 24;

    private static final byte SERIAL_VERSION = 3;
    private static final byte FAMILY = 3;
    private static final byte READ_ONLY_COMPACT_ORDERED = 2 | 8 | 16;
    private static final byte EMPTY = 4;
    private static final short DEFAULT_SEED_HASH = (short) 0x93CC;

    private final int nominalEntries;
    private final LongOpenHashSet hashes = new LongOpenHashSet(2, 0.5f);
    private long theta = Long.MAX_VALUE;

    ThetaState(int nominalEntries) {
        this.nominalEntries = nominalEntries;
    }

    @Override
    public long add(long hash) {
        if (hash >= theta || hash < 0 || !hashes.add(hash)) {
            return 0;
        }
        if (hashes.size() < 2 * nominalEntries) {
            return BYTES_PER_HASH;
        }
        long before = hashes.size() - 1L;
        long[] kept = smallest();
        hashes.clear();
        theta = kept[nominalEntries];
        for (int i = 0; i < nominalEntries; i++) {
            hashes.add(kept[i]);
        }
        return (hashes.size() - before) * BYTES_PER_HASH;
    }

    /** The hashes below the threshold, ascending, and then the threshold itself. */
    private long[] smallest() {
        long[] all = hashes.toLongArray();
        // Hashes are spread evenly, so dealing them out by their leading bits leaves only a few to sort in each pile.
        int shift = Math.max(0, Long.numberOfLeadingZeros(all.length / 4 + 1) - Long.numberOfLeadingZeros(theta));
        int[] ends = new int[(int) (theta >>> shift) + 2];
        for (long hash : all) {
            if (hash < theta) {
                ends[(int) (hash >>> shift) + 1]++;
            }
        }
        for (int pile = 1; pile < ends.length; pile++) {
            ends[pile] += ends[pile - 1];
        }
        long[] sorted = new long[all.length + 1];
        Arrays.fill(sorted, theta);
        for (long hash : all) {
            if (hash < theta) {
                sorted[ends[(int) (hash >>> shift)]++] = hash;
            }
        }
        for (int pile = 0; pile < ends.length - 1; pile++) {
            Arrays.sort(sorted, pile == 0 ? 0 : ends[pile - 1], ends[pile]);
        }
        return sorted;
    }

    @Override
    public void merge(byte[] serialized) {
        ThetaSketch sketch = ThetaSketch.wrap(MemorySegment.ofArray(serialized));
        if (!sketch.isEmpty()) {
            theta = Math.clamp(sketch.getThetaLong(), 0, theta);
            for (HashIterator entries = sketch.iterator(); entries.next(); ) {
                add(entries.get());
            }
        }
    }

    @Override
    public byte[] serialize() {
        long[] sorted = smallest();
        int count = 0;
        while (count < nominalEntries && sorted[count] < theta) {
            count++;
        }
        boolean exact = sorted[count] == Long.MAX_VALUE;
        int preambleLongs = exact ? (count <= 1 ? 1 : 2) : 3;
        ByteBuffer image = ByteBuffer.allocate((preambleLongs + count) * Long.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put((byte) preambleLongs)
                .put(SERIAL_VERSION)
                .put(FAMILY)
                .putShort((short) 0)
                .put((byte) (READ_ONLY_COMPACT_ORDERED | (exact && count == 0 ? EMPTY : 0)))
                .putShort(DEFAULT_SEED_HASH);
        if (preambleLongs > 1) {
            image.putInt(count).putFloat(1);
        }
        if (!exact) {
            image.putLong(sorted[count]);
        }
        image.asLongBuffer().put(sorted, 0, count);
        return image.array();
    }

    @Override
    public long bytes() {
        return OBJECT_BYTES + (long) hashes.size() * BYTES_PER_HASH;
    }
}
