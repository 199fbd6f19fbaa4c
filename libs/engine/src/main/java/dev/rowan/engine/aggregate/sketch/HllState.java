package dev.rowan.engine.aggregate.sketch;

import it.unimi.dsi.fastutil.ints.IntOpenHashSet;
import it.unimi.dsi.fastutil.ints.IntSet;
import it.unimi.dsi.fastutil.ints.IntSets;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.apache.datasketches.hll.HllSketch;
import org.apache.datasketches.hll.HllUnion;
import org.apache.datasketches.hll.TgtHllType;
import org.jspecify.annotations.Nullable;

/**
 * A HyperLogLog sketch. DataSketches only accepts values, which it hashes each time. This takes ready hashes
 * ("coupons"), keeps them in a set while they are few and in registers after that, and hands either to the library in
 * its serialized layout.
 */
final class HllState implements DistinctState {
    private static final int ADDRESS_BITS = 26;
    private static final int OBJECT_BYTES = 128;
    private static final int BYTES_PER_COUPON = 8;

    private static final int LIST_CAPACITY = 7;
    private static final int SMALLEST_LG_K_WITH_SET = 8;
    private static final byte SERIAL_VERSION = 1;
    private static final byte FAMILY = 7;
    private static final int EMPTY = 4;
    private static final int COMPACT = 8;
    private static final int OUT_OF_ORDER = 16;
    private static final int LG_K_AT = 3;
    private static final int FLAGS_AT = 5;
    private static final int MODE_AT = 7;
    private static final int REGISTERS_AT = 40;
    /** The mode byte of HLL_8 registers. */
    private static final int BYTE_REGISTERS = 2 << 2 | 2;
    private static final double[] WEIGHTS =
            IntStream.range(0, 64).mapToDouble(rank -> Math.scalb(1.0, -rank)).toArray();

    /** The library's modes, with the code and the length of the preamble of each. */
    private enum Mode {
        LIST(0, 2),
        SET(1, 3),
        REGISTERS(2, 10);

        private final int code;
        private final int preambleInts;

        Mode(int code, int preambleInts) {
            this.code = code;
            this.preambleInts = preambleInts;
        }
    }

    private final int lgK;
    private final TgtHllType type;
    private IntSet coupons = IntSets.emptySet();
    private byte @Nullable [] registers;
    private @Nullable HllUnion merged;

    HllState(int lgK, TgtHllType type) {
        this.lgK = lgK;
        this.type = type;
    }

    static long coupon(long firstHalf, long secondHalf) {
        long rank = Math.min(Long.numberOfLeadingZeros(secondHalf), 62) + 1L;
        return rank << ADDRESS_BITS | (firstHalf & ((1 << ADDRESS_BITS) - 1));
    }

    @Override
    public long add(long coupon) {
        if (registers == null) {
            return addToSet((int) coupon);
        }
        raise(registers, (int) coupon);
        return 0;
    }

    private static void raise(byte[] registers, int coupon) {
        int slot = coupon & (registers.length - 1);
        int rank = coupon >>> ADDRESS_BITS;
        if (rank > registers[slot]) {
            registers[slot] = (byte) rank;
        }
    }

    private long addToSet(int coupon) {
        if (coupons.isEmpty()) {
            coupons = new IntOpenHashSet(2, 0.5f);
        }
        if (!coupons.add(coupon)) {
            return 0;
        }
        if (coupons.size() <= (lgK < SMALLEST_LG_K_WITH_SET ? LIST_CAPACITY : 3 << (lgK - 5))) {
            return BYTES_PER_COUPON;
        }
        long released = (coupons.size() - 1L) * BYTES_PER_COUPON;
        return leaveSet().length - released;
    }

    private byte[] leaveSet() {
        byte[] dense = new byte[1 << lgK];
        coupons.forEach(kept -> raise(dense, kept));
        coupons = IntSets.emptySet();
        registers = dense;
        return dense;
    }

    @Override
    public void merge(byte[] sketch) {
        int mode = sketch[MODE_AT] & 3;
        boolean sameSize = sketch[LG_K_AT] == lgK;
        if (sameSize && mode != Mode.REGISTERS.code && (sketch[FLAGS_AT] & COMPACT) != 0) {
            ByteBuffer body = ByteBuffer.wrap(sketch).order(ByteOrder.LITTLE_ENDIAN);
            for (int at = sketch[0] * Integer.BYTES; at < sketch.length; at += Integer.BYTES) {
                int coupon = body.getInt(at);
                if (coupon != 0) {
                    add(coupon);
                }
            }
        } else if (sameSize && sketch[MODE_AT] == BYTE_REGISTERS && (sketch[FLAGS_AT] & OUT_OF_ORDER) != 0) {
            byte[] dense = registers == null ? leaveSet() : registers;
            for (int slot = 0; slot < dense.length; slot++) {
                dense[slot] = (byte) Math.max(dense[slot], sketch[REGISTERS_AT + slot]);
            }
        } else {
            mergeInLibrary(sketch);
        }
    }

    private void mergeInLibrary(byte[] sketch) {
        if (merged == null) {
            merged = new HllUnion(lgK);
        }
        merged.update(HllSketch.heapify(sketch));
    }

    @Override
    public byte[] serialize() {
        return serialize(type);
    }

    @Override
    public byte[] partial() {
        return serialize(TgtHllType.HLL_8);
    }

    private byte[] serialize(TgtHllType layout) {
        if (merged != null) {
            // Adding the same values again later changes nothing.
            merged.update(HllSketch.heapify(registers == null ? couponImage() : registerImage(registers, false)));
            return merged.getResult(layout).toCompactByteArray();
        }
        if (registers == null) {
            return couponImage();
        }
        byte[] image = registerImage(registers, layout == TgtHllType.HLL_6);
        return layout == TgtHllType.HLL_4 ? HllSketch.heapify(image).copyAs(layout).toCompactByteArray() : image;
    }

    private byte[] couponImage() {
        int[] sorted = coupons.toIntArray();
        Arrays.sort(sorted);
        int flags = sorted.length == 0 ? COMPACT | EMPTY : COMPACT;
        boolean isList = sorted.length <= LIST_CAPACITY;
        Mode mode = isList ? Mode.LIST : Mode.SET;
        byte[] image = new byte[(mode.preambleInts + sorted.length) * Integer.BYTES];
        ByteBuffer body;
        if (isList) {
            body = start(image, mode, type, 3, flags, sorted.length);
        } else {
            int lgSlots = Math.max(5, Integer.SIZE - Integer.numberOfLeadingZeros((sorted.length * 4 - 1) / 3));
            body = start(image, mode, type, lgSlots, flags, 0).putInt(sorted.length);
        }
        body.asIntBuffer().put(sorted);
        return image;
    }

    /** Marked as out of order, so that the estimate comes from the registers alone and not from their history. */
    private byte[] registerImage(byte[] dense, boolean sixBits) {
        double lowRankSum = 0;
        double highRankSum = 0;
        int zeroCount = 0;
        for (byte rank : dense) {
            zeroCount += rank == 0 ? 1 : 0;
            if (rank < Integer.SIZE) {
                lowRankSum += WEIGHTS[rank & 63];
            } else {
                highRankSum += WEIGHTS[rank & 63];
            }
        }
        byte[] body = sixBits ? inSixBits(dense) : dense;
        byte[] image = new byte[REGISTERS_AT + body.length];
        start(image, Mode.REGISTERS, sixBits ? TgtHllType.HLL_6 : TgtHllType.HLL_8, 0, OUT_OF_ORDER, 0)
                .putDouble(0)
                .putDouble(lowRankSum)
                .putDouble(highRankSum)
                .putInt(zeroCount)
                .putInt(0)
                .put(body);
        return image;
    }

    /** The library reads two bytes at a time, so one spare byte follows. */
    private static byte[] inSixBits(byte[] dense) {
        byte[] packed = new byte[dense.length / 4 * 3 + 1];
        for (int slot = 0, at = 0; slot < dense.length; slot += 4, at += 3) {
            int four = dense[slot] | dense[slot + 1] << 6 | dense[slot + 2] << 12 | dense[slot + 3] << 18;
            packed[at] = (byte) four;
            packed[at + 1] = (byte) (four >> 8);
            packed[at + 2] = (byte) (four >> 16);
        }
        return packed;
    }

    /** Writes the eight bytes that every mode begins with. */
    private ByteBuffer start(byte[] image, Mode mode, TgtHllType layout, int lgSlots, int flags, int listSize) {
        int layoutCode = switch (layout) {
            case HLL_4 -> 0;
            case HLL_6 -> 1;
            case HLL_8 -> 2;
        };
        return ByteBuffer.wrap(image)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put((byte) mode.preambleInts)
                .put(SERIAL_VERSION)
                .put(FAMILY)
                .put((byte) lgK)
                .put((byte) lgSlots)
                .put((byte) flags)
                .put((byte) listSize)
                .put((byte) (layoutCode << 2 | mode.code));
    }

    @Override
    public long bytes() {
        long own = registers == null ? (long) coupons.size() * BYTES_PER_COUPON : registers.length;
        return OBJECT_BYTES + own + (merged == null ? 0 : OBJECT_BYTES + merged.getUpdatableSerializationBytes());
    }
}
