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
    private static final int BUFFER_CAPACITY = 128;

    final int k;
    private double[] buffer = new double[2];
    private int buffered;

    private QuantileState(int k) {
        this.k = k;
    }

    /** Moves values into the sketch, which the first call creates. */
    abstract void update(double[] values, int count);

    abstract byte[] sketchImage();

    abstract long sketchBytes();

    /** Adds a value, and returns how many bytes the state grew by. */
    final long add(double value) {
        long growth = 0;
        if (buffered == buffer.length) {
            long before = bytes();
            if (buffered < BUFFER_CAPACITY) {
                buffer = Arrays.copyOf(buffer, buffered * 2);
            } else {
                flush();
            }
            growth = bytes() - before;
        }
        buffer[buffered++] = value;
        return growth;
    }

    private void flush() {
        update(buffer, buffered);
        buffered = 0;
    }

    @Override
    public final byte[] serialize() {
        if (sketchBytes() > 0) {
            flush();
            return sketchImage();
        }
        QuantileState temporary = this instanceof Kll ? new Kll(k) : new Classic(k);
        temporary.update(buffer, buffered);
        return temporary.sketchImage();
    }

    @Override
    public final long bytes() {
        return OBJECT_BYTES + (long) buffer.length * Double.BYTES + sketchBytes();
    }

    static final class Classic extends QuantileState {
        private @Nullable QuantilesDoublesUnion union;
        private long count;

        Classic(int k) {
            super(k);
        }

        private QuantilesDoublesUnion union() {
            if (union == null) {
                union = QuantilesDoublesUnion.builder().setMaxK(k).build();
            }
            return union;
        }

        @Override
        void update(double[] values, int valueCount) {
            QuantilesDoublesUnion target = union();
            for (int i = 0; i < valueCount; i++) {
                target.update(values[i]);
            }
            count += valueCount;
        }

        @Override
        public void merge(byte[] serialized) {
            QuantilesDoublesSketch sketch = QuantilesDoublesSketch.heapify(MemorySegment.ofArray(serialized));
            union().union(sketch);
            count += sketch.getN();
        }

        @Override
        byte[] sketchImage() {
            return union().getResult().toByteArray(true);
        }

        @Override
        long sketchBytes() {
            return union == null ? 0 : OBJECT_BYTES + QuantilesDoublesSketch.getUpdatableStorageBytes(k, count);
        }
    }

    static final class Kll extends QuantileState {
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
        void update(double[] values, int count) {
            sketch().update(values, 0, count);
        }

        @Override
        public void merge(byte[] serialized) {
            sketch().merge(KllDoublesSketch.heapify(MemorySegment.ofArray(serialized)));
        }

        @Override
        byte[] sketchImage() {
            return sketch().toByteArray();
        }

        @Override
        long sketchBytes() {
            return sketch == null ? 0 : OBJECT_BYTES + (long) (k + sketch.getNumRetained()) * Double.BYTES;
        }
    }
}
