package dev.rowan.engine.function.sketch;

import dev.rowan.engine.function.Arguments;
import java.util.stream.Stream;
import org.apache.datasketches.hll.TgtHllType;

/** Reads and checks the literals that size a sketch. A missing one takes Druid's default. */
public final class SketchSettings {
    private SketchSettings() {}

    public static int hllLgK(Arguments arguments, int index) {
        return whole(arguments, index, "lgK", 12, 4, 21);
    }

    public static TgtHllType hllType(Arguments arguments, int index) {
        String name = arguments.isAbsent(index) ? TgtHllType.HLL_4.name() : arguments.text(index);
        return Stream.of(TgtHllType.values())
                .filter(type -> type.name().equalsIgnoreCase(name))
                .findFirst()
                .orElseThrow(() -> arguments.error("needs HLL_4, HLL_6 or HLL_8 as its type, not [" + name + "]"));
    }

    public static int thetaSize(Arguments arguments, int index) {
        return powerOfTwo(arguments, index, "size", 1 << 14, 16, 1 << 26);
    }

    public static int quantilesK(Arguments arguments, int index) {
        return powerOfTwo(arguments, index, "k", 128, 2, 1 << 15);
    }

    public static int kllK(Arguments arguments, int index) {
        return whole(arguments, index, "k", 200, 8, 65_535);
    }

    private static int powerOfTwo(Arguments arguments, int index, String name, int fallback, int least, int most) {
        int value = whole(arguments, index, name, fallback, least, most);
        if (Integer.bitCount(value) != 1) {
            throw arguments.error("needs a power of 2 as its " + name + ", not [" + value + "]");
        }
        return value;
    }

    static int whole(Arguments arguments, int index, String name, int fallback, int least, int most) {
        Object value = arguments.literal(index);
        if (value == null) {
            return fallback;
        }
        if (value instanceof Long number && number >= least && number <= most) {
            return number.intValue();
        }
        throw arguments.error(
                "needs a whole number from %d to %d as its %s, not [%s]".formatted(least, most, name, value));
    }
}
