package dev.rowan.engine.function;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.ValueOrder;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Makes random expressions, each with the plain, row-at-a-time code that says what it means. */
final class RandomExpressions {
    static final List<DataType> TYPES =
            List.of(DataType.LONG, DataType.LONG, DataType.DOUBLE, DataType.DOUBLE, DataType.STRING, DataType.STRING);

    private static final long[] EDGE_LONGS = {
        Long.MIN_VALUE, Long.MAX_VALUE, 1L << 53, (1L << 53) + 1, 1L << 31, -(1L << 40), 1L << 62, 3_037_000_500L
    };
    private static final double[] EDGE_DOUBLES = {
        Double.NaN, -0.0, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, 0x1p53, 0x1p63, -0x1p63, 1e300
    };
    private static final List<String> TEXTS = List.of("", "a", "ab", "b", "ba", "é", "\uFFFD", "😀");

    /** The plain code throws an ArithmeticException where the row has no answer. */
    record Term(Expr expression, Function<List<Object>, Object> plain) {
        Object on(List<Object> row) {
            return plain.apply(row);
        }
    }

    private final Random random;

    RandomExpressions(Random random) {
        this.random = random;
    }

    Object value(DataType type, int edgePercent) {
        boolean edge = random.nextInt(100) < edgePercent;
        return switch (type.kind()) {
            case LONG -> edge ? EDGE_LONGS[random.nextInt(EDGE_LONGS.length)] : random.nextLong(-9, 10);
            case DOUBLE -> edge ? EDGE_DOUBLES[random.nextInt(EDGE_DOUBLES.length)] : random.nextInt(-9, 10) / 2.0;
            default -> TEXTS.get(random.nextInt(TEXTS.size()));
        };
    }

    Term of(DataType type, int depth) {
        if (depth == 0 || random.nextInt(5) == 0) {
            return leaf(type);
        }
        return switch (random.nextInt(type.isNumeric() ? 7 : 4)) {
            case 0 -> choice(type, depth - 1);
            case 1 -> coalesce(terms(1 + random.nextInt(3), () -> of(type, depth - 1)));
            case 2 -> extreme(terms(2 + random.nextInt(2), () -> of(type, depth - 1)));
            default -> type.isNumeric()
                    ? arithmetic(of(type, depth - 1), of(random.nextBoolean() ? type : DataType.LONG, depth - 1))
                    : strict("concat", of(type, depth - 1), of(type, depth - 1), (x, y) -> x + (String) y);
        };
    }

    private Term leaf(DataType type) {
        if (random.nextInt(3) == 0) {
            Object value = random.nextInt(15) == 0 ? null : value(type, 15);
            // A null literal takes on the types around it, so it is kept out of the way by a CASE.
            Expr never = Calls.call("<", new Expr.Column(0, DataType.LONG), Long.MIN_VALUE);
            Expr literal = new Expr.Literal(value == null ? value(type, 0) : value, type);
            return new Term(value == null ? Calls.call("case_searched", never, literal) : literal, _ -> value);
        }
        int column = TYPES.indexOf(type) + random.nextInt(2);
        return new Term(new Expr.Column(column, type), row -> row.get(column));
    }

    private static List<Term> terms(int count, Supplier<Term> source) {
        return Stream.generate(source).limit(count).toList();
    }

    private static Term call(String function, List<Term> terms, Function<List<Object>, Object> plain) {
        return new Term(Functions.call(function, terms.stream().map(Term::expression).toList()), plain);
    }

    private static Term strict(String function, Term left, Term right, BinaryOperator<Object> plain) {
        return call(function, List.of(left, right), row -> {
            Object first = left.on(row);
            Object second = right.on(row);
            return first == null || second == null ? null : plain.apply(first, second);
        });
    }

    private Term arithmetic(Term left, Term right) {
        char symbol = "+-*/%".charAt(random.nextInt(5));
        return strict(String.valueOf(symbol), left, right, (first, second) -> {
            if (first instanceof Long x && second instanceof Long y) {
                return switch (symbol) {
                    case '+' -> Math.addExact(x, y);
                    case '-' -> Math.subtractExact(x, y);
                    case '*' -> Math.multiplyExact(x, y);
                    case '/' -> Math.divideExact(x, y);
                    default -> x % y;
                };
            }
            double x = ((Number) first).doubleValue();
            double y = ((Number) second).doubleValue();
            return switch (symbol) {
                case '+' -> x + y;
                case '-' -> x - y;
                case '*' -> x * y;
                case '/' -> x / y;
                default -> x % y;
            };
        });
    }

    private int someOrMany() {
        return random.nextInt(25) == 0 ? 20 : 1 + random.nextInt(3);
    }

    private Term choice(DataType type, int depth) {
        List<Term> terms = new ArrayList<>();
        boolean plainResults = random.nextBoolean();
        for (int branch = someOrMany(); branch > 0; branch--) {
            terms.add(condition(depth));
            terms.add(of(type, plainResults ? 0 : depth));
        }
        terms.add(leaf(type));
        return call("case_searched", terms, row -> {
            int at = 0;
            while (at + 1 < terms.size() && !Long.valueOf(1).equals(terms.get(at).on(row))) {
                at += 2;
            }
            return terms.get(Math.min(at + 1, terms.size() - 1)).on(row);
        });
    }

    private static Term coalesce(List<Term> terms) {
        return call("coalesce", terms, row -> {
            for (Term term : terms) {
                if (term.on(row) != null) {
                    return term.on(row);
                }
            }
            return null;
        });
    }

    private Term extreme(List<Term> terms) {
        Comparator<Object> ascending = ValueOrder::compare;
        boolean greatest = random.nextBoolean();
        return call(greatest ? "greatest" : "least", terms, row -> terms.stream()
                .map(term -> term.on(row))
                .filter(Objects::nonNull)
                .max(greatest ? ascending : ascending.reversed())
                .map(RandomExpressions::withOneZero)
                .orElse(null));
    }

    static Object withOneZero(Object value) {
        return value instanceof Double real ? (Object) (real + 0.0) : value;
    }

    Term condition(int depth) {
        DataType type = TYPES.get(random.nextInt(TYPES.size()));
        DataType otherType = type.isNumeric() ? TYPES.get(random.nextInt(4)) : type;
        int below = Math.max(0, depth - 1);
        return switch (random.nextInt(depth == 0 ? 6 : 11)) {
            case 0, 1, 2 -> comparison(of(type, below), of(otherType, below));
            case 3 -> in(of(type, below), otherType);
            case 4 -> test(random.nextBoolean() ? "isnull" : "notnull", of(type, below));
            case 5 -> distinctness(of(type, below), of(otherType, below));
            case 6, 7, 8 -> junction(random.nextBoolean(), terms(1 + someOrMany(), () -> condition(below)));
            case 9 -> test("!", condition(below));
            default ->
                test(List.of("istrue", "isfalse", "nottrue", "notfalse").get(random.nextInt(4)), condition(below));
        };
    }

    private Term comparison(Term left, Term right) {
        String symbol = List.of("==", "!=", "<", "<=", ">", ">=").get(random.nextInt(6));
        return strict(symbol, left, right, (first, second) -> {
            int order = compare(first, second);
            return flag(symbol.equals("!=") ? order != 0 : symbol.contains(order < 0 ? "<" : order > 0 ? ">" : "="));
        });
    }

    private static int compare(Object first, Object second) {
        boolean finite = first instanceof Number x && second instanceof Number y
                && Double.isFinite(x.doubleValue()) && Double.isFinite(y.doubleValue());
        return finite ? exact(first).compareTo(exact(second)) : ValueOrder.compare(first, second);
    }

    private static BigDecimal exact(Object number) {
        return number instanceof Long whole ? BigDecimal.valueOf(whole) : new BigDecimal((Double) number);
    }

    private static Long flag(boolean value) {
        return value ? 1L : 0L;
    }

    private Term in(Term operand, DataType type) {
        List<Object> values = new ArrayList<>();
        for (int left = 1 + random.nextInt(5); left > 0; left--) {
            values.add(random.nextInt(12) == 0 ? null : value(type, 15));
        }
        return new Term(Calls.call("in", operand.expression(), values), row -> {
            Object value = operand.on(row);
            boolean found = value != null && values.stream().anyMatch(other -> compare(value, other) == 0);
            return value == null || (!found && values.contains(null)) ? null : flag(found);
        });
    }

    private Term distinctness(Term left, Term right) {
        boolean distinct = random.nextBoolean();
        return call(distinct ? "isdistinctfrom" : "notdistinctfrom", List.of(left, right),
                row -> flag((compare(left.on(row), right.on(row)) != 0) == distinct));
    }

    private static Term test(String function, Term operand) {
        return call(function, List.of(operand), row -> {
            Object value = operand.on(row);
            return switch (function) {
                case "isnull" -> flag(value == null);
                case "notnull" -> flag(value != null);
                case "!" -> value == null ? null : flag(value.equals(0L));
                default -> flag(flag(function.endsWith("true")).equals(value) == function.startsWith("is"));
            };
        });
    }

    private static Term junction(boolean isAnd, List<Term> terms) {
        return call(isAnd ? "&&" : "||", terms, row -> {
            Long result = flag(isAnd);
            for (Term term : terms) {
                Object value = term.on(row);
                if (flag(!isAnd).equals(value)) {
                    return value;
                }
                result = value == null ? null : result;
            }
            return result;
        });
    }
}
