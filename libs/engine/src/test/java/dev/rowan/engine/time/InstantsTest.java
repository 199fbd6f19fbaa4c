package dev.rowan.engine.time;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.StandardCharsets;
import java.util.Random;
import org.joda.time.format.ISODateTimeFormat;
import org.junit.jupiter.api.Test;

class InstantsTest {
    private static long parseBytes(String text) {
        byte[] bytes = ("<" + text + "0").getBytes(StandardCharsets.UTF_8);
        return IsoText.parse(bytes, 1, bytes.length - 1);
    }

    @Test
    void theFastPrinterAndParserAgreeWithJoda() {
        new Random(6).longs(20_000, Instants.parse("0000"), Instants.parse("10000")).forEach(time -> {
            String text = ISODateTimeFormat.dateTime().withZoneUTC().print(time);
            assertThat(Instants.format(time)).isEqualTo(text);
            assertThat(parseBytes(text)).isEqualTo(time);
        });
    }

    @Test
    void theFastParserAcceptsNothingThatJodaReadsDifferently() {
        Random random = new Random(7);
        int accepted = 0;
        for (int round = 0; round < 50_000; round++) {
            StringBuilder text = new StringBuilder("2100-02-28T23:59:59.1239+05:30");
            text.setCharAt(random.nextInt(text.length()), "0123456789:-+.TZx".charAt(random.nextInt(17)));
            int cut = random.nextInt(text.length());
            text.delete(cut, cut + random.nextInt(text.length() - cut + 1));
            long time = parseBytes(text.toString());
            if (time != IsoText.UNREADABLE) {
                accepted++;
                assertThat(Instants.tryParse(text.toString(), ISODateTimeFormat.dateTimeParser().withZoneUTC()))
                        .as("%s", text)
                        .isEqualTo(time);
            }
        }
        assertThat(accepted).isGreaterThan(1000);
    }

    @Test
    void intervalsTakeEveryFormThatClientsSend() {
        assertThat(Intervals.format(Intervals.parse("-5000/5000")))
                .isEqualTo("-5000-01-01T00:00:00.000Z/5000-01-01T00:00:00.000Z");
        assertThat(Intervals.parse("1970-01-01t01:00+01:00/p1d")).isEqualTo(new Interval(0, 86_400_000));
        assertThat(Intervals.parse("PT1S/1970")).isEqualTo(new Interval(-1000, 0));
        assertThat(Intervals.parse("-146136543-09-08T08:23:32.096Z/146140482-04-24T15:36:27.903Z"))
                .isEqualTo(Interval.ETERNITY);
        assertThatThrownBy(() -> Intervals.parse("2001/2000")).hasMessageContaining("ends before it starts");
        assertThatThrownBy(() -> Intervals.parse("2001")).hasMessageContaining("Invalid interval [2001]");
    }

    @Test
    void zonesAreNamesOrOffsets() {
        assertThat(Zones.parse("GMT+2")).isEqualTo(Zones.parse("+02:00"));
        assertThat(Instants.format(0, Zones.parse("PST"))).isEqualTo("1969-12-31T16:00:00.000-08:00");
        assertThatThrownBy(() -> Zones.parse("Europe/Atlantis")).hasMessage("Unknown time zone [Europe/Atlantis]");
    }
}
