package dev.rowan.engine.aggregate.sketch;

import dev.rowan.engine.aggregate.Accumulator;
import dev.rowan.engine.aggregate.AggregateCall;
import dev.rowan.engine.aggregate.AggregateFunction;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Arguments;
import dev.rowan.engine.function.ExprCompiler;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.function.sketch.SketchFamily;
import dev.rowan.engine.function.sketch.SketchSettings;
import dev.rowan.engine.type.DataType;
import java.util.ArrayList;
import java.util.List;
import org.apache.datasketches.hll.TgtHllType;

/** The aggregates that build a sketch, from raw values or from stored sketches of the same family. */
public enum SketchAggregate implements AggregateFunction {
    HLL_SKETCH(SketchFamily.HLL, 2),
    HYPER_UNIQUE(SketchFamily.HYPER_UNIQUE, 0),
    HYPER_UNIQUE_BY_ROW(SketchFamily.HYPER_UNIQUE, 0),
    THETA_SKETCH(SketchFamily.THETA, 1),
    QUANTILES_SKETCH(SketchFamily.QUANTILES, 1),
    KLL_SKETCH(SketchFamily.KLL, 1);

    /** Gives a standard error of 0.8%. */
    private static final int HYPER_UNIQUE_LG_K = 14;

    private final SketchFamily family;

    /** How many settings may follow the one input. An aggregate without settings takes any number of inputs. */
    private final int settingCount;

    SketchAggregate(SketchFamily family, int settingCount) {
        this.family = family;
        this.settingCount = settingCount;
    }

    @Override
    public AggregateCall bind(String name, List<Expr> given) {
        Arguments arguments = new Arguments(name, given);
        arguments.expect(1, settingCount == 0 ? Arguments.ANY_NUMBER : settingCount + 1);
        List<Expr> bound = new ArrayList<>(given);
        for (int index = 0; index < (settingCount == 0 ? given.size() : 1); index++) {
            bound.set(index, input(arguments, given.get(index)));
        }
        AggregateCall call = new AggregateCall(name, bound, false, Expr.Literal.TRUE, family.type());
        // Reading the settings checks them.
        newAccumulator(call);
        return call;
    }

    private Expr input(Arguments arguments, Expr value) {
        DataType element = value.type().elementOrSelf();
        if (element.kind() == DataType.Kind.SKETCH) {
            if (this == HYPER_UNIQUE_BY_ROW || !family.reads(SketchFamily.of(element))) {
                throw arguments.error("cannot read a " + element);
            }
            return value;
        }
        if (family == SketchFamily.QUANTILES || family == SketchFamily.KLL) {
            return Functions.cast(
                    value, value.type().hasElements() ? DataType.arrayOf(DataType.DOUBLE) : DataType.DOUBLE);
        }
        return ExprCompiler.isScalar(element) ? value : Functions.call("to_json_string", value);
    }

    @Override
    public List<DataType> stateTypes(AggregateCall call) {
        return List.of(family.type());
    }

    @Override
    public Accumulator newAccumulator(AggregateCall call) {
        Arguments arguments = new Arguments(call.function(), call.arguments());
        return switch (this) {
            case HLL_SKETCH -> {
                int lgK = SketchSettings.hllLgK(arguments, 1);
                TgtHllType type = SketchSettings.hllType(arguments, 2);
                yield new DistinctAccumulator(
                        1, () -> new ValueKeys(SketchKey.COUPON, false), () -> new HllState(lgK, type));
            }
            case HYPER_UNIQUE ->
                new DistinctAccumulator(
                        arguments.size(), () -> new ValueKeys(SketchKey.COUPON, true), SketchAggregate::newHyperUnique);
            case HYPER_UNIQUE_BY_ROW -> new RowDistinctAccumulator(arguments.size(), SketchAggregate::newHyperUnique);
            case THETA_SKETCH -> {
                int size = SketchSettings.thetaSize(arguments, 1);
                yield new DistinctAccumulator(
                        1,
                        () -> new ValueKeys(SketchKey.THETA, false),
                        () -> new ThetaState(size));
            }
            case QUANTILES_SKETCH -> {
                int k = SketchSettings.quantilesK(arguments, 1);
                yield new QuantileAccumulator(() -> new QuantileState.Classic(k));
            }
            case KLL_SKETCH -> {
                int k = SketchSettings.kllK(arguments, 1);
                yield new QuantileAccumulator(() -> new QuantileState.Kll(k));
            }
        };
    }

    static HllState newHyperUnique() {
        return new HllState(HYPER_UNIQUE_LG_K, TgtHllType.HLL_6);
    }
}
