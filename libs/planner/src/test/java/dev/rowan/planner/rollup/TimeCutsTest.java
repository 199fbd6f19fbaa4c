package dev.rowan.planner.rollup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.time.Granularity;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.time.Intervals;
import dev.rowan.engine.time.Periods;
import dev.rowan.engine.time.Zones;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class TimeCutsTest {
    private static final List<Interval> ALWAYS = List.of(Interval.ETERNITY);

    private static TimeCuts cuts(Granularity grain, String... spans) {
        return new TimeCuts(grain, Stream.of(spans).map(Intervals::parse)
                .map(span -> new SegmentRef("", "", span, List.of(span), span.start(), span.end() - 1, 1, 1))
                .toList());
    }

    private static List<Interval> times(String interval) {
        return List.of(Intervals.parse(interval));
    }

    private static Granularity daysIn(String zone) {
        return Granularity.period(Periods.parse("P1D"), null, Zones.parse(zone));
    }

    @Test
    void aRangeShrinksToWholeBuckets() {
        assertThat(cuts(Granularity.DAY, "2024-03/P1M").inner(times("2024-03-03T14:20/2024-03-10T09:05")))
                .isEqualTo(times("2024-03-04/2024-03-10"));
    }

    @Test
    void aBucketCanBeCutBetweenTheSegmentsThatFillIt() {
        TimeCuts cuts = cuts(Granularity.ALL, "2024-03-01/P1D", "2024-03-02/P1D", "2024-03-03/P1D");

        assertThat(cuts.inner(times("2024-03-01T12/2030"))).isEqualTo(times("2024-03-02/2030"));
        assertThat(cuts.keepApart(Granularity.DAY, ALWAYS)).isTrue();
        assertThat(cuts.keepApart(Granularity.HOUR, ALWAYS)).isFalse();
    }

    @Test
    void hoursMakeTheDaysOfAZoneOnlyIfItsOffsetsAreWholeHours() {
        TimeCuts cuts = cuts(Granularity.HOUR, "2024/P1Y");

        assertThat(cuts.keepApart(daysIn("America/Los_Angeles"), ALWAYS)).isTrue();
        assertThat(cuts.keepApart(daysIn("Asia/Kathmandu"), ALWAYS)).isFalse();
        assertThat(cuts.keepApart(daysIn("Australia/Lord_Howe"), times("2024-01/P1M"))).isTrue();
        assertThat(cuts.keepApart(daysIn("Australia/Lord_Howe"), ALWAYS)).isFalse();
    }

    @Test
    void weeksDoNotMakeMonths() {
        assertThat(cuts(Granularity.WEEK, "2024/P1Y").keepApart(Granularity.MONTH, ALWAYS)).isFalse();
    }
}
