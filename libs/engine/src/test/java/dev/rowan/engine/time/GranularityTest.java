package dev.rowan.engine.time;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.engine.error.RowanException;
import java.util.List;
import java.util.Random;
import java.util.TreeSet;
import org.joda.time.DateTimeZone;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.json.JsonMapper;

class GranularityTest {
    @ParameterizedTest
    @CsvSource(textBlock = """
            P1W,     ,                 UTC,                 1970-01-01,          1969-12-29/1970-01-05
            P2W,     ,                 UTC,                 1970-01-02,          1970-01-01/1970-01-15
            P3M,     ,                 UTC,                 1955-11-05,          1955-10/1956-01
            P1M,     2024-01-31,       UTC,                 2024-03-15,          2024-02-29/2024-03-31
            P1D,     0001-01-01,       UTC,                 2024-03-15T05,       2024-03-15/2024-03-16
            P1Y,     0001-01-01,       UTC,                 2024-03-15,          2024/2025
            PT8H,    2000-01-01T01:30, UTC,                 2015-09-12T01:00,    2015-09-11T17:30/PT8H
            P1DT12H, ,                 UTC,                 1969-12-31,          1969-12-30T12/1970-01-01
            P1D,     ,                 America/Havana,      2024-03-10T12,       2024-03-10T05/2024-03-11T04
            P1D,     ,                 America/Havana,      2024-11-03T12,       2024-11-03T04/2024-11-04T05
            P1D,     ,                 Pacific/Apia,        2011-12-30T10,       2011-12-30T10/2011-12-31T10
            PT1H,    ,                 America/Los_Angeles, 2024-11-03T09:30,    2024-11-03T09/PT1H
            PT1H,    ,                 Asia/Kathmandu,      2024-01-01T00:20,    2024-01-01T00:15/PT1H
            PT6H,    ,                 Asia/Singapore,      2024-01-01T16:10,    2024-01-01T16/PT6H
            """)
    void findsTheBucketOfATime(String period, String origin, String zone, String time, String bucket) {
        Granularity granularity = Granularity.period(
                Periods.parse(period), origin == null ? null : Instants.parse(origin), Zones.parse(zone));

        assertThat(Intervals.format(granularity.bucket(Instants.parse(time))))
                .isEqualTo(Intervals.format(Intervals.parse(bucket)));
    }

    @Test
    void bucketsMeetEndToEndInEveryZone() {
        Random random = new Random(5);
        List<String> periods = List.of("PT1M", "PT15M", "PT1H", "PT6H", "P1D", "P3D", "P1W", "P1M", "P1Y", "P1M1DT1H");
        for (String name : new TreeSet<>(DateTimeZone.getAvailableIDs())) {
            DateTimeZone zone = Zones.parse(name);
            for (String period : periods) {
                Long origin = random.nextInt(3) == 0 ? random.nextLong(Instants.parse("0001"), 1L << 45) : null;
                Granularity granularity = Granularity.period(Periods.parse(period), origin, zone);
                long time = zone.nextTransition(random.nextLong(Instants.parse("1900"), Instants.parse("2030")));
                Interval bucket = granularity.bucket(time);

                assertThat(bucket.contains(time)).isTrue();
                assertThat(granularity.bucket(bucket.start())).isEqualTo(bucket);
                assertThat(granularity.bucket(bucket.end() - 1)).isEqualTo(bucket);
                assertThat(granularity.next(bucket.start() - 1)).isEqualTo(bucket.start());
            }
        }
    }

    @Test
    void theEndsOfEternityHaveBuckets() {
        for (Granularity granularity : List.of(Granularity.NONE, Granularity.DAY, Granularity.YEAR)) {
            assertThat(granularity.bucketStart(Interval.ETERNITY.start())).isLessThan(Interval.ETERNITY.start() + 1);
            assertThat(granularity.next(Interval.ETERNITY.end())).isGreaterThan(Interval.ETERNITY.end());
        }
        assertThat(Granularity.ALL.bucket(0)).isEqualTo(Interval.ETERNITY);
    }

    @Test
    void readsAndWritesDruidsJson() {
        JsonMapper json = new JsonMapper();
        for (String text : List.of(
                "\"all\"", "\"Fifteen_Minute\"", "{\"type\":\"none\"}",
                "{\"type\":\"duration\",\"duration\":\"7200001\",\"origin\":\"0001-01-01T00:00:00Z\"}",
                "{\"type\":\"period\",\"period\":\"P2D\",\"timeZone\":\"Asia/Tokyo\"}")) {
            Granularity granularity = json.readValue(text, Granularity.class);
            assertThat(json.readValue(json.writeValueAsString(granularity), Granularity.class)).isEqualTo(granularity);
        }
        assertThat(Granularity.duration(7_200_001, 5).bucket(0)).isEqualTo(new Interval(-7_199_996, 5));
    }

    @Test
    void refusesWhatCannotMakeBuckets() {
        for (String period : List.of("PT0S", "P-1D", "P1M-1D", "P2000000000Y", "daily")) {
            assertThatThrownBy(() -> Granularity.period(period)).isInstanceOf(RowanException.class);
        }
        assertThatThrownBy(() -> Granularity.named("fortnight")).hasMessageContaining("fortnight");
    }
}
