package dev.rowan.engine.function.time;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Evaluator;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Arguments;
import dev.rowan.engine.function.ExprCompiler;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.function.Parameter;
import dev.rowan.engine.function.ScalarFunction;
import dev.rowan.engine.function.Signature;
import dev.rowan.engine.time.Instants;
import dev.rowan.engine.time.Periods;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Scratch;
import java.time.Duration;
import java.util.List;
import java.util.function.LongUnaryOperator;
import org.joda.time.DateTimeZone;
import org.joda.time.Period;

/** {@code timestamp_shift(time, period, steps, zone)}. */
final class TimeShift implements ScalarFunction {
    private static final Signature SIGNATURE = Signature.of(
            DataType.LONG, TimeFunctions.TIME, Parameter.TEXT.map(Periods::parse), Parameter.WHOLE, TimeFunctions.ZONE);
    /** So short a time holds at most one change of a day or of an offset, before or after the shift. */
    private static final long CELL_MILLIS = Duration.ofMinutes(15).toMillis();

    /** A shift by a fixed length is plain addition. */
    @Override
    public Expr bind(Arguments arguments) {
        Expr bound = SIGNATURE.bind(arguments);
        if (!(bound instanceof Expr.Call(String _, List<Expr> inputs, DataType _))
                || !(inputs.get(1) instanceof Expr.Literal(String text, DataType _))
                || !(inputs.get(3) instanceof Expr.Literal zone)) {
            return bound;
        }
        Period period = Periods.parse(text);
        boolean hasDays = period.getWeeks() != 0 || period.getDays() != 0;
        if (period.getYears() != 0 || period.getMonths() != 0
                || (hasDays && !TimeFunctions.ZONE.read(zone).isFixed())) {
            return bound;
        }
        Expr millis = Expr.of(period.toStandardDuration().getMillis());
        return Functions.call("+", inputs.getFirst(), Functions.call("*", inputs.get(2), millis));
    }

    @Override
    public Evaluator compile(Expr.Call call, ExprCompiler compiler) {
        List<Expr> inputs = call.arguments();
        if (inputs.get(1) instanceof Expr.Literal(String text, DataType _)
                && inputs.get(2) instanceof Expr.Literal(Long steps, DataType _)
                && inputs.get(3) instanceof Expr.Literal named) {
            Period period = Periods.parse(text);
            DateTimeZone zone = TimeFunctions.ZONE.read(named);
            LongUnaryOperator shift = time -> shift(Instants.checked(time), period, steps, zone);
            return compiler.apply(
                    (times, _, scratch) -> shiftAll((LongVector) times[0], shift, scratch), inputs.subList(0, 1));
        }
        return SIGNATURE.boxed(read -> shift((Long) read[0], (Period) read[1], (Long) read[2], (DateTimeZone) read[3]))
                .compile(call, compiler);
    }

    /** Times that rise within one cell all move as far as the first does, if the last does too. */
    private static LongVector shiftAll(LongVector times, LongUnaryOperator shift, Scratch scratch) {
        long[] values = times.values();
        long[] shifted = scratch.longs(times.size());
        for (int row = 0, checkedUpTo = 0; row < times.size(); ) {
            if (times.isNull(row)) {
                shifted[row++] = 0;
                continue;
            }
            long first = values[row];
            long distance = shift.applyAsLong(first) - first;
            int end = row + 1;
            while (row >= checkedUpTo && end < times.size() && !times.isNull(end)
                    && values[end] >= values[end - 1] && values[end] < first + CELL_MILLIS) {
                end++;
            }
            long last = values[end - 1];
            if (last != first && shift.applyAsLong(last) - last != distance) {
                checkedUpTo = end;
                end = row + 1;
            }
            for (; row < end; row++) {
                shifted[row] = values[row] + distance;
            }
        }
        return new LongVector(shifted, times.nulls(), times.size());
    }

    private static long shift(long time, Period period, long steps, DateTimeZone zone) {
        if (steps != (int) steps) {
            throw RowanException.invalid("A timestamp cannot be shifted by [%d] periods", steps);
        }
        return Periods.add(time, period, (int) steps, zone);
    }
}
