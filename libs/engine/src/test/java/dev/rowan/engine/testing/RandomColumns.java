package dev.rowan.engine.testing;

import dev.rowan.engine.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Seeded columns in the shapes that take different paths through the engine. */
public final class RandomColumns {
    private RandomColumns() {}

    public static List<Object> of(DataType type, int rows, Random random) {
        Supplier<Object> values = supplier(type, random);
        double nullShare = new double[] {0, 0, 0.02, 0.85, 1}[random.nextInt(5)];
        List<Object> column = new ArrayList<>(rows);
        for (int row = 0; row < rows; row++) {
            column.add(random.nextDouble() < nullShare ? null : values.get());
        }
        return column;
    }

    public static List<Object> ascendingTimes(int rows, Random random) {
        long step = random.nextBoolean() ? 1 : 60_000;
        int gap = 1 + random.nextInt(300);
        long[] time = {random.nextLong(-1000, 1000) * step};
        return Stream.<Object>generate(() -> time[0] += random.nextInt(gap) * step).limit(rows).toList();
    }

    private static Supplier<Object> supplier(DataType type, Random random) {
        int spread = new int[] {1, 5, 300, 100_000}[random.nextInt(4)];
        LongSupplier skewed = () -> (long) Math.pow(spread + 1, random.nextDouble());
        int shape = random.nextInt(5);
        return switch (type.kind()) {
            case LONG -> longs(shape, skewed, random);
            case DOUBLE -> () -> switch (shape) {
                case 0 -> random.nextGaussian();
                case 1 -> List.of(0.0, Double.NaN, Double.NEGATIVE_INFINITY, 1e300, -1.5).get(random.nextInt(5));
                case 2 -> skewed.getAsLong() / 100.0 + skewed.getAsLong() / 10.0;
                default -> (skewed.getAsLong() - 3) / 100.0;
            };
            case FLOAT -> () -> (double) (shape == 0 ? random.nextFloat() : skewed.getAsLong() / 10f);
            case STRING -> () -> List.of("", "a", "/path/to/page/", "é", "🌳").get(shape)
                    + (skewed.getAsLong() == 2 ? "" : Long.toString(skewed.getAsLong(), 7));
            case MULTI_STRING, ARRAY -> {
                Supplier<Object> elements = supplier(type.elementOrSelf(), random);
                int least = type.equals(DataType.MULTI_STRING) ? 1 : 0;
                yield () -> Stream.generate(elements).limit(random.nextInt(least, 4)).toList();
            }
            case JSON -> () -> Map.of("n", skewed.getAsLong(), "tags", List.of("x", 1.5, true));
            case SKETCH -> throw new IllegalArgumentException("A random sketch would mean nothing");
        };
    }

    private static Supplier<Object> longs(int shape, LongSupplier skewed, Random random) {
        int bits = random.nextInt(Long.SIZE);
        return () -> switch (shape) {
            case 0 -> random.nextLong() >> bits;
            case 1 -> List.of(Long.MIN_VALUE, Long.MAX_VALUE, 0L, -1L).get(random.nextInt(4));
            case 2 -> skewed.getAsLong() * 1000 - 7;
            default -> skewed.getAsLong() - 3;
        };
    }
}
