package dev.rowan.engine.aggregate;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.type.DataType;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** The aggregates whose state is a few plain values. */
final class CoreAggregates {
    private CoreAggregates() {}

    private record Simple(
            int leastArguments,
            int mostArguments,
            UnaryOperator<List<Expr>> convert,
            Function<List<Expr>, DataType> resultType,
            Function<AggregateCall, List<DataType>> states,
            Function<AggregateCall, Accumulator> accumulators)
            implements AggregateFunction {
        @Override
        public AggregateCall bind(String name, List<Expr> arguments) {
            if (arguments.size() < leastArguments || arguments.size() > mostArguments) {
                throw RowanException.invalid("Aggregate [%s] cannot take %d arguments", name, arguments.size());
            }
            List<Expr> converted = convert.apply(arguments);
            return new AggregateCall(name, converted, false, Expr.Literal.TRUE, resultType.apply(converted));
        }

        @Override
        public List<DataType> stateTypes(AggregateCall call) {
            return states.apply(call);
        }

        @Override
        public Accumulator newAccumulator(AggregateCall call) {
            return accumulators.apply(call);
        }
    }

    static void register(Map<String, AggregateFunction> byName) {
        byName.put("count", new Simple(0, 1, UnaryOperator.identity(), _ -> DataType.LONG,
                CoreAggregates::resultAsState, _ -> new Count()));
        byName.put("sum", sum(false));
        byName.put("avg", sum(true));
        byName.put("min", extreme(NumberFold.Operation.MIN));
        byName.put("max", extreme(NumberFold.Operation.MAX));
        // Always choosing the least keeps the answer the same whatever the layout.
        byName.put("any", extreme(NumberFold.Operation.MIN));
        byName.put("first", byTime(false));
        byName.put("last", byTime(true));
        byName.put("bit_and", bitwise(NumberFold.Operation.AND));
        byName.put("bit_or", bitwise(NumberFold.Operation.OR));
        byName.put("bit_xor", bitwise(NumberFold.Operation.XOR));
        byName.put("var_pop", variance(false, false));
        byName.put("var_samp", variance(true, false));
        byName.put("stddev_pop", variance(false, true));
        byName.put("stddev_samp", variance(true, true));
        byName.put("single_value", new Simple(1, 1, UnaryOperator.identity(), CoreAggregates::firstType,
                CoreAggregates::resultAndLong, call -> new SingleValue(call.type())));
    }

    private static AggregateFunction sum(boolean average) {
        return new Simple(1, 1,
                arguments -> castTo(firstType(arguments).equals(DataType.LONG) ? DataType.LONG : DataType.DOUBLE)
                        .apply(arguments),
                arguments -> average ? DataType.DOUBLE : firstType(arguments),
                call -> isOfLongs(call) ? LongSum.STATE : DoubleSum.STATE,
                call -> isOfLongs(call) ? new LongSum(average) : new DoubleSum(average));
    }

    private static AggregateFunction extreme(NumberFold.Operation operation) {
        return new Simple(1, 1, UnaryOperator.identity(), CoreAggregates::firstType, CoreAggregates::resultAsState,
                call -> call.type().isNumeric()
                        ? new NumberFold(operation, call.type())
                        : new ValueExtreme(operation == NumberFold.Operation.MIN ? -1 : 1, call.type()));
    }

    private static AggregateFunction byTime(boolean latest) {
        return new Simple(2, 2, arguments -> List.of(arguments.get(0), Functions.cast(arguments.get(1), DataType.LONG)),
                CoreAggregates::firstType, CoreAggregates::resultAndLong,
                call -> new ValueByTime(latest, call.type()));
    }

    private static AggregateFunction bitwise(NumberFold.Operation operation) {
        return new Simple(1, 1, castTo(DataType.LONG), CoreAggregates::firstType, CoreAggregates::resultAsState,
                _ -> new NumberFold(operation, DataType.LONG));
    }

    private static AggregateFunction variance(boolean sample, boolean root) {
        return new Simple(1, 1, castTo(DataType.DOUBLE), CoreAggregates::firstType, _ -> Variance.STATE,
                _ -> new Variance(sample, root));
    }

    private static UnaryOperator<List<Expr>> castTo(DataType type) {
        return arguments -> List.of(Functions.cast(arguments.getFirst(), type));
    }

    private static DataType firstType(List<Expr> arguments) {
        return arguments.getFirst().type();
    }

    private static boolean isOfLongs(AggregateCall call) {
        return firstType(call.arguments()).equals(DataType.LONG);
    }

    private static List<DataType> resultAsState(AggregateCall call) {
        return List.of(call.type());
    }

    private static List<DataType> resultAndLong(AggregateCall call) {
        return List.of(call.type(), DataType.LONG);
    }
}
