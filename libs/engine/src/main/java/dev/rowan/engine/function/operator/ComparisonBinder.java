package dev.rowan.engine.function.operator;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Arguments;
import dev.rowan.engine.function.Binder;
import dev.rowan.engine.function.Conversions;
import dev.rowan.engine.function.ExprCompiler;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.function.time.TimeBuckets;
import dev.rowan.engine.time.Granularity;
import dev.rowan.engine.time.Instants;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.type.DataType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Puts a comparison in the form that scans prune by: a plain operand, then a literal of the operand's type. */
record ComparisonBinder(Relation relation) implements Binder {
    /** Below this, every whole number is a double. */
    private static final double EXACT_LIMIT = 0x1p53;

    @Override
    public Expr bind(Arguments arguments) {
        arguments.expect(2);
        Expr left = arguments.get(0);
        Expr right = arguments.get(1);
        if (Arguments.isNull(left) || Arguments.isNull(right)) {
            return Expr.nullOf(DataType.LONG);
        }
        if (left instanceof Expr.Literal && !(right instanceof Expr.Literal)) {
            return relation.mirrored().call(right, left);
        }
        if (left.type().kind() == DataType.Kind.SKETCH || right.type().kind() == DataType.Kind.SKETCH) {
            throw arguments.error("cannot compare " + left.type() + " with " + right.type());
        }
        if (left.type().isNumeric() && right instanceof Expr.Literal literal && ExprCompiler.isScalar(right.type())) {
            return withNumber(left, Conversions.toNumber(Cast.withBooleans(literal.value())));
        }
        if (left.type().equals(right.type()) || (left.type().isNumeric() && right.type().isNumeric())) {
            return bound(left, right);
        }
        if (left.type().isNumeric() && right.type().equals(DataType.STRING)) {
            return relation.call(left, arguments.as(1, DataType.DOUBLE));
        }
        if (right.type().isNumeric() && left.type().equals(DataType.STRING)) {
            return relation.call(arguments.as(0, DataType.DOUBLE), right);
        }
        DataType common = DataType.wider(left.type(), right.type());
        return bound(arguments.as(0, common), arguments.as(1, common));
    }

    private Expr bound(Expr left, Expr right) {
        return new Expr.Call(relation.symbol(), List.of(left, right), DataType.LONG);
    }

    private Expr withNumber(Expr operand, @Nullable Number number) {
        if (number == null) {
            return Expr.nullOf(DataType.LONG);
        }
        if (operand.type().equals(DataType.LONG)) {
            return number instanceof Long whole ? withWhole(operand, whole) : withFraction(operand, (Double) number);
        }
        if (operand.type().equals(DataType.FLOAT)) {
            return bound(operand, new Expr.Literal(number.floatValue() + 0.0, DataType.FLOAT));
        }
        double real = number.doubleValue();
        if (Math.abs(real) < EXACT_LIMIT
                && operand instanceof Expr.Call(String function, List<Expr> inputs, DataType _)
                && function.equals("cast")
                && inputs.getFirst().type().equals(DataType.LONG)) {
            return withNumber(inputs.getFirst(), number);
        }
        boolean rounded = number instanceof Long whole && Comparison.compare(whole, real) != 0;
        return bound(operand, rounded ? Expr.of(number.longValue()) : Expr.of(real + 0.0));
    }

    private Expr withFraction(Expr operand, double real) {
        if (!Conversions.fitsLong(real)) {
            return unlessNull(operand, relation.test(real < 0 ? 1 : -1) == 1);
        }
        long floor = (long) Math.floor(real);
        if (Math.floor(real) == real) {
            return withWhole(operand, floor);
        }
        return switch (relation) {
            case EQUAL, NOT_EQUAL -> unlessNull(operand, relation == Relation.NOT_EQUAL);
            case LESS, AT_MOST -> Relation.AT_MOST.call(operand, Expr.of(floor));
            case GREATER, AT_LEAST -> Relation.AT_LEAST.call(operand, Expr.of(floor + 1));
        };
    }

    private Expr withWhole(Expr operand, long whole) {
        Granularity granularity = TimeBuckets.floorOf(operand);
        if (granularity == null || !Instants.isValid(whole)) {
            return bound(operand, Expr.of(whole));
        }
        Expr time = ((Expr.Call) operand).arguments().getFirst();
        Interval bucket = granularity.bucket(whole);
        Expr firstAtLeast = Expr.of(bucket.start() == whole ? whole : bucket.end());
        Expr firstGreater = Expr.of(bucket.end());
        return switch (relation) {
            case LESS, AT_LEAST -> relation.call(time, firstAtLeast);
            case AT_MOST -> Relation.LESS.call(time, firstGreater);
            case GREATER -> Relation.AT_LEAST.call(time, firstGreater);
            case EQUAL -> Functions.call(
                    "&&", Relation.AT_LEAST.call(time, firstAtLeast), Relation.LESS.call(time, firstGreater));
            case NOT_EQUAL -> Functions.call(
                    "||", Relation.LESS.call(time, firstAtLeast), Relation.AT_LEAST.call(time, firstGreater));
        };
    }

    /** A comparison with the same outcome for every long. */
    private static Expr unlessNull(Expr operand, boolean outcome) {
        return (outcome ? Relation.AT_LEAST : Relation.LESS).call(operand, Expr.of(Long.MIN_VALUE));
    }
}
