package dev.rowan.system.differential;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A generated rollup, whose columns are its keys and then its metrics.
 *
 * @param where empty, or the whole clause, as {@code having} is
 * @param multiValue whether it also groups by a multi-value column, which DuckDB has no like of
 */
record RandomRollup(List<Term> keys, List<Term> metrics, Sql where, Sql having, boolean multiValue) {
    private static final List<String> ZONES = List.of("UTC", "America/Los_Angeles", "Asia/Kathmandu", "-08:00");

    record Term(Sql sql, Kind kind) {}

    static RandomRollup of(Dice dice) {
        Expressions expressions = new Expressions(dice, new Values(dice), RandomTable.COLUMNS);
        List<Term> keys = new ArrayList<>();
        if (!dice.oneIn(5)) {
            keys.add(new Term(bucket(dice), Kind.TIME));
        }
        for (Kind kind : dice.several(0, 3, () -> dice.pick(Kind.SCALARS))) {
            Term key = new Term(expressions.of(kind, kind == Kind.TIME ? 1 : dice.below(2)), kind);
            // A constant key would be taken for the position of a column.
            if (!keys.contains(key) && key.sql().rowan().matches(".*\\b(__time|[ijdstao])\\b(?!').*")) {
                keys.add(key);
            }
        }
        Sql where = dice.oneIn(4) ? Sql.same("WHERE %s", expressions.condition(1)) : Sql.of("");
        Sql having = dice.oneIn(5)
                ? Sql.same("HAVING %s %s %s", expressions.aggregate(Kind.WHOLE), expressions.comparison(),
                        dice.below(3))
                : Sql.of("");
        return new RandomRollup(keys, dice.several(2, 6, () -> metric(expressions)), where, having, dice.oneIn(8));
    }

    private static Sql bucket(Dice dice) {
        return switch (dice.below(8)) {
            case 0 -> Sql.of("__time");
            case 1, 2, 3 -> Sql.each("TIME_FLOOR(__time, 'PT1H', NULL, 'UTC')",
                    "make_timestamptz(epoch_us(__time) // 3600000000 * 3600000000)");
            default -> Sql.same("DATE_TRUNC('%s', __time)", dice.pick("day", "day", "week", "month"));
        };
    }

    private static Term metric(Expressions expressions) {
        Dice dice = expressions.dice();
        Kind kind = dice.pick(Kind.SCALARS);
        Sql whole = Sql.same("COALESCE(%s, 0)", expressions.of(Kind.WHOLE, dice.below(2)));
        return switch (dice.below(9)) {
            case 0 -> new Term(Sql.same("%s(%s)", dice.pick("AVG", "VAR_POP", "STDDEV_SAMP", "MEDIAN"),
                    expressions.of(dice.pick(List.of(Kind.WHOLE, Kind.REAL)), 0)), Kind.REAL);
            case 1 -> new Term(dice.oneIn(2)
                    ? Sql.each("LATEST(%s)", "MAX({t: __time, v: %s}).v", whole)
                    : Sql.each("EARLIEST(%s)", "MIN({t: __time, v: %s}).v", whole), Kind.WHOLE);
            case 2 -> new Term(Sql.same("%s * 1.0 / (1 + COUNT(*))", expressions.aggregate(Kind.WHOLE)), Kind.REAL);
            default -> new Term(expressions.aggregate(kind), kind);
        };
    }

    /** The rollup's own query. */
    Queries.Query over(String table) {
        List<Term> terms = Stream.concat(keys.stream(), metrics.stream()).toList();
        List<Sql> selected = new ArrayList<>();
        for (Term term : terms) {
            selected.add(Sql.each("%s AS %s", "%s", term.sql(), nameOf(selected.size())));
        }
        List<String> grouped =
                new ArrayList<>(IntStream.rangeClosed(1, keys.size()).mapToObj(String::valueOf).toList());
        if (multiValue) {
            grouped.add("m");
        }
        Sql sql = Sql.same("SELECT %s FROM %s %s %s %s", Sql.list(selected), table, where, groupBy(grouped), having);
        return new Queries.Query(sql, terms.stream().map(Term::kind).toList(), false);
    }

    /** A query that adds the rollup's columns up again, with {@code %s} for the rollup. */
    String summary(Dice dice) {
        List<String> names = IntStream.range(0, keys.size() + metrics.size()).mapToObj(this::nameOf).toList();
        List<String> grouped = names.stream().limit(keys.size()).filter(_ -> dice.oneIn(3)).toList();
        List<String> selected = new ArrayList<>(grouped);
        selected.addAll(dice.several(1, 2, () -> {
            int column = dice.below(names.size());
            Term term = column < keys.size() ? keys.get(column) : metrics.get(column - keys.size());
            String function = term.sql().rowan().matches("(COUNT|SUM)\\(.*") ? "SUM(" : dice.pick("MIN(", "MAX(");
            return (dice.oneIn(6) ? "COUNT(DISTINCT " : function) + names.get(column) + ")";
        }));
        return "SELECT " + String.join(", ", selected) + " FROM %s " + groupBy(grouped);
    }

    /** A first key that is a time is the rollup's {@code __time}. */
    private String nameOf(int column) {
        return column == 0 && !keys.isEmpty() && keys.getFirst().kind() == Kind.TIME ? "__time" : "c" + column;
    }

    private static String groupBy(List<String> keys) {
        return keys.isEmpty() ? "" : "GROUP BY " + String.join(", ", keys);
    }

    /** A query of the raw table that this rollup can often answer, and otherwise just fails to. */
    String nearbyQuery(String table, Dice dice) {
        Values values = new Values(dice);
        Expressions raw = new Expressions(dice, values, RandomTable.COLUMNS);
        Expressions kept = new Expressions(dice, values,
                keys.stream().map(key -> new Column("(" + key.sql().rowan() + ")", key.kind())).toList());
        List<String> grouped = new ArrayList<>();
        keys.stream().filter(_ -> dice.oneIn(2)).forEach(key -> grouped.add(
                dice.oneIn(4) ? kept.of(key.kind(), 1).rowan() : key.sql().rowan()));
        if (dice.oneIn(3)) {
            grouped.add(dice.oneIn(3)
                    ? "TIME_EXTRACT(__time, '%s', '%s')"
                            .formatted(dice.pick("HOUR", "DOW", "WEEK", "MONTH", "YEAR"), dice.pick(ZONES))
                    : "TIME_FLOOR(__time, '%s', NULL, '%s')"
                            .formatted(dice.pick("PT1H", "PT6H", "P1D", "P1W", "P1M", "P1Y"), dice.pick(ZONES)));
        }
        if (multiValue != dice.oneIn(10)) {
            grouped.add("m");
        }
        List<String> selected = new ArrayList<>(grouped);
        selected.addAll(dice.several(1, 3, () -> switch (dice.below(12)) {
            case 0 -> raw.aggregate(Kind.WHOLE).rowan();
            case 1, 2 -> kept.aggregate(Kind.WHOLE).rowan();
            case 3 -> "COUNT(*) FILTER (WHERE %s)".formatted(dice.oneIn(2) ? kept.condition(1).rowan() : time(values));
            default -> sibling(dice.pick(metrics).sql().rowan(), dice);
        }));
        List<String> terms = new ArrayList<>(List.of(dice.oneIn(10) ? raw.condition(0).rowan() : "TRUE"));
        if (!where.rowan().isEmpty() && !dice.oneIn(8)) {
            terms.add(where.rowan().substring("WHERE ".length()));
        }
        terms.addAll(dice.several(0, 2, () -> time(values)));
        terms.addAll(dice.several(0, 1, () -> kept.condition(1).rowan()));
        List<String> positions = IntStream.rangeClosed(1, grouped.size()).mapToObj(String::valueOf).toList();
        return "SELECT %s FROM %s WHERE %s %s"
                .formatted(String.join(", ", selected), table, String.join(" AND ", terms), groupBy(positions));
    }

    /** The metric, or perhaps another that has the same state. */
    private static String sibling(String metric, Dice dice) {
        return metric.replaceFirst("^(SUM|AVG)\\(", dice.pick("SUM(", "AVG(", "COUNT("))
                .replaceFirst("^VAR_POP\\(", dice.pick("VAR_POP(", "STDDEV_POP(", "VAR_SAMP("));
    }

    private static String time(Values values) {
        String comparison = "__time %s %s".formatted(
                values.dice().pick(">=", ">=", "<", "<", ">", "<=", "<>"), values.literal(Kind.TIME).rowan());
        return values.dice().oneIn(8) ? "(" + comparison + " OR " + time(values) + ")" : comparison;
    }
}
