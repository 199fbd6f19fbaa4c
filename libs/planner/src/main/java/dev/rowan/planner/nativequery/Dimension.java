package dev.rowan.planner.nativequery;

import static dev.rowan.engine.function.Functions.call;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.type.DataType;
import dev.rowan.planner.expression.Scope;

/**
 * A lowered dimension spec.
 *
 * @param key what rows are grouped by. A number that is to be shown as a string stays a number until it is grouped
 * @param type the type that the result shows
 * @param hasValue whether the spec's filters leave a row a value, which may be null
 */
record Dimension(String name, Expr key, DataType type, Expr hasValue) {
    Dimension(String name, Expr key, DataType type) {
        this(name, key, type, Expr.Literal.TRUE);
    }

    static Dimension of(Clause spec, Scope scope) {
        if (!spec.isObject()) {
            return named(spec.text(), scope.column(spec.text()));
        }
        return spec.blame(() -> switch (spec.get("type").text("default")) {
            case "default" -> typed(spec, column(spec, scope));
            case "extraction" -> {
                Clause function = spec.get("extractionFn", "dimExtractionFn").required();
                yield typed(spec, Terms.eachValue(column(spec, scope), one -> Extractions.apply(function, one, scope)));
            }
            case "lookup" -> typed(spec, lookUp(spec, scope));
            case "listFiltered" -> keepingListed(spec, spec.get("isWhitelist"), scope);
            case "regexFiltered" -> keepingMatches(spec, scope);
            case "prefixFiltered" -> keepingPrefixed(spec, scope);
            default -> throw spec.unknownType("dimension");
        });
    }

    /** A column with no type asked for: a string, unless it is an array or JSON. */
    static Dimension named(String name, Expr column) {
        if (column.type().kind() == DataType.Kind.SKETCH) {
            throw RowanException.invalid("Column [%s] is a %s, which cannot be a dimension", name, column.type());
        }
        boolean scalar = column.type().isNumeric() || Terms.isMultiValue(column);
        return new Dimension(name, column, scalar ? DataType.STRING : column.type());
    }

    static Dimension keepingListed(Clause spec, Clause keepsThem, Scope scope) {
        boolean only = keepsThem.flag(true);
        Clause values = spec.get("values").required();
        boolean keepsNull = only != values.items().stream().allMatch(Clause::isPresent);
        return keeping(only ? "mv_filter_only" : "mv_filter_none", Terms.strings(values), keepsNull, spec, scope);
    }

    static Dimension keepingMatches(Clause spec, Scope scope) {
        return keeping("mv_filter_regex", Expr.of(spec.get("pattern").text()), false, spec, scope);
    }

    static Dimension keepingPrefixed(Clause spec, Scope scope) {
        return keeping("mv_filter_prefix", Expr.of(spec.get("prefix").text()), false, spec, scope);
    }

    /** The spec's delegate, with only the values that one of the multi-value filter functions keeps. */
    private static Dimension keeping(String function, Expr argument, boolean keepsNull, Clause spec, Scope scope) {
        Dimension delegate = of(spec.get("delegate").required(), scope);
        Expr key = call(function, Terms.text(delegate.key), argument);
        Expr hasValue = Terms.anyValue(key, value -> call("notnull", value));
        if (keepsNull) {
            Expr hasNull = Terms.anyValue(delegate.key, value -> call("isnull", value));
            hasValue = call("||", hasValue, Terms.both(delegate.hasValue, hasNull));
        }
        return new Dimension(delegate.name, key, delegate.type, hasValue);
    }

    /** What the result shows for a group's key. */
    Expr shown(Expr groupKey) {
        return Functions.cast(groupKey, type);
    }

    private static Expr column(Clause spec, Scope scope) {
        return scope.column(spec.get("dimension").text());
    }

    private static Dimension typed(Clause spec, Expr value) {
        Dimension plain = named(spec.get("outputName").text(spec.get("dimension").text()), value);
        DataType type = spec.get("outputType").isPresent() ? spec.get("outputType").dataType() : DataType.STRING;
        if (type.druidName().equals("STRING")) {
            return plain;
        }
        // Converting before grouping makes one group of "1" and "01".
        Expr key = Terms.isMultiValue(value) && type.isNumeric()
                ? Terms.eachValue(value, one -> Terms.text(Functions.cast(one, type)))
                : Functions.cast(value, type);
        return new Dimension(plain.name, key, type);
    }

    private static Expr lookUp(Clause spec, Scope scope) {
        if (spec.get("lookup").isPresent() == spec.get("name").isPresent()) {
            throw spec.invalid("It needs either [lookup] or [name]");
        }
        Expr entries = spec.get("name").isPresent()
                ? spec.get("name").parse(scope::lookupLiteral)
                : Extractions.inlineLookup(spec.get("lookup"));
        return Terms.eachValue(column(spec, scope), one -> Extractions.lookUp(Terms.text(one), entries, spec));
    }
}
