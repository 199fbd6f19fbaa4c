package dev.rowan.fanout;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.table.ColumnRange;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import java.util.List;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SegmentTimesTest {
    @Test
    void aSegmentIsReadOnlyIfSomeScanCanMatchItsRange() {
        Field shop = new Field("shop", DataType.LONG);
        Interval day = new Interval(0, 10);
        List<SegmentRef> segments = LongStream.range(0, 3).mapToObj(i -> new SegmentRef("s" + i, "", day, List.of(day),
                0, 9, 1, 1, List.of(new ColumnRange(shop, 10 * i, 10 * i + 9, false)))).toList();
        List<Plan> scans = Stream.of(5L, 25L).<Plan>map(wanted -> new Plan.Scan(
                "t", List.of(shop), Functions.call("==", new Expr.Column(0, DataType.LONG), Expr.of(wanted)))).toList();

        assertThat(SegmentTimes.segmentsRead(new Plan.UnionAll(scans), new FakeCluster(segments)).get("t"))
                .containsExactly(segments.getFirst(), segments.getLast());
    }

    @Test
    void exactlyTheSegmentsThatOverlapAFiltersIntervalsAreRead() {
        Random random = new Random(1);
        Expr time = FakeCluster.SCAN.columns().getFirst();
        for (int round = 0; round < 300; round++) {
            List<SegmentRef> segments = random.longs(40, 0, 1000)
                    .sorted()
                    .mapToObj(start -> FakeCluster.segment(start, start + random.nextInt(1 << random.nextInt(9))))
                    .toList();
            List<Interval> wanted = random.longs(random.nextInt(1, 6), -50, 1200)
                    .mapToObj(start -> new Interval(start, start + random.nextInt(60)))
                    .toList();
            Expr filter = Functions.or(wanted.stream()
                    .map(interval -> Functions.and(List.of(
                            Functions.call(">=", time, Expr.of(interval.start())),
                            Functions.call("<", time, Expr.of(interval.end())))))
                    .toList());

            Plan scan = new Plan.Scan("t", List.of(Field.TIME), filter);

            assertThat(SegmentTimes.segmentsRead(scan, new FakeCluster(segments)).get("t"))
                    .isEqualTo(segments.stream()
                            .filter(segment -> wanted.stream().anyMatch(segment.chunk()::overlaps))
                            .toList());
        }
    }
}
