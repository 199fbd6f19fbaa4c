package dev.rowan.engine.function.sketch;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.type.DataType;
import java.lang.foreign.MemorySegment;
import java.util.Base64;
import java.util.stream.Stream;
import org.apache.datasketches.hll.HllSketch;
import org.apache.datasketches.kll.KllDoublesSketch;
import org.apache.datasketches.quantiles.QuantilesDoublesSketch;
import org.apache.datasketches.quantilescommon.QuantilesDoublesAPI;
import org.apache.datasketches.theta.ThetaSketch;
import org.jspecify.annotations.Nullable;

/** The kinds of sketch, under Druid's names. Values are in the serialized forms of Apache DataSketches. */
public enum SketchFamily {
    HLL("HLLSketch"),
    /** An HLL sketch too, and not in the layout that Druid has under this name. */
    HYPER_UNIQUE("hyperUnique"),
    THETA("thetaSketch"),
    QUANTILES("quantilesDoublesSketch"),
    KLL("KllDoublesSketch");

    private final String druidName;

    SketchFamily(String druidName) {
        this.druidName = druidName;
    }

    public DataType type() {
        return DataType.sketch(druidName);
    }

    public static @Nullable SketchFamily of(DataType type) {
        return Stream.of(values()).filter(family -> family.type().equals(type)).findFirst().orElse(null);
    }

    /** Whether sketches of the other family can be merged into one of this. */
    public boolean reads(@Nullable SketchFamily other) {
        return this == other || (isHll() && other != null && other.isHll());
    }

    boolean isHll() {
        return this == HLL || this == HYPER_UNIQUE;
    }

    /** The library's object for a serialized sketch. */
    Object open(byte[] sketch) {
        return switch (this) {
            case HLL, HYPER_UNIQUE -> HllSketch.heapify(sketch);
            case THETA -> ThetaSketch.wrap(MemorySegment.ofArray(sketch));
            case QUANTILES -> QuantilesDoublesSketch.heapify(MemorySegment.ofArray(sketch));
            case KLL -> KllDoublesSketch.heapify(MemorySegment.ofArray(sketch));
        };
    }

    /** Reads a sketch that came from outside as base64, and writes it afresh, so that only sound ones get further. */
    public byte[] decode(String base64) {
        try {
            return switch (open(Base64.getDecoder().decode(base64))) {
                case HllSketch hll -> hll.toCompactByteArray();
                case ThetaSketch theta -> theta.compact().toByteArray();
                case Object quantiles -> ((QuantilesDoublesAPI) quantiles).toByteArray();
            };
        } catch (RuntimeException e) {
            throw RowanException.invalid("The text [%.40s] is not the base64 of a %s", base64, druidName);
        }
    }
}
