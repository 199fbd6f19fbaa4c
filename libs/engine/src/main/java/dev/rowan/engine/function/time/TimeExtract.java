package dev.rowan.engine.function.time;

import dev.rowan.engine.expr.Evaluator;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Arguments;
import dev.rowan.engine.function.ExprCompiler;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.function.Parameter;
import dev.rowan.engine.function.ScalarFunction;
import dev.rowan.engine.function.Signature;
import dev.rowan.engine.type.DataType;
import java.util.List;
import java.util.Locale;
import org.joda.time.DateTimeZone;

/** {@code timestamp_extract(time, unit[, zone])}. */
final class TimeExtract implements ScalarFunction {
    private static final Parameter<TimePart> PART = Parameter.TEXT.map(TimePart::parse);
    private static final Signature SIGNATURE = Signature.of(DataType.LONG, Parameter.WHOLE, PART, TimeFunctions.ZONE);
    private static final ScalarFunction ROW_BY_ROW = SIGNATURE.boxed(
            read -> ((TimePart) read[1]).of(new LocalClock((DateTimeZone) read[2], 1).local((Long) read[0])));

    @Override
    public Expr bind(Arguments arguments) {
        arguments.expect(2, 3);
        String unit = arguments.text(1).toUpperCase(Locale.ROOT);
        Expr time = arguments.type(0).equals(DataType.STRING)
                ? Functions.call("timestamp_parse", arguments.get(0))
                : arguments.as(0, DataType.LONG);
        Expr zone = TimeFunctions.ZONE.bind(arguments, 2);
        return unit.equals("EPOCH")
                ? Functions.call("/", time, Expr.of(1000L))
                : SIGNATURE.bind(new Arguments(arguments.function(), List.of(time, Expr.of(unit), zone)));
    }

    @Override
    public Evaluator compile(Expr.Call call, ExprCompiler compiler) {
        if (!(call.arguments().get(2) instanceof Expr.Literal zone)) {
            return ROW_BY_ROW.compile(call, compiler);
        }
        TimePart part = PART.read(call.arguments().get(1));
        LocalClock clock = new LocalClock(TimeFunctions.ZONE.read(zone), part.steadyMillis());
        Evaluator input = compiler.evaluator(call.arguments().getFirst());
        return new StepEvaluator(input, time -> clock.step(time, part.of(clock.local(time))));
    }
}
