package dev.rowan.planner.nativequery;

import static dev.rowan.engine.function.Functions.call;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.function.array.Lambdas;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.type.DataType;
import dev.rowan.planner.expression.DruidExpression;
import dev.rowan.planner.expression.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Lowers Druid's filters to conditions in three-valued logic. */
public final class Filters {
    private Filters() {}

    /** True for an absent filter. */
    public static Expr lower(Clause filter, Scope scope) {
        return filter.isPresent() ? of(filter, scope) : Expr.Literal.TRUE;
    }

    private static Expr of(Clause filter, Scope scope) {
        return filter.blame(() -> switch (filter.type()) {
            case "and" -> Functions.and(filter.get("fields").atLeast(1).map(term -> of(term, scope)));
            case "or" -> Functions.or(filter.get("fields").atLeast(1).map(term -> of(term, scope)));
            case "not" -> call("!", of(filter.get("field"), scope));
            case "istrue", "isfalse" -> call(filter.type(), of(filter.get("field"), scope));
            case "true" -> Expr.Literal.TRUE;
            case "false" -> Expr.Literal.FALSE;
            case "null" -> call("isnull", column(filter, scope));
            case "equals" -> ValueFilters.equalTo(column(filter, scope), filter);
            case "range" -> ValueFilters.range(column(filter, scope), filter);
            case "inType" -> ValueFilters.in(column(filter, scope),
                    filter.get("values", "sortedValues"), filter.get("matchValueType").dataType());
            case "arrayContainsElement" -> ValueFilters.containsElement(column(filter, scope), filter);
            case "selector", "extraction" -> onDimension(
                    filter, scope, value -> ValueFilters.selector(value, filter.get("value")));
            case "in" -> onDimension(
                    filter, scope, value -> ValueFilters.in(value, filter.get("values"), DataType.STRING));
            case "bound" -> onDimension(filter, scope, value -> ValueFilters.bound(value, filter));
            case "like" -> onDimension(filter, scope, value -> like(Terms.text(value), filter));
            case "regex" -> onDimension(filter, scope, value -> TextSearch.finds(value, filter.get("pattern")));
            case "search" -> onDimension(filter, scope, value -> TextSearch.matches(value, filter.get("query")));
            case "interval" -> onDimension(filter, scope, value -> interval(value, filter.get("intervals")));
            case "columnComparison" -> allEqual(
                    filter.get("dimensions").atLeast(2).map(dimension -> Dimension.of(dimension, scope)));
            case "expression" -> expression(filter.get("expression"), scope);
            default -> throw filter.unknownType("filter");
        });
    }

    /** As in Druid, one and the same value of a multi-value column must pass the whole expression. */
    private static Expr expression(Clause text, Scope scope) {
        DruidExpression parsed = text.parse(DruidExpression::parse);
        List<String> mapped = parsed.mappedColumns(scope);
        if (mapped.isEmpty()) {
            return Functions.condition(text.blame(() -> parsed.bind(scope)));
        }
        return Lambdas.call("mv_any", Terms.variableNames(mapped),
                values -> Functions.condition(text.expression(scope.with(mapped, values))),
                mapped.stream().map(scope::column).toList());
    }

    private static Expr column(Clause filter, Scope scope) {
        return scope.column(filter.get("column").text());
    }

    /** The older filters, which may first pass the column through an extraction function. */
    static Expr onDimension(Clause filter, Scope scope, UnaryOperator<Expr> test) {
        Expr column = scope.column(filter.get("dimension").text());
        Clause extraction = filter.get("extractionFn", "dimExtractionFn");
        if (!extraction.isPresent()) {
            return test.apply(column);
        }
        return test.apply(Terms.eachValue(column, value -> Extractions.apply(extraction, value, scope)));
    }

    private static Expr like(Expr text, Clause filter) {
        Expr pattern = Expr.of(filter.get("pattern").text());
        Clause escape = filter.get("escape");
        return escape.isPresent() ? call("like", text, pattern, Expr.of(escape.text())) : call("like", text, pattern);
    }

    private static Expr interval(Expr column, Clause intervals) {
        List<Interval> condensed = Timeline.intervals(intervals.required());
        return Terms.anyValue(column, value -> Terms.within(Functions.cast(value, DataType.LONG), condensed));
    }

    /** Whether each dimension shares a value with the next. Two nulls are equal here. */
    private static Expr allEqual(List<Dimension> dimensions) {
        List<Expr> terms = new ArrayList<>();
        for (int i = 1; i < dimensions.size(); i++) {
            Dimension left = dimensions.get(i - 1);
            Dimension right = dimensions.get(i);
            boolean sameType = left.key().type().equals(right.key().type());
            Expr first = sameType ? left.key() : Terms.text(left.key());
            Expr second = sameType ? right.key() : Terms.text(right.key());
            terms.add(Terms.isMultiValue(first) || Terms.isMultiValue(second)
                    ? call("array_overlap", values(first), values(second))
                    : call("notdistinctfrom", first, second));
        }
        return Functions.and(terms);
    }

    private static Expr values(Expr text) {
        return Terms.isMultiValue(text) ? call("mv_harmonize_nulls", text) : call("array", text);
    }
}
