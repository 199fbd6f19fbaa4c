package dev.rowan.fanout.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.contracts.scan.Fragment;
import dev.rowan.contracts.scan.QueryOptions;
import dev.rowan.engine.aggregate.AggregateCall;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.SortKey;
import dev.rowan.engine.plan.WindowCall;
import dev.rowan.engine.table.ColumnRange;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import dev.rowan.engine.vector.BatchBuilder;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class FragmentCodecTest {
    private static final Expr TIME = new Expr.Column(0, DataType.LONG);
    private static final Plan SCAN = new Plan.Scan("événements", List.of(Field.TIME), Expr.Literal.TRUE);

    @Test
    void everyLiteralComesBackExactly() {
        Map<String, Object> json = new LinkedHashMap<>();
        json.put("z", Arrays.asList(1L, 1.0, true, null, "1"));
        json.put("a", Map.of());
        List<Expr> literals = List.of(
                Expr.of(Long.MIN_VALUE),
                Expr.of(Long.MAX_VALUE),
                Expr.of(-1L),
                Expr.of(-0.0),
                Expr.of(Double.NaN),
                Expr.of(Double.NEGATIVE_INFINITY),
                Expr.of(Double.MIN_VALUE),
                new Expr.Literal((double) 0.1f, DataType.FLOAT),
                Expr.of(""),
                Expr.of("nul \0, astral 😀, half \ud83d"),
                Expr.nullOf(DataType.MULTI_STRING),
                new Expr.Literal(Arrays.asList(List.of("a"), null), DataType.parse("ARRAY<ARRAY<STRING>>")),
                new Expr.Literal(json, DataType.JSON));

        Plan.Project decoded = (Plan.Project) roundTrip(new Plan.Project(SCAN, literals));

        assertThat(decoded.expressions()).isEqualTo(literals);
        assertThat(decoded.expressions().getLast()).as("the order of members").hasToString(literals.getLast() + "");
    }

    @Test
    void aSketchKeepsItsBytes() {
        Expr sketch = new Expr.Literal(new byte[] {0, -1, 7}, DataType.sketch("HLLSketch"));

        Plan.Project decoded = (Plan.Project) roundTrip(new Plan.Project(SCAN, List.of(sketch)));

        assertThat(decoded.expressions().getFirst()).usingRecursiveComparison().isEqualTo(sketch);
    }

    @Test
    void everyKindOfStepComesBackEqual() {
        Expr.Variable element = new Expr.Variable("x", DataType.LONG);
        Expr mapped = new Expr.Call(
                "map", List.of(new Expr.Lambda(List.of(element), element), TIME), DataType.arrayOf(DataType.LONG));
        AggregateCall sum = new AggregateCall("sum", List.of(TIME), true, TIME, DataType.LONG);
        List<SortKey> order = List.of(new SortKey(0, true, true));
        WindowCall.Frame frame = new WindowCall.Frame(false, -2.5, Double.POSITIVE_INFINITY);
        Plan plan = new Plan.UnionAll(List.of(
                new Plan.Limit(new Plan.Sort(new Plan.Filter(SCAN, TIME), order, Plan.NO_LIMIT), 3, 4),
                new Plan.Expand(new Plan.Unnest(SCAN, mapped, true), List.of(List.of(TIME))),
                new Plan.Join(
                        Plan.JoinKind.ANTI,
                        new Plan.Aggregate(SCAN, List.of(TIME), List.of(sum), Plan.Step.FINAL),
                        new Plan.Values(List.of(DataType.LONG), List.of(Collections.singletonList(null))),
                        List.of(new Plan.JoinKey(TIME, TIME, true)),
                        Expr.Literal.TRUE),
                new Plan.Window(SCAN, List.of(0), order, List.of(
                        new WindowCall.Aggregated(sum, frame),
                        new WindowCall.Positional(WindowCall.Kind.LAG, List.of(TIME), true, frame, DataType.LONG)))));

        assertThat(roundTrip(plan)).isEqualTo(plan);
    }

    @Test
    void segmentsInputsAndOptionsTravelWithThePlan() {
        List<DataType> types = List.of(DataType.STRING);
        BatchBuilder rows = new BatchBuilder(types);
        rows.addRow(List.of("NZ"));
        SegmentRef segment = new SegmentRef("s", "k", Interval.ETERNITY, List.of(new Interval(-5, 9)), -3, 4, 10, 99,
                List.of(new ColumnRange(new Field("n", DataType.LONG), 1L, 5L, true)));
        Fragment sent = new Fragment(
                new Plan.Input("small", types),
                Map.of("t", List.of(segment)),
                Map.of("small", List.of(rows.build())),
                new QueryOptions(250, true, false));

        Fragment received = FragmentCodec.decode(FragmentCodec.encode(sent));

        assertThat(received.segments()).isEqualTo(sent.segments());
        assertThat(received.options()).isEqualTo(sent.options());
        assertThat(received.inputs().get("small").getFirst().row(0)).containsExactly("NZ");
    }

    @Test
    void aMessageThatIsCutShortIsRefused() {
        byte[] whole = FragmentCodec.encode(new Fragment(SCAN, Map.of(), Map.of(), QueryOptions.UNCACHED));

        for (int length = 0; length < whole.length; length++) {
            byte[] part = Arrays.copyOf(whole, length);
            assertThatThrownBy(() -> FragmentCodec.decode(part))
                    .isInstanceOf(RowanException.class)
                    .hasMessageContaining("malformed");
        }
    }

    @Test
    void aMessageFromAnotherVersionIsRefused() {
        byte[] message = FragmentCodec.encode(new Fragment(SCAN, Map.of(), Map.of(), QueryOptions.UNCACHED));
        message[0] ^= 1;

        assertThatThrownBy(() -> FragmentCodec.decode(message)).hasMessageContaining("versions that do not match");
    }

    private static Plan roundTrip(Plan plan) {
        Fragment fragment = new Fragment(plan, Map.of(), Map.of(), QueryOptions.UNCACHED);
        return FragmentCodec.decode(FragmentCodec.encode(fragment)).plan();
    }
}
