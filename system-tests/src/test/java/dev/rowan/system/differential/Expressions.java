package dev.rowan.system.differential;

import static dev.rowan.system.differential.Kind.JSON;
import static dev.rowan.system.differential.Kind.REAL;
import static dev.rowan.system.differential.Kind.TEXT;
import static dev.rowan.system.differential.Kind.TIME;
import static dev.rowan.system.differential.Kind.WHOLE;
import static dev.rowan.system.differential.Kind.WHOLES;
import static dev.rowan.system.differential.Sql.each;
import static dev.rowan.system.differential.Sql.same;

import java.util.List;

/** Generates scalar expressions and conditions over some columns. */
record Expressions(Dice dice, Values literals, List<Column> columns) {
    Sql of(Kind kind) {
        return of(kind, dice.below(3));
    }

    Sql of(Kind kind, int depth) {
        if (depth <= 0 || !Kind.SCALARS.contains(kind)) {
            List<Column> fitting =
                    columns.stream().filter(column -> column.kind() == kind).toList();
            return fitting.isEmpty() ? literal(kind) : dice.pick(fitting).sql();
        }
        int below = depth - 1;
        return switch (dice.below(12)) {
            case 0 ->
                same("CASE WHEN %s THEN %s ELSE %s END", condition(below), operand(kind, below), operand(kind, below));
            case 1 -> same("CASE WHEN %s THEN %s END", condition(below), operand(kind, below));
            case 2 -> same("COALESCE(%s, %s)", of(kind, below), operand(kind, below));
            case 3 -> same("NULLIF(%s, %s)", of(kind, below), operand(kind, below));
            default ->
                switch (kind) {
                    case WHOLE -> whole(below);
                    case REAL -> real(below);
                    case TEXT -> text(below);
                    case TIME, WHOLES, TAGS, JSON -> time(below);
                };
        };
    }

    private Sql literal(Kind kind) {
        return literals.literal(kind);
    }

    private Sql operand(Kind kind, int depth) {
        return dice.oneIn(2) ? literal(kind) : of(kind, depth);
    }

    private Sql whole(int depth) {
        return switch (dice.below(16)) {
            case 0, 1 -> same("(%s %s %s)", of(WHOLE, depth), dice.pick("+", "-"), operand(WHOLE, depth));
            case 2 -> same("(%s * %s)", of(WHOLE, depth), dice.between(-3, 3));
            case 3 -> each("(%s / %s)", "(%s // %s)", of(WHOLE, depth), dice.between(1, 5));
            case 4 -> same("MOD(%s, %s)", of(WHOLE, depth), dice.between(1, 5));
            case 5 -> same("%s(%s)", dice.pick("ABS", "- "), of(WHOLE, depth));
            case 6 -> same("%s(%s, %s)", dice.pick("GREATEST", "LEAST"), of(WHOLE, depth), operand(WHOLE, depth));
            case 7 -> same("LENGTH(%s)", of(TEXT, depth));
            case 8 -> same("STRPOS(%s, %s)", of(TEXT, depth), literal(TEXT));
            case 9 -> each("CAST(%s AS BIGINT)", "trunc(%s)::BIGINT", of(REAL, depth));
            case 10, 11 ->
                same(
                        "EXTRACT(%s FROM %s)",
                        dice.pick(
                                "YEAR", "QUARTER", "MONTH", "WEEK", "DAY", "DOY", "ISODOW", "HOUR", "MINUTE", "SECOND"),
                        of(TIME, depth));
            case 12 -> each("BITWISE_AND(%s, %s)", "(%s & %s)", of(WHOLE, depth), operand(WHOLE, depth));
            case 13 -> each("ARRAY_LENGTH(%s)", "len(%s)", of(WHOLES, 0));
            case 14 -> each("ARRAY_ORDINAL(%s, %s)", "(%s)[%s]", of(WHOLES, 0), dice.between(1, 3));
            default ->
                each("JSON_VALUE(%s, '$.n' RETURNING BIGINT)", "json_extract_string(%s, '$.n')::BIGINT", of(JSON, 0));
        };
    }

    private Sql real(int depth) {
        return switch (dice.below(6)) {
            case 0 -> same("(%s %s %s)", of(REAL, depth), dice.pick("+", "-"), operand(REAL, depth));
            case 1 -> same("(%s + %s)", of(REAL, depth), of(WHOLE, depth));
            case 2 -> same("(%s %s %s)", of(REAL, depth), dice.pick("*", "/"), dice.pick("2", "4", "0.5"));
            case 3 -> same("%s(%s)", dice.pick("ABS", "FLOOR", "CEIL"), of(REAL, depth));
            case 4 -> same("%s(%s, %s)", dice.pick("GREATEST", "LEAST"), of(REAL, depth), operand(REAL, depth));
            default -> same("CAST(%s AS DOUBLE)", of(WHOLE, depth));
        };
    }

    private Sql text(int depth) {
        return switch (dice.below(9)) {
            case 0, 1 -> same("%s(%s)", dice.pick("UPPER", "LOWER", "TRIM", "REVERSE", "LTRIM"), of(TEXT, depth));
            case 2 -> same("(%s || %s)", of(TEXT, depth), operand(TEXT, depth));
            // Druid's substring is null where it would start beyond the text.
            case 3 ->
                each(
                        "SUBSTRING(%s, %s, %s)",
                        "NULLIF(substring(%s, %s, %s), '')", of(TEXT, depth), dice.between(1, 3), dice.between(1, 3));
            case 4 -> same("REPLACE(%s, '%s', %s)", of(TEXT, depth), dice.pick("a", "b", "1"), literal(TEXT));
            case 5 -> same("%s(%s, %s)", dice.pick("LEFT", "RIGHT"), of(TEXT, depth), dice.below(3));
            case 6 -> same("CAST(%s AS VARCHAR)", of(WHOLE, depth));
            case 7 -> each("TIME_FORMAT(%s, 'yyyy-MM-dd HH')", "strftime(%s, '%%Y-%%m-%%d %%H')", of(TIME, depth));
            default ->
                each("JSON_VALUE(%s, '%s')", "json_extract_string(%s, '%s')", of(JSON, 0), dice.pick("$.s", "$.o.s"));
        };
    }

    private Sql time(int depth) {
        Sql time = of(TIME, depth);
        return switch (dice.below(6)) {
            case 0, 1 ->
                each(
                        "FLOOR(%s TO %s)",
                        "date_trunc('%2$s', %1$s)", time, dice.pick("DAY", "WEEK", "MONTH", "QUARTER", "YEAR"));
            // Subtracting leaves no doubt about which of two equal local hours is meant.
            case 2 ->
                each(
                        "TIME_FLOOR(%s, 'PT1H')",
                        "make_timestamptz(epoch_us(%1$s) - minute(%1$s) * 60000000 - microsecond(%1$s))", time);
            case 3 -> each("TIME_FLOOR(%s, 'P1D')", "date_trunc('day', %s)", time);
            case 4 ->
                each(
                        "TIME_SHIFT(FLOOR(%s TO DAY), 'P1M', %s)",
                        "(date_trunc('day', %s) + to_months(%s))", time, dice.between(-2, 2));
            default -> same("(%s %s INTERVAL '%s' HOUR)", time, dice.pick("+", "-"), dice.between(1, 30));
        };
    }

    Sql condition(int depth) {
        if (depth > 0 && dice.oneIn(2)) {
            return dice.oneIn(4)
                    ? same(
                            dice.pick("(NOT %s)", "(%s IS TRUE)", "(%s IS NOT TRUE)", "(%s IS FALSE)"),
                            condition(depth - 1))
                    : same("(%s %s %s)", condition(depth - 1), dice.pick("AND", "OR"), condition(depth - 1));
        }
        Kind kind = dice.pick(Kind.SCALARS);
        Sql value = of(kind, dice.below(depth + 1));
        String not = dice.oneIn(3) ? "NOT " : "";
        return switch (dice.below(12)) {
            case 0 -> same("(%s IS %sNULL)", value, not);
            case 1 -> same("(%s %sBETWEEN %s AND %s)", value, not, literal(kind), operand(kind, 0));
            case 2, 3 ->
                same(
                        "(%s %sIN (%s%s))",
                        value,
                        not,
                        Sql.list(dice.several(1, dice.oneIn(8) ? 30 : 4, () -> literal(kind))),
                        dice.oneIn(8) ? ", NULL" : "");
            case 4 ->
                same("(%s %sLIKE '%s')", of(TEXT, depth), not, dice.pick("a%", "%b%", "_", "%1_", "a_c", "%", "é%"));
            case 5 -> same("(%s IS %sDISTINCT FROM %s)", value, not, operand(kind, 0));
            case 6 ->
                dice.oneIn(2)
                        ? same("(%s %s %s)", of(WHOLE, depth), comparison(), operand(REAL, 0))
                        : each("ARRAY_CONTAINS(%s, %s)", "list_contains(%s, %s)", of(WHOLES, 0), literal(WHOLE));
            default -> same("(%s %s %s)", value, comparison(), operand(kind, depth));
        };
    }

    /** A test of a multi-value string, which holds if it does for any value. */
    Sql anyValue(Column tags) {
        Sql test = switch (dice.below(4)) {
            case 0 -> same("IN (%s, %s)", literal(TEXT), literal(TEXT));
            case 1 -> same("LIKE '%s'", dice.pick("a%", "%1"));
            default -> same("%s %s", dice.pick("=", "=", "<", ">="), operand(TEXT, 0));
        };
        String value = dice.pick("%s", "%s", "UPPER(%s)", "COALESCE(%s, 'a')");
        Sql values = same("COALESCE(%s, [NULL])", tags.sql());
        Sql condition = switch (dice.below(6)) {
            case 0 -> same("%s IS NULL", tags.sql());
            case 1 -> each("MV_CONTAINS(%1$s, %3$s)", "list_contains(%2$s, %3$s)", tags.sql(), values, literal(TEXT));
            default -> each("%1$s %4$s", "list_bool_or(list_transform(%2$s, lambda v: %3$s %4$s))",
                    same(value, tags.sql()), values, same(value, "v"), test);
        };
        return same("%s(%s)", dice.oneIn(3) ? "NOT " : "", condition);
    }

    String comparison() {
        return dice.pick("=", "=", "<>", "<", "<=", ">", ">=");
    }

    Sql aggregate(Kind kind) {
        Sql call = switch (kind) {
            case WHOLE ->
                switch (dice.below(6)) {
                    case 0 -> Sql.of("COUNT(*)");
                    case 1, 2 -> same("COUNT(%s%s)", dice.pick("", "DISTINCT "), of(dice.pick(Kind.SCALARS)));
                    default -> same("%s%s)", dice.pick("SUM(", "SUM(", "SUM(DISTINCT ", "MIN(", "MAX("), of(WHOLE));
                };
            case REAL -> same("%s(%s)", dice.pick("SUM", "MIN", "MAX"), of(REAL));
            case TEXT, TIME, WHOLES, TAGS, JSON ->
                kind == TEXT && dice.oneIn(6)
                        ? same("STRING_AGG(%1$s, ',' ORDER BY %1$s DESC)", same("LEFT(%s, 2)", of(TEXT, 0)))
                        : same("%s(%s)", dice.pick("MIN", "MAX"), of(kind));
        };
        return dice.oneIn(5) ? same("%s FILTER (WHERE %s)", call, condition(1)) : call;
    }

    /** Druid takes null for the least value, and DuckDB must be told so. */
    Sql sortKey(Sql value) {
        return switch (dice.below(6)) {
            case 0 -> same("%s NULLS LAST", value);
            case 1 -> same("%s DESC NULLS FIRST", value);
            case 2, 3 -> each("%s DESC", "%s DESC NULLS LAST", value);
            default -> each("%s", "%s NULLS FIRST", value);
        };
    }
}
