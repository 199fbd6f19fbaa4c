package dev.rowan.connectors.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class NumeralsTest {
    @Test
    void agreesWithTheJdkOrLeavesTheTextToTheSlowPath() {
        Random random = new Random(1);
        for (int round = 0; round < 50_000; round++) {
            StringBuilder text = new StringBuilder(random.nextInt(4) == 0 ? "-" : "");
            for (int length = random.nextInt(22); length > 0; length--) {
                text.append(random.nextInt(12) == 0
                        ? "..e-/:é ".charAt(random.nextInt(8))
                        : (char) ('0' + random.nextInt(10)));
            }
            check(text.toString());
        }
        List.of("9223372036854775807", "9223372036854775808", "-9223372036854775807", "-0", ".", "-", "1.", ".5")
                .forEach(NumeralsTest::check);
    }

    private static void check(String text) {
        byte[] bytes = (text + "1".repeat(ByteSearch.PADDING)).getBytes(UTF_8);
        int end = bytes.length - ByteSearch.PADDING;
        boolean isLong = text.matches("-?\\d{1,19}") && new BigInteger(text).bitLength() < Long.SIZE;
        boolean isDouble =
                text.matches("-?(\\d+\\.?\\d*|\\.\\d+)(e-?\\d+)?") && Double.isFinite(Double.parseDouble(text));

        assertEquals(isLong ? Long.parseLong(text) : Numerals.NOT_A_LONG, Numerals.parseLong(bytes, 0, end), text);
        assertEquals(isDouble ? Double.parseDouble(text) : Double.NaN, Numerals.parseDouble(bytes, 0, end), text);
    }
}
