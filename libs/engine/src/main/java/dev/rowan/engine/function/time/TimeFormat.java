package dev.rowan.engine.function.time;

import dev.rowan.engine.expr.Evaluator;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Arguments;
import dev.rowan.engine.function.ExprCompiler;
import dev.rowan.engine.function.Labels;
import dev.rowan.engine.function.Parameter;
import dev.rowan.engine.function.ScalarFunction;
import dev.rowan.engine.function.Signature;
import dev.rowan.engine.function.text.StringFunctions;
import dev.rowan.engine.time.Instants;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.StringPool;
import dev.rowan.engine.vector.Vector;
import java.util.List;
import org.joda.time.DateTimeZone;
import org.joda.time.format.DateTimeFormatter;
import org.joda.time.format.ISODateTimeFormat;

/** {@code timestamp_format(time[, pattern[, zone[, locale]]])}. A time is printed only when its text would change. */
final class TimeFormat implements ScalarFunction {
    private static final Signature SIGNATURE = Signature.of(
            DataType.STRING, Parameter.WHOLE, TimeFunctions.PATTERN, TimeFunctions.ZONE, StringFunctions.LOCALE);

    @Override
    public Expr bind(Arguments arguments) {
        for (int i = 1; i < arguments.size(); i++) {
            arguments.literal(i);
        }
        return SIGNATURE.bind(arguments);
    }

    @Override
    public Evaluator compile(Expr.Call call, ExprCompiler compiler) {
        List<Expr> arguments = call.arguments();
        DateTimeZone zone = TimeFunctions.ZONE.read(arguments.get(2));
        DateTimeFormatter format = TimeFunctions.PATTERN.read(arguments.get(1))
                .orElse(ISODateTimeFormat.dateTime())
                .withZone(zone)
                .withLocale(StringFunctions.LOCALE.read(arguments.get(3)));
        String pattern = Parameter.TEXT.read(arguments.get(1));
        LocalClock clock = new LocalClock(zone, pattern.isEmpty() ? 1 : steadyMillis(pattern));
        Evaluator input = compiler.evaluator(arguments.getFirst());
        return new Evaluator() {
            private StringPool labels = new StringPool();
            private StepEvaluator ids = newSteps();

            private StepEvaluator newSteps() {
                return new StepEvaluator(
                        input, time -> clock.step(time, labels.intern(format.print(Instants.checked(time)))));
            }

            @Override
            public Vector evaluate(Batch batch) {
                if (labels.dictionary().size() > Labels.MAX_REMEMBERED) {
                    labels = new StringPool();
                    ids = newSteps();
                }
                return Labels.of(ids.evaluate(batch), labels.dictionary(), batch.scratch());
            }
        };
    }

    /** The length of the smallest unit that the pattern shows. */
    private static long steadyMillis(String pattern) {
        long millis = TimePart.DAY.steadyMillis();
        boolean quoted = false;
        for (int at = 0; at < pattern.length(); at++) {
            quoted ^= pattern.charAt(at) == '\'';
            TimePart shown = switch (quoted ? ' ' : pattern.charAt(at)) {
                case 'S' -> TimePart.MILLISECOND;
                case 's' -> TimePart.SECOND;
                case 'm' -> TimePart.MINUTE;
                case 'a', 'h', 'H', 'k', 'K' -> TimePart.HOUR;
                default -> TimePart.DAY;
            };
            millis = Math.min(millis, shown.steadyMillis());
        }
        return millis;
    }
}
