package dev.rowan.planner.sql.function;

import static dev.rowan.engine.function.Functions.call;
import static dev.rowan.planner.sql.function.Returns.BOOLEAN;
import static dev.rowan.planner.sql.function.Returns.COMPLEX;
import static dev.rowan.planner.sql.function.Returns.DOUBLE;
import static dev.rowan.planner.sql.function.Returns.DOUBLES;
import static dev.rowan.planner.sql.function.Returns.ELEMENT;
import static dev.rowan.planner.sql.function.Returns.FIRST;
import static dev.rowan.planner.sql.function.Returns.INTEGER;
import static dev.rowan.planner.sql.function.Returns.LONG;
import static dev.rowan.planner.sql.function.Returns.MERGED;
import static dev.rowan.planner.sql.function.Returns.NUMBER;
import static dev.rowan.planner.sql.function.Returns.TEXT;
import static dev.rowan.planner.sql.function.Returns.TEXTS;
import static dev.rowan.planner.sql.function.Returns.WIDEST;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.type.DataType;
import dev.rowan.planner.sql.schema.Schemas;
import dev.rowan.planner.sql.type.SqlType;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** Every scalar function of Druid SQL, in terms of the engine's. */
public final class ScalarRoutines {
    private static final Expr ONE = Expr.of(1);
    private static final Expr SPACE = Expr.of(" ");
    private static final Map<String, Routine<Expr>> ALL = new ScalarRoutines().declareAll();

    private final Map<String, Routine<Expr>> routines = new TreeMap<>();

    private ScalarRoutines() {}

    /** By upper-case name. */
    public static Map<String, Routine<Expr>> all() {
        return ALL;
    }

    private Map<String, Routine<Expr>> declareAll() {
        numbers();
        strings();
        choices();
        arrays();
        json();
        sketches();
        TimeRoutines.addTo(this);
        return Collections.unmodifiableMap(routines);
    }

    void add(String declaration, Returns returns, Function<Invocation, Expr> lowering) {
        Routine.declare(declaration, returns, lowering).forEach(routine -> routines.put(routine.name(), routine));
    }

    private void add(String declaration, Returns returns, String function) {
        add(declaration, returns, a -> call(function, a.values()));
    }

    /** For functions that the engine has under the same name. */
    private void add(String declaration, Returns returns) {
        add(declaration, returns, a -> call(lowerCase(a), a.values()));
    }

    private static String lowerCase(Invocation a) {
        return a.name().toLowerCase(Locale.ROOT);
    }

    private void numbers() {
        Function<Invocation, Expr> oneWord = a -> call(lowerCase(a).replace("_", ""), a.values());
        add("PI()", DOUBLE, _ -> Expr.of(Math.PI));
        add("ABS(number)", NUMBER);
        add("EXP|LOG10|SQRT|CBRT|SIN|COS|TAN|COT|ASIN|ACOS|ATAN|SINH|COSH|TANH(number)", DOUBLE);
        add("ATAN2(number, number)", DOUBLE);
        add("LN(number)", DOUBLE, "log");
        add("POWER(number, number)", DOUBLE, "pow");
        add("DEGREES(number)", DOUBLE, "todegrees");
        add("RADIANS(number)", DOUBLE, "toradians");
        add("MOD(number, number)", WIDEST, "%");
        add("DIV(number, number)", LONG);
        add("SAFE_DIVIDE(number, number)", WIDEST);
        add("ROUND(number, [integer])", NUMBER);
        add("TRUNCATE|TRUNC(number, [integer])", NUMBER, "truncate");
        add("BITWISE_AND|BITWISE_OR|BITWISE_XOR(integer, integer)", LONG, oneWord);
        add("BITWISE_SHIFT_LEFT|BITWISE_SHIFT_RIGHT(integer, integer)", LONG, oneWord);
        add("BITWISE_COMPLEMENT(integer)", LONG, oneWord);
        add("BITWISE_CONVERT_DOUBLE_TO_LONG_BITS(number)", LONG, oneWord);
        add("BITWISE_CONVERT_LONG_BITS_TO_DOUBLE(integer)", DOUBLE, oneWord);
        add("HUMAN_READABLE_BINARY_BYTE_FORMAT|HUMAN_READABLE_DECIMAL_BYTE_FORMAT(number, [integer])", TEXT);
        add("HUMAN_READABLE_DECIMAL_FORMAT(number, [integer])", TEXT);
    }

    private void strings() {
        add("CONCAT|TEXTCAT(text...)", TEXT, "concat");
        add("LENGTH|CHAR_LENGTH|CHARACTER_LENGTH|STRLEN(text)", INTEGER, "strlen");
        add("LOWER|UPPER|REVERSE|DECODE_BASE64_UTF8(text)", TEXT);
        add("LEFT|RIGHT|REPEAT(text, integer)", TEXT);
        add("LPAD|RPAD(text, integer, [text])", TEXT,
                a -> call(lowerCase(a), a.get(0), a.get(1), a.size() > 2 ? a.get(2) : SPACE));
        add("LTRIM|RTRIM(text, [text])", TEXT);
        add("BTRIM(text, [text])", TEXT, "trim");
        add("REPLACE|REGEXP_REPLACE(text, text, text)", TEXT);
        add("REGEXP_EXTRACT(text, text, [integer])", TEXT);
        add("REGEXP_LIKE|CONTAINS_STRING|ICONTAINS_STRING(text, text)", BOOLEAN);
        add("PARSE_LONG(text, [integer])", LONG);
        add("STRING_FORMAT(text, [any...])", TEXT, "format");
        add("STRPOS(text, text)", INTEGER, a -> call("+", call("strpos", a.values()), ONE));
        add("POSITION(text, text, [integer])", INTEGER, a -> call(
                "+", call("strpos", a.get(1), a.get(0), a.size() > 2 ? call("-", a.get(2), ONE) : Expr.of(0)), ONE));
        add("SUBSTRING|SUBSTR(text, integer, [integer])", TEXT,
                a -> call("substring", a.get(0), call("-", a.get(1), ONE), a.size() > 2 ? a.get(2) : Expr.of(-1)));
        add("LOOKUP(text, text, [text])", TEXT, ScalarRoutines::lookup);
        add("IPV4_MATCH|IPV6_MATCH(any, text)", BOOLEAN);
        add("IPV4_PARSE(any)", LONG);
        add("IPV4_STRINGIFY(any)", TEXT);
    }

    private static Expr lookup(Invocation a) {
        List<Expr> arguments = a.values();
        arguments.set(1, new Expr.Literal(Schemas.entriesOf(a.session().catalog(), a.text(1)), DataType.JSON));
        return call("lookup", arguments);
    }

    private void choices() {
        add("COALESCE(any...)", WIDEST, a -> call("coalesce", a.unified()));
        add("NVL|IFNULL(any, any)", WIDEST, a -> call("coalesce", a.unified()));
        add("GREATEST|LEAST([any...])", WIDEST,
                a -> a.size() == 0 ? Expr.nullOf(DataType.STRING) : call(lowerCase(a), a.unified()));
        add("NULLIF(any, any)", FIRST, a -> {
            Expr value = a.get(0);
            return call("case_searched", call("==", a.unified()), Expr.nullOf(value.type().elementOrSelf()), value);
        });
    }

    private void arrays() {
        Function<Invocation, Expr> asArray = a -> call(lowerCase(a).replace("mv_", "array_"), a.values());
        Function<Invocation, Expr> asMultiValue = asArray.andThen(array -> call("array_to_mv", array));
        add("ARRAY([any...])", types -> WIDEST.of(types).toArray(), a -> call("array", a.unified()));
        add("ARRAY_LENGTH|MV_LENGTH(any)", INTEGER, asArray);
        add("ARRAY_OFFSET|ARRAY_ORDINAL|MV_OFFSET|MV_ORDINAL(any, integer)", ELEMENT, asArray);
        add("ARRAY_OFFSET_OF|ARRAY_ORDINAL_OF|MV_OFFSET_OF|MV_ORDINAL_OF(any, any)", INTEGER, asArray);
        add("ARRAY_CONTAINS|ARRAY_OVERLAP|MV_CONTAINS|MV_OVERLAP|SCALAR_IN_ARRAY(any, any)", BOOLEAN);
        add("ARRAY_APPEND|ARRAY_PREPEND|ARRAY_CONCAT(any, any)", MERGED);
        add("MV_APPEND|MV_PREPEND|MV_CONCAT(any, any)", TEXT, asMultiValue);
        add("ARRAY_SLICE(any, integer, [integer])", types -> types.getFirst().element().toArray());
        add("MV_SLICE(any, integer, [integer])", TEXT, asMultiValue);
        add("ARRAY_TO_STRING|MV_TO_STRING(any, text)", TEXT, asArray);
        add("ARRAY_QUANTILE(any, number)", DOUBLE);
        add("STRING_TO_ARRAY(text, text)", TEXTS);
        add("STRING_TO_MV(text, text)", TEXT, a -> call("array_to_mv", call("string_to_array", a.values())));
        add("MV_TO_ARRAY(any)", TEXTS);
        add("ARRAY_TO_MV(any)", TEXT);
        add("MV_FILTER_ONLY|MV_FILTER_NONE(any, any)", TEXT);
        add("MV_FILTER_REGEX|MV_FILTER_PREFIX(any, text)", TEXT);
    }

    private void json() {
        add("JSON_VALUE(any, text)", TEXT);
        add("JSON_QUERY(any, text)", COMPLEX);
        add("JSON_QUERY_ARRAY(any, text)", _ -> SqlType.COMPLEX.toArray());
        add("JSON_KEYS(any, text)", TEXTS);
        add("JSON_PATHS(any)", TEXTS);
        add("JSON_OBJECT([any...])", COMPLEX);
        add("JSON_MERGE(any, any...)", COMPLEX);
        add("PARSE_JSON|TRY_PARSE_JSON(text)", COMPLEX);
        add("TO_JSON_STRING(any)", TEXT);
    }

    private void sketches() {
        add("COMPLEX_DECODE_BASE64|DECODE_BASE64_COMPLEX(text, text)", COMPLEX, "complex_decode_base64");
        add("HLL_SKETCH_ESTIMATE(any, [any])", DOUBLE, "sketch_estimate");
        add("HLL_SKETCH_ESTIMATE_WITH_ERROR_BOUNDS(any, [integer])", DOUBLES);
        add("HLL_SKETCH_TO_STRING|DS_QUANTILE_SUMMARY(any)", TEXT, "sketch_summary");
        add("HLL_SKETCH_UNION|THETA_SKETCH_UNION|THETA_SKETCH_INTERSECT|THETA_SKETCH_NOT(any...)", COMPLEX);
        add("THETA_SKETCH_ESTIMATE(any)", DOUBLE, "sketch_estimate");
        add("THETA_SKETCH_ESTIMATE_WITH_ERROR_BOUNDS(any, integer)", COMPLEX);
        add("DS_GET_QUANTILE(any, number)", DOUBLE, "sketch_quantile");
        add("DS_GET_QUANTILES(any, number...)", DOUBLES, "sketch_quantiles");
        add("DS_HISTOGRAM(any, number...)", DOUBLES, "sketch_histogram");
        add("DS_CDF(any, number...)", DOUBLES, "sketch_cdf");
        add("DS_RANK(any, number)", DOUBLE, "sketch_rank");
    }
}
