package dev.rowan.planner.nativequery;

import static java.util.Objects.requireNonNull;

import dev.rowan.engine.aggregate.Aggregates;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.PlanExecutor;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What {@code segmentMetadata} tells of one column, in the order of its JSON. */
record ColumnAnalysis(
        String typeSignature,
        String type,
        boolean hasMultipleValues,
        boolean hasNulls,
        long size,
        @Nullable Long cardinality,
        @Nullable String minValue,
        @Nullable String maxValue,
        @Nullable String errorMessage) {

    /** Which of the analyses that read a column's values are wanted. */
    record Wanted(boolean cardinality, boolean minMax, boolean size) {}

    /** The values of a string column are read if some analysis needs them. Otherwise a column may have nulls. */
    static ColumnAnalysis of(Field field, Relation rows, long rowCount, Wanted wanted, PlanExecutor executor) {
        DataType type = field.type();
        String signature = type.druidName();
        String legacyName = switch (type.kind()) {
            case LONG, FLOAT, DOUBLE, STRING, MULTI_STRING -> signature;
            case ARRAY -> "ARRAY";
            case JSON -> "json";
            case SKETCH -> type.parameter();
        };
        boolean multiple = type.equals(DataType.MULTI_STRING);
        boolean isString = signature.equals("STRING");
        if (!isString || !(wanted.cardinality || wanted.minMax || wanted.size)) {
            long size = wanted.size && type.isNumeric() ? rowCount * Long.BYTES : 0;
            Long cardinality = isString ? Long.valueOf(0) : null;
            return new ColumnAnalysis(
                    signature, legacyName, multiple, !field.equals(Field.TIME), size, cardinality, null, null, null);
        }
        List<@Nullable Object> facts = executor.rows(facts(rows, field.name())).getFirst();
        long distinct = (Long) requireNonNull(facts.get(0));
        return new ColumnAnalysis(signature, legacyName, multiple, !facts.get(0).equals(facts.get(1)),
                wanted.size && facts.get(2) instanceof Long characters ? characters : 0,
                wanted.cardinality ? distinct : 0,
                wanted.minMax ? (String) facts.get(3) : null,
                wanted.minMax ? (String) facts.get(4) : null,
                null);
    }

    /** Gives the number of distinct values with null and without, their total length, the least and the greatest. */
    private static Plan facts(Relation rows, String name) {
        Expr column = Terms.text(rows.columns().getOrDefault(name, Terms.NULL));
        Plan counts = new Plan.Aggregate(rows.plan(), List.of(column), List.of(Aggregates.call("count")));
        Expr value = counts.columns().getFirst();
        Expr length = Functions.call("*", Functions.call("strlen", value), counts.columns().getLast());
        return new Plan.Aggregate(counts, List.of(), List.of(
                Aggregates.call("count"),
                Aggregates.call("count", value),
                Aggregates.call("sum", length),
                Aggregates.call("min", value),
                Aggregates.call("max", value)));
    }
}
