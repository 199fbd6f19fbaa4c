package dev.rowan.engine.aggregate.collect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.rowan.engine.aggregate.Accumulator;
import dev.rowan.engine.aggregate.AggregateCall;
import dev.rowan.engine.aggregate.AggregateFunction;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.function.array.JoinedText;
import dev.rowan.engine.plan.SortKey;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.ArrayVector;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.StringVector;
import dev.rowan.engine.vector.StringVectorBuilder;
import dev.rowan.engine.vector.Vector;
import java.util.ArrayList;
import java.util.List;

/**
 * The aggregates that keep every value. Their fixed arguments are followed by any number of triples: a sort key,
 * whether it descends, and whether its nulls come first. Ties are ordered by value, so the result never depends on the
 * layout.
 */
public enum Collecting implements AggregateFunction {
    ARRAY_AGG(1),
    ARRAY_CONCAT_AGG(1),
    STRING_AGG(2);

    private static final int ARGUMENTS_PER_KEY = 3;

    private final int fixedArguments;

    Collecting(int fixedArguments) {
        this.fixedArguments = fixedArguments;
    }

    @Override
    public AggregateCall bind(String name, List<Expr> arguments) {
        if (arguments.size() < fixedArguments || (arguments.size() - fixedArguments) % ARGUMENTS_PER_KEY != 0) {
            throw RowanException.invalid("Aggregate [%s] cannot take %d arguments", name, arguments.size());
        }
        List<Expr> bound = new ArrayList<>(arguments);
        Expr value = arguments.getFirst();
        DataType listType = DataType.arrayOf(value.type().elementOrSelf());
        if (this == STRING_AGG) {
            if (!(arguments.get(1) instanceof Expr.Literal(String _, _))) {
                throw RowanException.invalid("The separator of [%s] must be a constant string", name);
            }
            value = Functions.cast(value, DataType.STRING);
        } else if (this == ARRAY_CONCAT_AGG || value.type().equals(DataType.MULTI_STRING)) {
            value = Functions.cast(value, listType);
        }
        bound.set(0, value);
        DataType type = switch (this) {
            case ARRAY_AGG -> DataType.arrayOf(value.type());
            case ARRAY_CONCAT_AGG, STRING_AGG -> value.type();
        };
        return new AggregateCall(name, bound, false, Expr.Literal.TRUE, type);
    }

    private List<Integer> keptArguments(AggregateCall call) {
        List<Integer> kept = new ArrayList<>(List.of(0));
        for (int key = fixedArguments; key < call.arguments().size(); key += ARGUMENTS_PER_KEY) {
            kept.add(key);
        }
        return kept;
    }

    @Override
    public List<DataType> stateTypes(AggregateCall call) {
        return keptArguments(call).stream().map(index -> DataType.arrayOf(call.arguments().get(index).type())).toList();
    }

    @Override
    public Accumulator newAccumulator(AggregateCall call) {
        List<Integer> kept = keptArguments(call);
        List<SortKey> order = new ArrayList<>();
        for (int column = 1; column < kept.size(); column++) {
            int key = kept.get(column);
            order.add(new SortKey(column, isSet(call, key + 1), isSet(call, key + 2)));
        }
        order.add(SortKey.of(0, false));
        return new CollectAccumulator(call, kept, order, this != ARRAY_AGG, switch (this) {
            case ARRAY_AGG -> (lists, _) -> lists;
            case ARRAY_CONCAT_AGG -> Collecting::flatten;
            case STRING_AGG -> {
                String separator = (String) requireNonNull(((Expr.Literal) call.arguments().get(1)).value());
                yield (lists, _) -> join(lists, separator.getBytes(UTF_8));
            }
        });
    }

    private static boolean isSet(AggregateCall call, int flag) {
        return call.arguments().get(flag).equals(Expr.Literal.TRUE);
    }

    private static Vector flatten(ArrayVector outer, Scratch scratch) {
        ArrayVector inner = (ArrayVector) outer.elements();
        int[] offsets = scratch.ints(outer.size() + 1);
        for (int row = 0; row <= outer.size(); row++) {
            offsets[row] = inner.offsets()[outer.offsets()[row]];
        }
        return new ArrayVector(offsets, inner.elements(), outer.nulls(), outer.size());
    }

    private static Vector join(ArrayVector lists, byte[] separator) {
        StringVector parts = (StringVector) lists.elements();
        StringVectorBuilder joined = new StringVectorBuilder(lists.size());
        for (int row = 0; row < lists.size(); row++) {
            if (lists.isNull(row)) {
                joined.add(null);
            } else {
                byte[] text = JoinedText.of(parts, lists.offsets()[row], lists.offsets()[row + 1], separator);
                joined.addUtf8(text, 0, text.length);
            }
        }
        return joined.build();
    }
}
