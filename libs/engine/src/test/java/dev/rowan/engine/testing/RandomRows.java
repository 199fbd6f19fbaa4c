package dev.rowan.engine.testing;

import dev.rowan.engine.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Stream;

/** Seeded values of every type, with many repeats and the awkward cases. */
public final class RandomRows {
    public static final List<DataType> TYPES = List.of(
            DataType.LONG,
            DataType.DOUBLE,
            DataType.STRING,
            DataType.arrayOf(DataType.LONG),
            DataType.arrayOf(DataType.STRING),
            DataType.JSON);

    private static final long[] LONGS = {Long.MIN_VALUE, Long.MAX_VALUE, -1, 1L << 44, (1L << 44) + 1};
    private static final double[] DOUBLES = {
        Double.NaN, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY, -0.0, 0.0, 1.0, Math.nextUp(1.0), -1e-300
    };
    private static final String[] PREFIXES = {"", "a", "a\0", "https://example.org/", "\uFFFD", "\uD83C\uDF33", "é"};

    private final Random random;

    public RandomRows(Random random) {
        this.random = random;
    }

    public List<DataType> types(int count) {
        return Stream.generate(() -> TYPES.get(random.nextInt(TYPES.size()))).limit(count).toList();
    }

    /** Each column has a variety and a share of nulls of its own. */
    public List<List<Object>> rows(List<DataType> types, int count) {
        List<List<Object>> rows = Stream.<List<Object>>generate(ArrayList::new).limit(count).toList();
        for (DataType type : types) {
            int variety = 1 << random.nextInt(12);
            double nullShare = random.nextBoolean() ? 0 : random.nextDouble(0.4);
            rows.forEach(row -> row.add(random.nextDouble() < nullShare ? null : value(type, variety)));
        }
        return rows;
    }

    public Object value(DataType type, int variety) {
        int number = random.nextInt(variety);
        boolean awkward = variety > 4 && random.nextInt(8) == 0;
        return switch (type.kind()) {
            case LONG -> awkward ? LONGS[number % LONGS.length] : number - 3L;
            case FLOAT -> number / 4.0;
            case DOUBLE -> awkward ? DOUBLES[number % DOUBLES.length] : (number - 3) / 10.0;
            case STRING -> PREFIXES[number % PREFIXES.length] + (awkward ? "" : number / PREFIXES.length);
            case MULTI_STRING, ARRAY -> {
                List<Object> list = new ArrayList<>();
                for (int left = random.nextInt(type.kind() == DataType.Kind.ARRAY ? 0 : 1, 4); left > 0; left--) {
                    list.add(random.nextInt(8) == 0 ? null : value(type.elementOrSelf(), Math.min(variety, 8)));
                }
                yield list;
            }
            case JSON -> List.of((long) number, "t" + number, List.of(true, 0.5), Map.of("k", (long) number))
                    .get(number % 4);
            case SKETCH -> new byte[] {(byte) number, 7};
        };
    }
}
