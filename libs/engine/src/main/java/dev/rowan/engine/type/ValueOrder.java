package dev.rowan.engine.type;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The order of boxed values. Null is least, NaN is the greatest number, -0.0 equals 0.0, strings go by code point and
 * lists element by element. JSON values of different kinds go: booleans, numbers, strings, lists, objects.
 */
public final class ValueOrder {
    private ValueOrder() {}

    public static int compare(@Nullable Object first, @Nullable Object second) {
        return switch (first) {
            case Long left when second instanceof Long right -> Long.compare(left, right);
            case Number left when second instanceof Number right ->
                compareDoubles(left.doubleValue(), right.doubleValue());
            case String left when second instanceof String right -> compareStrings(left, right);
            case Boolean left when second instanceof Boolean right -> Boolean.compare(left, right);
            case List<?> left when second instanceof List<?> right -> compareLists(left, right);
            case Map<?, ?> left when second instanceof Map<?, ?> right -> compareLists(members(left), members(right));
            case byte[] left when second instanceof byte[] right -> Arrays.compareUnsigned(left, right);
            case null, default -> Integer.compare(kindRank(first), kindRank(second));
        };
    }

    public static int compareDoubles(double first, double second) {
        return Double.compare(first + 0.0, second + 0.0);
    }

    public static int compareStrings(String first, String second) {
        int shared = Math.min(first.length(), second.length());
        for (int at = 0; at < shared; at++) {
            if (first.charAt(at) != second.charAt(at)) {
                return Integer.compare(first.codePointAt(at), second.codePointAt(at));
            }
        }
        return Integer.compare(first.length(), second.length());
    }

    private static int compareLists(List<?> first, List<?> second) {
        int shared = Math.min(first.size(), second.size());
        for (int at = 0; at < shared; at++) {
            int order = compare(first.get(at), second.get(at));
            if (order != 0) {
                return order;
            }
        }
        return Integer.compare(first.size(), second.size());
    }

    private static List<?> members(Map<?, ?> object) {
        return object.entrySet().stream()
                .map(member -> Arrays.<@Nullable Object>asList(member.getKey(), member.getValue()))
                .sorted(ValueOrder::compare)
                .toList();
    }

    private static int kindRank(@Nullable Object value) {
        return switch (value) {
            case null -> 0;
            case Boolean _ -> 1;
            case Number _ -> 2;
            case String _ -> 3;
            case List<?> _ -> 4;
            default -> 5;
        };
    }
}
