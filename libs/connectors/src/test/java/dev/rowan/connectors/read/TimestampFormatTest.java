package dev.rowan.connectors.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.contracts.spec.DataSchema;
import java.time.Instant;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimestampFormatTest {
    private static long parse(String format, String text) {
        return new TimestampFormat(new DataSchema.Timestamp("ts", format, null)).parse(text, false);
    }

    @ParameterizedTest
    @CsvSource({
        "auto, 1704067200123, 2024-01-01T00:00:00.123Z",
        "auto, 2024-01-01 05:30:00 +05:30, 2024-01-01T00:00:00Z",
        "auto, 2024-01-01 00:00:00 UTC, 2024-01-01T00:00:00Z",
        "auto, 2024-07-01 00:00:00 America/New_York, 2024-07-01T04:00:00Z",
        "iso, 2024, 2024-01-01T00:00:00Z",
        "iso, 2024-W02-1, 2024-01-08T00:00:00Z",
        "posix, -1.5, 1969-12-31T23:59:58.500Z",
        "ruby, 1704067200.999, 2024-01-01T00:00:00.999Z",
        "millis, 1.7040672e12, 2024-01-01T00:00:00Z",
        "micro, -1, 1969-12-31T23:59:59.999Z",
        "nano, 1704067200123999999, 2024-01-01T00:00:00.123Z",
        "yyyyMMdd, 20240229, 2024-02-29T00:00:00Z",
    })
    void readsDruidsFormats(String format, String text, Instant expected) {
        assertThat(parse(format, text)).isEqualTo(expected.toEpochMilli());
    }

    @ParameterizedTest
    @CsvSource({
        "auto, 2024-02-30", "auto, 01-02-03", "auto, 2024-01-01 00:00 Mars", "auto, NaN", "iso, 20240131",
        "posix, 1e300", "posix, 9223372036854775807", "millis, 2024-01-01", "millis, 5d",
    })
    void refusesWhatItWouldHaveToGuess(String format, String text) {
        assertThat(parse(format, text)).isEqualTo(TimestampFormat.UNREADABLE);
    }
}
