package dev.rowan.engine.function;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class AwkwardCallsTest {
    private static final List<Expr.Literal> VALUES = Stream.of(
                    Stream.of(0L, 1L, -1L, 3L, Long.MIN_VALUE, Long.MAX_VALUE, Long.MAX_VALUE / 2).map(Expr::of),
                    Stream.of(-2.5, Double.NaN, Double.POSITIVE_INFINITY, 1e300).map(Expr::of),
                    Stream.of("", "é😀", "7", "P1M", "UTC", "YEAR", "%", "\\", "(", "$", "$.a", "LONG", "::/0", "yyyy")
                            .map(Expr::of),
                    Stream.of(DataType.LONG, DataType.STRING, DataType.MULTI_STRING, DataType.JSON).map(Expr::nullOf),
                    Stream.of(
                            new Expr.Literal(0.5, DataType.FLOAT),
                            new Expr.Literal(List.of("a", "1"), DataType.MULTI_STRING),
                            new Expr.Literal(Arrays.asList(1L, null), DataType.arrayOf(DataType.LONG)),
                            new Expr.Literal(List.of(), DataType.arrayOf(DataType.STRING)),
                            new Expr.Literal(Map.of("a", "b"), DataType.JSON),
                            new Expr.Literal(true, DataType.JSON)))
            .flatMap(values -> values)
            .toList();

    @Test
    void everyFunctionAnswersOrRefusesButNeverBreaks() {
        Random random = new Random(9);
        Map<String, String> broken = new TreeMap<>();
        for (String function : new TreeSet<>(Library.load().names())) {
            for (int round = 0; round < 200; round++) {
                List<Expr.Literal> values =
                        random.ints(random.nextInt(5), 0, VALUES.size()).mapToObj(VALUES::get).toList();
                try {
                    run(function, values, random);
                } catch (RowanException refusal) {
                    assertThat(refusal.category()).isEqualTo(RowanException.Category.INVALID_INPUT);
                } catch (RuntimeException fault) {
                    broken.put(function, values + ": " + fault);
                }
            }
        }
        assertThat(broken).isEmpty();
    }

    /** Some arguments come from columns, and are then also replaced by their values, as an optimizer may do. */
    private static void run(String function, List<Expr.Literal> values, Random random) {
        List<Expr> arguments = new ArrayList<>();
        List<Vector> columns = new ArrayList<>();
        for (Expr.Literal value : values) {
            arguments.add(random.nextBoolean() ? value : new Expr.Column(columns.size(), value.type()));
            columns.add(Vector.of(value.type(), Arrays.asList(value.value(), null)));
        }
        Expr call = Functions.call(function, arguments);
        Batch batch = Batch.of(columns, 2, new Scratch());
        Calls.evaluate(call, batch);
        Calls.evaluate(call, batch.slice(0, 0, new Scratch()));
        Calls.select(Functions.selector(call), batch);
        Calls.evaluate(call.replaceColumns(column -> values.get(column.index())), batch);
    }
}
