package dev.rowan.engine.aggregate.sketch;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.apache.datasketches.kll.KllDoublesSketch;
import org.apache.datasketches.quantiles.QuantilesDoublesSketch;
import org.apache.datasketches.quantiles.QuantilesDoublesUnion;
import org.jspecify.annotations.Nullable;

/** A quantile sketch behind a small buffer, so that a group of a few values never holds a whole sketch. */
abstract sealed class QuantileState implements SketchState {
    private static final int OBJECT_BYTES = 64;

    final int k;
    double[] buffer = new double[2];
    int buffered;

    private QuantileState(int k) {
        this.k = k;
    }

    /** A power of 2. */
    abstract int bufferCapacity();

    /** Moves buffered values into the sketch. A full buffer is emptied. */
    abstract void flush();

    abstract long sketchBytes();

    /** Adds a value, and returns how many bytes the state grew by. */
    final long add(double value) {
        long growth = 0;
        if (buffered == buffer.length) {
            long before = bytes();
            if (buffered < bufferCapacity()) {
                buffer = Arrays.copyOf(buffer, buffered * 2);
            } else {
                flush();
            }
            growth = bytes() - before;
        }
        buffer[buffered++] = value;
        return growth;
    }

    @Override
    public final long bytes() {
        return OBJECT_BYTES + (long) buffer.length * Double.BYTES + sketchBytes();
    }

    static final class Classic extends QuantileState {
        private final QuantileLevels levels;
        private @Nullable QuantilesDoublesUnion merged;
        private long mergedCount;

        Classic(int k) {
            super(k);
            levels = new QuantileLevels(k);
        }

        @Override
        int bufferCapacity() {
            return levels.batchSize();
        }

        @Override
        void flush() {
            buffered = levels.take(buffer, buffered);
        }

        private QuantilesDoublesUnion newUnion() {
            return QuantilesDoublesUnion.builder().setMaxK(k).build();
        }

        @Override
        public void merge(byte[] serialized) {
            if (merged == null) {
                merged = newUnion();
            }
            QuantilesDoublesSketch sketch = QuantilesDoublesSketch.heapify(MemorySegment.ofArray(serialized));
            merged.union(sketch);
            mergedCount += sketch.getN();
        }

        @Override
        public byte[] serialize() {
            flush();
            if (levels.isEmpty() && buffered == 0) {
                return (merged == null ? newUnion() : merged).getResult().toByteArray(true);
            }
            byte[] own = levels.image(buffer, buffered);
            if (merged == null) {
                return own;
            }
            QuantilesDoublesUnion both = newUnion();
            both.union(merged.getResult());
            both.union(QuantilesDoublesSketch.heapify(MemorySegment.ofArray(own)));
            return both.getResult().toByteArray(true);
        }

        @Override
        long sketchBytes() {
            return OBJECT_BYTES + levels.bytes()
                    + (merged == null ? 0 : QuantilesDoublesSketch.getUpdatableStorageBytes(k, mergedCount));
        }
    }

    static final class Kll extends QuantileState {
        private static final int BUFFER_CAPACITY = 128;

        private @Nullable KllDoublesSketch sketch;

        Kll(int k) {
            super(k);
        }

        private KllDoublesSketch sketch() {
            if (sketch == null) {
                sketch = KllDoublesSketch.newHeapInstance(k);
            }
            return sketch;
        }

        @Override
        int bufferCapacity() {
            return BUFFER_CAPACITY;
        }

        @Override
        void flush() {
            sketch().update(buffer, 0, buffered);
            buffered = 0;
        }

        @Override
        public void merge(byte[] serialized) {
            sketch().merge(KllDoublesSketch.heapify(MemorySegment.ofArray(serialized)));
        }

        @Override
        public byte[] serialize() {
            if (sketch != null) {
                flush();
                return sketch().toByteArray();
            }
            KllDoublesSketch temporary = KllDoublesSketch.newHeapInstance(k);
            temporary.update(buffer, 0, buffered);
            return temporary.toByteArray();
        }

        @Override
        long sketchBytes() {
            return sketch == null ? 0 : OBJECT_BYTES + (long) (k + sketch.getNumRetained()) * Double.BYTES;
        }
    }
}
