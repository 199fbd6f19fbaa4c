package dev.rowan.segments.scan;

import dev.rowan.engine.aggregate.AggregateCall;
import dev.rowan.engine.aggregate.Aggregates;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.SortKey;
import dev.rowan.engine.plan.WindowCall;
import dev.rowan.engine.type.DataType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Seeded plans of every kind of step, whose rows do not depend on the order in which they are computed. */
final class RandomPlans {
    private static final int MAX_JOINS = 2;

    private final Random random;
    private final List<String> tables;
    private int joins;

    RandomPlans(Random random, List<String> tables) {
        this.random = random;
        this.tables = tables;
    }

    Plan plan(int depth) {
        if (depth == 0) {
            return random.nextInt(8) == 0 ? values() : StoredTables.scan(pick(tables));
        }
        Plan input = plan(depth - 1);
        return switch (random.nextInt(11)) {
            case 0, 1 -> new Plan.Filter(input, condition(input.columns(), 2));
            case 2 -> new Plan.Project(input, some(1, 5, () -> anyValue(input.columns())));
            case 3, 4 -> new Plan.Aggregate(
                    input, some(0, 3, () -> anyValue(input.columns())), some(1, 4, () -> call(input.columns())));
            case 5 -> joins++ < MAX_JOINS ? join(sometimesWider(input), plan(random.nextInt(depth))) : input;
            case 6 -> new Plan.UnionAll(List.of(triple(input), triple(plan(random.nextInt(depth)))));
            case 7 -> firstRows(random.nextBoolean() ? triple(input) : withoutLists(input));
            case 8 -> {
                Expr shared = value(DataType.LONG, input.columns(), 1);
                yield new Plan.Expand(input, some(2, 3, () -> List.of(shared, text(input.columns()))));
            }
            case 9 -> window(triple(input));
            default -> columnsOf(DataType.MULTI_STRING, input.columns()).stream()
                    .<Plan>map(list -> new Plan.Unnest(input, list, random.nextBoolean()))
                    .findFirst()
                    .orElse(input);
        };
    }

    private Plan values() {
        List<DataType> types = List.of(DataType.LONG, DataType.STRING);
        return new Plan.Values(
                types, some(0, 6, () -> types.stream().map(type -> StoredTables.value(type, random)).toList()));
    }

    private Plan triple(Plan input) {
        List<Expr> columns = input.columns();
        return new Plan.Project(
                input, List.of(value(DataType.LONG, columns, 1), text(columns), value(DataType.LONG, columns, 0)));
    }

    private static Plan withoutLists(Plan input) {
        List<Expr> scalars = new ArrayList<>(input.columns());
        scalars.removeIf(column -> column.type().hasElements());
        return new Plan.Project(input, scalars);
    }

    private Plan firstRows(Plan input) {
        List<SortKey> keys = new ArrayList<>();
        input.types().forEach(_ -> keys.add(new SortKey(keys.size(), random.nextBoolean(), random.nextBoolean())));
        Collections.shuffle(keys, random);
        Plan sorted = new Plan.Sort(input, keys, random.nextBoolean() ? Plan.NO_LIMIT : random.nextInt(30));
        return new Plan.Limit(random.nextBoolean() ? sorted : triple(sorted), random.nextInt(3), random.nextInt(20));
    }

    private Plan window(Plan triple) {
        WindowCall.Frame all = WindowCall.Frame.WHOLE_PARTITION;
        return new Plan.Window(triple, List.of(random.nextInt(2)), List.of(SortKey.of(2, true)), List.of(
                new WindowCall.Positional(WindowCall.Kind.RANK, List.of(), false, all, DataType.LONG),
                new WindowCall.Aggregated(Aggregates.call("max", triple.columns().getFirst()), all)));
    }

    private Plan join(Plan left, Plan right) {
        List<DataType> types = new ArrayList<>(left.types());
        types.addAll(right.types());
        List<Expr> columns = Expr.columnsOf(types);
        int width = left.types().size();
        Expr equal = Functions.call(
                pick(List.of("==", "notdistinctfrom")),
                text(columns.subList(width, columns.size())),
                text(columns.subList(0, width)));
        Expr condition = Functions.and(List.of(equal, random.nextBoolean() ? condition(columns, 1) : equal));
        if (random.nextInt(4) == 0) {
            return new Plan.Filter(product(left, right), condition);
        }
        List<Plan.JoinKey> keys = some(0, 2, () -> new Plan.JoinKey(
                value(DataType.LONG, left.columns(), 0), value(DataType.LONG, right.columns(), 0), false));
        return new Plan.Join(pick(List.of(Plan.JoinKind.values())), left, right, keys, condition);
    }

    private Plan sometimesWider(Plan input) {
        return random.nextInt(3) == 0 ? product(input, values()) : input;
    }

    private static Plan product(Plan left, Plan right) {
        return new Plan.Join(Plan.JoinKind.INNER, left, right, List.of(), Expr.Literal.TRUE);
    }

    private AggregateCall call(List<Expr> columns) {
        AggregateCall call = switch (random.nextInt(4)) {
            case 0 -> Aggregates.call("count");
            case 1 -> Aggregates.call("count", text(columns));
            default -> Aggregates.call(pick(List.of("sum", "avg", "min", "max")), value(DataType.LONG, columns, 1));
        };
        call = !call.arguments().isEmpty() && random.nextInt(3) == 0 ? call.asDistinct() : call;
        return random.nextInt(4) == 0 ? call.withFilter(condition(columns, 0)) : call;
    }

    private Expr anyValue(List<Expr> columns) {
        return !columns.isEmpty() && random.nextBoolean() ? pick(columns) : value(DataType.LONG, columns, 2);
    }

    private Expr text(List<Expr> columns) {
        return value(DataType.STRING, columns, 0);
    }

    private Expr value(DataType type, List<Expr> columns, int depth) {
        if (depth > 0 && random.nextBoolean()) {
            Expr operand = value(type, columns, depth - 1);
            return Functions.cast(switch (random.nextInt(3)) {
                case 0 -> Functions.call("+", operand, value(type, columns, depth - 1));
                case 1 -> Functions.call("coalesce", operand, Expr.of(2L));
                default -> Functions.call("case_searched", condition(columns, 0), operand, Expr.nullOf(type));
            }, type);
        }
        List<Expr> fitting = columnsOf(type, columns);
        return fitting.isEmpty() || random.nextInt(12) == 0 ? literal(type) : pick(fitting);
    }

    private Expr literal(DataType type) {
        return new Expr.Literal(StoredTables.value(type, random), type);
    }

    private Expr condition(List<Expr> columns, int depth) {
        Expr number = value(DataType.LONG, columns, 0);
        List<Expr> lists = columnsOf(DataType.MULTI_STRING, columns);
        return switch (random.nextInt(depth > 0 ? 8 : 5)) {
            case 0 -> Functions.call(pick(List.of("isnull", "notnull")), number);
            case 1 -> Functions.call(pick(List.of("<=", ">", "!=")), number, value(DataType.LONG, columns, 0));
            case 2 -> Functions.call(pick(List.of("<", ">=")), number, Expr.of(random.nextLong(400)));
            case 3 -> Functions.call("!=", text(columns), literal(DataType.STRING));
            case 4 -> Functions.call("==", lists.isEmpty() ? text(columns) : pick(lists), Expr.of("v1"));
            case 5 -> Functions.call("!", condition(columns, depth - 1));
            default -> Functions.call(pick(List.of("&&", "||")), some(2, 4, () -> condition(columns, depth - 1)));
        };
    }

    private static List<Expr> columnsOf(DataType type, List<Expr> columns) {
        return columns.stream().filter(column -> column.type().equals(type)).toList();
    }

    private <T> List<T> some(int least, int bound, Supplier<T> items) {
        return Stream.generate(items).limit(random.nextInt(least, bound)).toList();
    }

    private <T> T pick(List<T> items) {
        return items.get(random.nextInt(items.size()));
    }
}
