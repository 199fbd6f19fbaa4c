package dev.rowan.fanout;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.operator.rows.Rows;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.table.ColumnRange;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import dev.rowan.engine.type.ValueOrder;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;

/**
 * Tells from a segment's column ranges that a scan's filter is true for none of its rows. Whatever it cannot judge, it
 * lets through.
 */
public final class PartitionFilter {
    private final List<Field> fields;

    private PartitionFilter(List<Field> fields) {
        this.fields = fields;
    }

    /** False for a segment in which the scan is certain to find nothing. */
    public static Predicate<SegmentRef> of(Plan.Scan scan) {
        return new PartitionFilter(scan.fields()).mayBeTrue(scan.filter());
    }

    /** Those of a table's segments in which any of its scans may find a row. */
    static List<SegmentRef> prune(List<SegmentRef> segments, List<Plan.Scan> scans) {
        for (SegmentRef segment : segments) {
            if (!segment.ranges().isEmpty()) {
                return segments.stream().filter(any(scans.stream().map(PartitionFilter::of).toList())).toList();
            }
        }
        return segments;
    }

    private Predicate<SegmentRef> mayBeTrue(Expr condition) {
        if (!(condition instanceof Expr.Call call) || call.arguments().isEmpty()) {
            return _ -> true;
        }
        String function = call.function();
        List<Expr> arguments = call.arguments();
        return switch (function) {
            case "&&" -> all(arguments.stream().map(this::mayBeTrue).toList());
            case "||" -> any(arguments.stream().map(this::mayBeTrue).toList());
            case "istrue" -> mayBeTrue(arguments.getFirst());
            default -> arguments.getFirst() instanceof Expr.Column column
                    ? onColumn(fields.get(column.index()), test(function, column.type(), arguments))
                    : _ -> true;
        };
    }

    /** A column that later loads have widened is read in another type, and so perhaps in another order. */
    private static Predicate<SegmentRef> onColumn(Field field, Predicate<ColumnRange> test) {
        return segment -> {
            for (ColumnRange range : segment.ranges()) {
                if (range.field().equals(field)) {
                    return test.test(range);
                }
            }
            return true;
        };
    }

    private static Predicate<ColumnRange> test(String function, DataType type, List<Expr> arguments) {
        if (arguments.size() == 1) {
            return switch (function) {
                case "isnull" -> ColumnRange::hasNulls;
                case "notnull" -> range -> range.min() != null;
                default -> _ -> true;
            };
        }
        if (arguments.size() != 2 || !(arguments.get(1) instanceof Expr.Literal literal) || literal.value() == null) {
            return _ -> true;
        }
        Object value = literal.value();
        DataType literalType = literal.type();
        if (function.equals("in") && value instanceof List<?> values && literalType.elementOrSelf().equals(type)) {
            return among(values);
        }
        return literalType.equals(type) ? compared(function, value) : _ -> true;
    }

    private static Predicate<ColumnRange> compared(String function, Object value) {
        return switch (function) {
            case "==", "notdistinctfrom" -> bounds(value, (min, max) -> min <= 0 && max >= 0);
            case "!=" -> bounds(value, (min, max) -> min != 0 || max != 0);
            case "<" -> bounds(value, (min, _) -> min < 0);
            case "<=" -> bounds(value, (min, _) -> min <= 0);
            case ">" -> bounds(value, (_, max) -> max > 0);
            case ">=" -> bounds(value, (_, max) -> max >= 0);
            case "like" -> value instanceof String pattern ? startingWith(fixedStart(pattern)) : _ -> true;
            default -> _ -> true;
        };
    }

    /** A test of how the least and the greatest value compare with an operand. */
    private interface Orders {
        boolean test(int min, int max);
    }

    private static Predicate<ColumnRange> bounds(Object value, Orders orders) {
        return range -> range.min() != null
                && orders.test(ValueOrder.compare(range.min(), value), ValueOrder.compare(range.max(), value));
    }

    private static Predicate<ColumnRange> among(List<?> values) {
        List<?> sorted = values.stream().filter(Objects::nonNull).sorted(ValueOrder::compare).toList();
        return range -> {
            int first = Rows.firstWhere(0, sorted.size(), i -> ValueOrder.compare(sorted.get(i), range.min()) >= 0);
            return first < sorted.size() && ValueOrder.compare(sorted.get(first), range.max()) <= 0;
        };
    }

    private static String fixedStart(String pattern) {
        int end = 0;
        while (end < pattern.length() && "%_\\".indexOf(pattern.charAt(end)) < 0) {
            end++;
        }
        return pattern.substring(0, end);
    }

    private static Predicate<ColumnRange> startingWith(String prefix) {
        return range -> range.min() instanceof String min
                && ValueOrder.compare(range.max(), prefix) >= 0
                && (min.startsWith(prefix) || ValueOrder.compareStrings(min, prefix) < 0);
    }

    private static Predicate<SegmentRef> all(List<Predicate<SegmentRef>> terms) {
        return any(terms.stream().map(Predicate::negate).toList()).negate();
    }

    private static Predicate<SegmentRef> any(List<Predicate<SegmentRef>> terms) {
        return segment -> {
            for (Predicate<SegmentRef> term : terms) {
                if (term.test(segment)) {
                    return true;
                }
            }
            return false;
        };
    }
}
