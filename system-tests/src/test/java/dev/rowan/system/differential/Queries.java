package dev.rowan.system.differential;

import static dev.rowan.system.differential.Sql.each;
import static dev.rowan.system.differential.Sql.same;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Generates queries whose answers SQL defines completely. The columns of each are named c0, c1 and so on. */
final class Queries {
    /** The most pairs of rows that a join or a correlated subquery may have to look at. */
    private static final long MAX_PAIRS = 20_000;

    /** @param rows a bound on the number of rows */
    private record Relation(Sql sql, List<Column> columns, long rows) {}

    /** @param ordered whether the order of the rows is part of the answer */
    record Query(Sql sql, List<Kind> kinds, boolean ordered) {}

    private final Dice dice;
    private final Values literals;
    private final List<RandomTable> tables;
    private int aliases;

    /** The dice decide the shape of a query, and the values its literals. */
    Queries(Dice dice, Values literals, List<RandomTable> tables) {
        this.dice = dice;
        this.literals = literals;
        this.tables = tables;
    }

    Query next() {
        List<Kind> kinds = kinds();
        Relation query = query(kinds, dice.below(3));
        boolean ordered = dice.oneIn(2);
        return new Query(ordered ? sorted(query, dice.oneIn(2)).sql() : query.sql(), kinds, ordered);
    }

    private List<Kind> kinds() {
        return dice.several(1, 4, () -> dice.pick(Kind.SCALARS));
    }

    private Expressions over(List<Column> columns) {
        return new Expressions(dice, literals, columns);
    }

    private static <T> List<T> both(List<T> first, List<T> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }

    private static List<Column> outputs(List<Kind> kinds) {
        return IntStream.range(0, kinds.size())
                .mapToObj(i -> new Column("c" + i, kinds.get(i)))
                .toList();
    }

    private static Sql named(List<Sql> values) {
        return Sql.list(IntStream.range(0, values.size())
                .mapToObj(i -> same("%s AS c%s", values.get(i), i))
                .toList());
    }

    private List<Sql> keysOnAll(List<Column> columns) {
        List<Column> shuffled = new ArrayList<>(columns);
        Collections.shuffle(shuffled, dice.random());
        return shuffled.stream()
                .map(column -> over(columns).sortKey(column.sql()))
                .toList();
    }

    private Relation sorted(Relation query, boolean limited) {
        String limit = limited ? " LIMIT " + dice.below(12) + (dice.oneIn(3) ? " OFFSET " + dice.below(5) : "") : "";
        Sql sql = same("%s ORDER BY %s%s", query.sql(), Sql.list(keysOnAll(query.columns())), limit);
        return new Relation(sql, query.columns(), limited ? Math.min(query.rows(), 12) : query.rows());
    }

    private Relation query(List<Kind> kinds, int depth) {
        if (depth > 0 && dice.oneIn(6)) {
            Relation left = query(kinds, depth - 1);
            Relation right = query(kinds, depth - 1);
            String operator =
                    dice.pick("UNION ALL", "UNION ALL", "UNION", "INTERSECT", "EXCEPT", "INTERSECT ALL", "EXCEPT ALL");
            return new Relation(
                    same("(%s) %s (%s)", left.sql(), operator, right.sql()),
                    outputs(kinds),
                    left.rows() + right.rows());
        }
        if (depth > 0 && dice.oneIn(8)) {
            return windowed(kinds, depth);
        }
        Relation input = filtered(from(depth), depth);
        if (dice.oneIn(2)) {
            return grouped(kinds, input);
        }
        List<Sql> values = kinds.stream().map(kind -> selected(kind, input, depth)).toList();
        Sql sql = same("SELECT %s%s FROM %s", dice.oneIn(5) ? "DISTINCT " : "", named(values), input.sql());
        return new Relation(sql, outputs(kinds), input.rows());
    }

    private Sql selected(Kind kind, Relation input, int depth) {
        Expressions expressions = over(input.columns());
        return depth > 0 && dice.oneIn(12)
                ? same("CASE WHEN %s THEN %s END", subqueryCondition(input, depth - 1), expressions.of(kind))
                : expressions.of(kind);
    }

    private Relation grouped(List<Kind> kinds, Relation input) {
        Expressions expressions = over(input.columns());
        List<Sql> keys = new ArrayList<>();
        List<Sql> values = new ArrayList<>();
        boolean sets = dice.oneIn(6);
        for (Kind kind : kinds) {
            Sql key = expressions.of(kind, sets ? 0 : dice.below(3));
            // A constant key would be taken for the position of a column.
            boolean readsColumn =
                    input.columns().stream().anyMatch(column -> key.rowan().contains(column.name()));
            boolean isKey = readsColumn && !keys.contains(key) && dice.oneIn(2);
            if (isKey) {
                keys.add(key);
            }
            values.add(isKey ? key : expressions.aggregate(kind));
        }
        Sql sql = same("SELECT %s FROM %s", named(values), input.sql());
        if (!keys.isEmpty()) {
            String form = sets ? dice.pick("ROLLUP(%s)", "CUBE(%s)", "GROUPING SETS ((%s), ())") : "%s";
            sql = same("%s GROUP BY %s", sql, same(form, Sql.list(keys)));
        }
        if (!sets && dice.oneIn(5)) {
            sql = same(
                    "%s HAVING %s %s %s",
                    sql, expressions.aggregate(Kind.WHOLE), expressions.comparison(), dice.below(4));
        }
        return new Relation(sql, outputs(kinds), keys.isEmpty() ? 1 : (input.rows() + 1) << (sets ? keys.size() : 0));
    }

    /** One column is a window function. Where that depends on positions, only equal rows tie. */
    private Relation windowed(List<Kind> kinds, int depth) {
        Relation input = derived(depth - 1);
        Expressions expressions = over(input.columns());
        Supplier<Sql> column = () -> dice.pick(input.columns()).sql();
        Sql partition = dice.oneIn(3) ? Sql.of("") : same("PARTITION BY %s", column.get());
        Sql partly = same("%s ORDER BY %s", partition, expressions.sortKey(column.get()));
        Sql fully = same("%s ORDER BY %s", partition, Sql.list(keysOnAll(input.columns())));
        int position = dice.below(kinds.size());
        Kind kind = kinds.get(position);
        Sql value = expressions.of(kind, dice.below(2));
        boolean numeric = kind == Kind.WHOLE || kind == Kind.REAL;
        Sql aggregate = same(
                "%s(%s)",
                dice.pick("MIN", "MAX", numeric ? "SUM" : "MAX", kind == Kind.WHOLE ? "COUNT" : "MIN"), value);
        String frame = dice.pick(
                "2 PRECEDING AND CURRENT ROW",
                "1 PRECEDING AND 3 FOLLOWING",
                "UNBOUNDED PRECEDING AND 1 PRECEDING",
                "CURRENT ROW AND UNBOUNDED FOLLOWING",
                "1 FOLLOWING AND 2 FOLLOWING");
        List<Sql> values = new ArrayList<>(kinds.stream().map(expressions::of).toList());
        values.set(
                position,
                switch (dice.below(kind == Kind.WHOLE ? 8 : 5)) {
                    case 0 -> same("%s OVER (%s)", aggregate, partition);
                    case 1 -> same("%s OVER (%s)", aggregate, partly);
                    case 2 -> same("%s OVER (%s ROWS BETWEEN %s)", aggregate, fully, frame);
                    case 3 -> same("%s(%s, %s) OVER (%s)", dice.pick("LAG", "LEAD"), value, dice.between(1, 3), fully);
                    case 4 ->
                        same(
                                "%s(%s) OVER (%s ROWS BETWEEN %s)",
                                dice.pick("FIRST_VALUE", "LAST_VALUE"), value, fully, frame);
                    case 5 -> same("%s OVER (%s)", dice.pick("ROW_NUMBER()", "NTILE(3)"), fully);
                    default -> same("%s() OVER (%s)", dice.pick("RANK", "DENSE_RANK"), partly);
                });
        return new Relation(same("SELECT %s FROM %s", named(values), input.sql()), outputs(kinds), input.rows());
    }

    private Relation filtered(Relation input, int depth) {
        if (dice.oneIn(3)) {
            return input;
        }
        Sql condition = over(input.columns()).condition(dice.below(3));
        for (Column column : input.columns()) {
            if (column.kind() == Kind.TAGS && dice.oneIn(6)) {
                condition = same("%s %s %s", over(input.columns()).anyValue(column), dice.pick("AND", "OR"), condition);
            }
        }
        if (depth > 0 && dice.oneIn(3)) {
            condition = same("%s %s %s", subqueryCondition(input, depth - 1), dice.pick("AND", "OR"), condition);
        }
        return new Relation(same("%s WHERE %s", input.sql(), condition), input.columns(), input.rows());
    }

    private Sql subqueryCondition(Relation outer, int depth) {
        Expressions expressions = over(outer.columns());
        Kind kind = dice.pick(Kind.SCALARS);
        String not = dice.oneIn(3) ? "NOT " : "";
        Relation inner = table();
        Expressions inside = over(inner.columns());
        Sql correlation = same(
                "%s %s %s AND %s",
                inside.of(kind, 0), dice.pick("=", "=", "=", "<", "<>"), expressions.of(kind, 0), inside.condition(1));
        return switch (dice.below(outer.rows() * inner.rows() > MAX_PAIRS ? 2 : 5)) {
            case 0 ->
                same(
                        "%s %sIN (%s)",
                        expressions.of(kind), not, query(List.of(kind), depth).sql());
            case 1 ->
                same(
                        "%s %s (SELECT %s FROM %s)",
                        expressions.of(kind), expressions.comparison(), inside.aggregate(kind), inner.sql());
            case 2 ->
                same(
                        "%s %sIN (SELECT %s FROM %s WHERE %s)",
                        expressions.of(kind), not, inside.of(kind), inner.sql(), correlation);
            case 3 -> same("%sEXISTS (SELECT 1 FROM %s WHERE %s)", not, inner.sql(), correlation);
            default ->
                same(
                        "%s %s (SELECT %s FROM %s WHERE %s)",
                        expressions.of(Kind.WHOLE),
                        expressions.comparison(),
                        inside.aggregate(Kind.WHOLE),
                        inner.sql(),
                        correlation);
        };
    }

    private Relation from(int depth) {
        Relation left = source(depth);
        if (depth == 0 || dice.oneIn(2)) {
            return left;
        }
        Relation right = source(depth);
        if (left.rows() * right.rows() > MAX_PAIRS) {
            return left;
        }
        List<Column> columns = both(left.columns(), right.columns());
        Kind kind = dice.pick(Kind.SCALARS);
        Sql on = same(
                "%s %s %s",
                over(left.columns()).of(kind, dice.below(2)),
                dice.pick("=", "=", "=", "=", "<", "IS NOT DISTINCT FROM"),
                over(right.columns()).of(kind, 0));
        if (dice.oneIn(3)) {
            on = same("(%s) AND %s", on, over(columns).condition(1));
        }
        Sql sql = dice.oneIn(10)
                ? same("%s CROSS JOIN %s", left.sql(), right.sql())
                : same(
                        "%s %s JOIN %s ON %s",
                        left.sql(), dice.pick("INNER", "INNER", "LEFT", "RIGHT", "FULL"), right.sql(), on);
        return new Relation(sql, columns, (left.rows() + 1) * (right.rows() + 1));
    }

    private Relation source(int depth) {
        if (depth > 0 && dice.oneIn(2)) {
            return derived(depth - 1);
        }
        return dice.oneIn(12) ? unnested() : table();
    }

    private Relation table() {
        RandomTable table = dice.pick(tables);
        return aliased(Sql.of(table.name()), RandomTable.COLUMNS, table.rows().size());
    }

    private Relation unnested() {
        RandomTable table = dice.pick(tables);
        Sql sql = each(
                "(SELECT __time, i, s, e FROM %s CROSS JOIN UNNEST(a) AS u(e))",
                "(SELECT __time, i, s, unnest(a) AS e FROM %s)", table.name());
        List<Column> columns = List.of(
                new Column("__time", Kind.TIME),
                new Column("i", Kind.WHOLE),
                new Column("s", Kind.TEXT),
                new Column("e", Kind.WHOLE));
        return aliased(sql, columns, table.rows().size() * 3L);
    }

    private Relation derived(int depth) {
        Relation query = query(kinds(), depth);
        // Calcite cannot read an ORDER BY within parentheses that begin with another parenthesis.
        Sql select = query.sql().rowan().startsWith("(") ? same("SELECT * FROM (%s) AS u", query.sql()) : query.sql();
        Relation limited = dice.oneIn(5) ? sorted(new Relation(select, query.columns(), query.rows()), true) : query;
        return aliased(same("(%s)", limited.sql()), limited.columns(), limited.rows());
    }

    private Relation aliased(Sql sql, List<Column> columns, long rows) {
        String alias = "r" + aliases++;
        return new Relation(
                same("%s AS %s", sql, alias),
                columns.stream().map(column -> column.in(alias)).toList(),
                rows);
    }
}
