package dev.rowan.planner.nativequery;

import static dev.rowan.engine.function.Functions.call;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.type.DataType;
import dev.rowan.planner.expression.Scope;

/** Lowers extraction functions, each of which turns one value into a string. */
final class Extractions {
    private Extractions() {}

    static Expr apply(Clause function, Expr value, Scope scope) {
        return function.blame(() -> Terms.text(lower(function, value, scope)));
    }

    private static Expr lower(Clause function, Expr value, Scope scope) {
        Expr text = Terms.text(value);
        return switch (function.type()) {
            case "identity" -> text;
            case "regex" -> regex(function, text);
            case "partial" -> Terms.when(TextSearch.finds(text, function.get("expr")), text, Terms.NULL);
            case "searchQuery" -> Terms.when(TextSearch.matches(text, function.get("query")), text, Terms.NULL);
            case "substring" -> call("substring", text,
                    Expr.of(function.get("index").wholeFrom(0, 0)), Expr.of(function.get("length").wholeFrom(1, -1)));
            case "strlen" -> call("strlen", text);
            case "upper", "lower" -> function.get("locale").isPresent()
                    ? call(function.type(), text, Expr.of(function.get("locale").text()))
                    : call(function.type(), text);
            case "stringFormat" -> format(function, text);
            case "bucket" -> bucket(function, value);
            case "timeFormat" -> formatTime(function, value);
            case "time" -> reformatTime(function, text);
            case "lookup" -> lookUp(text, inlineLookup(function.get("lookup")), function);
            case "registeredLookup" -> lookUp(text, function.get("lookup").parse(scope::lookupLiteral), function);
            case "cascade" -> {
                Expr result = value;
                for (Clause step : function.get("extractionFns").required().items()) {
                    result = apply(step, result, scope);
                }
                yield result;
            }
            default -> throw function.unknownType("extraction function");
        };
    }

    static Expr inlineLookup(Clause lookup) {
        if (!lookup.type().equals("map")) {
            throw lookup.unknownType("lookup");
        }
        return new Expr.Literal(lookup.get("map").entries(), DataType.JSON);
    }

    static Expr lookUp(Expr text, Expr entries, Clause options) {
        Expr found = call("lookup", text, entries);
        Clause replacement = options.get("replaceMissingValueWith");
        if (options.get("retainMissingValue").flag(false)) {
            if (!replacement.text("").isEmpty()) {
                throw replacement.invalid("It cannot be set together with [retainMissingValue]");
            }
            return call("coalesce", found, text);
        }
        return replacement.isPresent() ? call("coalesce", found, Expr.of(replacement.text())) : found;
    }

    private static Expr regex(Clause function, Expr text) {
        Clause pattern = function.get("expr");
        Expr matches = TextSearch.finds(text, pattern);
        Expr group = Expr.of(function.get("index").wholeFrom(0, 1));
        Expr unmatched = function.get("replaceMissingValue").flag(false)
                ? Expr.of(function.get("replaceMissingValueWith").textOrNull())
                : text;
        return Terms.when(matches, call("regexp_extract", text, Expr.of(pattern.text()), group), unmatched);
    }

    private static Expr format(Clause function, Expr text) {
        Expr format = Expr.of(function.get("format").text());
        return switch (function.get("nullHandling").oneOf("nullString", "emptyString", "returnNull")) {
            case "nullString" -> call("format", format, call("coalesce", text, Expr.of("null")));
            case "emptyString" -> call("format", format, call("coalesce", text, Expr.of("")));
            default -> Terms.when(call("notnull", text), call("format", format, text), Terms.NULL);
        };
    }

    private static Expr bucket(Clause function, Expr value) {
        Expr size = Expr.of(function.get("size").isPresent() ? function.get("size").number() : 1);
        Expr offset = Expr.of(function.get("offset").isPresent() ? function.get("offset").number() : 0);
        Expr steps = call("floor", call("/", call("-", Functions.cast(value, DataType.DOUBLE), offset), size));
        Expr start = call("+", call("*", steps, size), offset);
        return call("regexp_replace", Terms.text(start), Expr.of("\\.0$"), Expr.of(""));
    }

    private static Expr formatTime(Clause function, Expr value) {
        boolean asMillis = function.get("asMillis").flag(false);
        Expr time = asMillis || value.type().isNumeric()
                ? Functions.cast(value, DataType.LONG)
                : call("timestamp_parse", value);
        if (function.get("granularity").isPresent()) {
            time = Granularities.floor(time, Granularities.parse(function.get("granularity")));
        }
        if (asMillis && !function.get("format").isPresent()) {
            return time;
        }
        return call("timestamp_format", time, Expr.of(function.get("format").textOrNull()),
                Expr.of(function.get("timeZone").textOrNull()), Expr.of(function.get("locale").textOrNull()));
    }

    private static Expr reformatTime(Clause function, Expr text) {
        Expr time = function.get("timeFormat").parse(pattern -> call("timestamp_parse", text, Expr.of(pattern)));
        Expr result = function.get("resultFormat").parse(pattern -> call("timestamp_format", time, Expr.of(pattern)));
        return call("coalesce", result, text);
    }
}
