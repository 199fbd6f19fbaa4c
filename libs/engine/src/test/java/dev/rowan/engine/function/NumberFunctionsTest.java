package dev.rowan.engine.function;

import static dev.rowan.engine.function.Calls.assertCall;
import static dev.rowan.engine.function.Calls.assertRefused;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.type.DataType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class NumberFunctionsTest {
    @Test
    void longsNeverWrap() {
        assertRefused("Long overflow", "+", Long.MAX_VALUE, 1);
        assertRefused("Long overflow", "-", Long.MIN_VALUE, 1);
        assertRefused("Long overflow", "*", 3_037_000_500L, 3_037_000_500L);
        assertRefused("Long overflow", "/", Long.MIN_VALUE, -1);
        assertRefused("Long overflow", "^", 2, 63);
        assertRefused("Long overflow", "abs", Long.MIN_VALUE);
        assertRefused("Long overflow", "negate", Long.MIN_VALUE);
        assertRefused("Long overflow", "round", Long.MAX_VALUE, -1);
        assertRefused("out of range", "cast", 1e19, "LONG");
        assertCall("^", -1, Long.MAX_VALUE).isEqualTo(-1L);
    }

    @Test
    void onlyLongsCannotBeDividedByZero() {
        assertRefused("Division by zero", "/", 1, 0);
        assertRefused("Division by zero", "%", 1, 0);
        assertCall("/", 1.0, 0).isEqualTo(Double.POSITIVE_INFINITY);
        assertCall("safe_divide", 1, 0).isNull();
        assertCall("safe_divide", 7, 2).isEqualTo(3L);
        assertCall("div", 7.5, 2).isEqualTo(3L);
    }

    @Test
    void divisionByAConstantIsExactAtEveryMagnitude() {
        Random random = new Random(1);
        for (int round = 0; round < 2000; round++) {
            long divisor = Math.max(2, random.nextLong() >>> (1 + random.nextInt(63)));
            long multiple = (random.nextLong() >> (1 + random.nextInt(63))) / divisor * divisor;
            List<Long> dividends = List.of(multiple - 1, multiple, multiple + 1);
            Expr quotient = Calls.call("/", new Expr.Column(0, DataType.LONG), divisor);

            assertThat(Calls.evaluate(quotient, Calls.column(DataType.LONG, dividends)))
                    .isEqualTo(dividends.stream().map(dividend -> dividend / divisor).toList());
        }
    }

    @Test
    void roundingGoesByDecimalDigits() {
        assertCall("round", 1.005, 2).isEqualTo(1.01);
        assertCall("round", -2.5).isEqualTo(-3.0);
        assertCall("round", 1250, -2).isEqualTo(1300L);
        assertCall("round", Double.NaN).isEqualTo(0.0);
        assertCall("truncate", 0.29, 2).isEqualTo(0.29);
        Random random = new Random(2);
        for (int round = 0; round < 2000; round++) {
            BigDecimal value = BigDecimal.valueOf(random.nextLong() >> (15 + random.nextInt(45)), random.nextInt(8));
            int places = random.nextInt(-2, 7);
            assertCall("round", value.doubleValue(), places)
                    .isEqualTo(value.setScale(places, RoundingMode.HALF_UP).doubleValue());
            assertCall("truncate", value.doubleValue(), places)
                    .isEqualTo(value.setScale(places, RoundingMode.DOWN).doubleValue());
        }
    }

    @Test
    void castsFollowDruid() {
        assertCall("cast", "9007199254740993", "LONG").isEqualTo(9_007_199_254_740_993L);
        assertCall("cast", "-1.9", "LONG").isEqualTo(-1L);
        assertCall("cast", "true", "LONG").isEqualTo(1L);
        assertCall("cast", " 1", "LONG").isNull();
        assertCall("cast", "1e30", "LONG").isNull();
        assertCall("cast", Double.NaN, "LONG").isNull();
        assertCall("cast", 1e7, "STRING").isEqualTo("1.0E7");
        assertCall("cast", 0.1, "FLOAT").isEqualTo((double) 0.1f);
        assertCall("+", "3", 7).isEqualTo(10.0);
        assertCall("+", "3", "7").isEqualTo("37");
        assertCall("!", "TRUE").isEqualTo(0L);
    }

    @Test
    void inverseHyperbolicsUndoTheirFunctions() {
        assertCall("asinh", Math.sinh(-700)).isEqualTo(-700.0);
        assertCall("asinh", 1e-20).isEqualTo(1e-20);
        assertCall("acosh", 1).isEqualTo(0.0);
        assertCall("atanh", 1).isEqualTo(Double.POSITIVE_INFINITY);
    }

    @Test
    void sizesReadAsInDruid() {
        assertCall("human_readable_binary_byte_format", 1023).isEqualTo("1023 B");
        assertCall("human_readable_binary_byte_format", Long.MIN_VALUE).isEqualTo("-8.00 EiB");
        assertCall("human_readable_decimal_byte_format", 999_999).isEqualTo("1000.00 KB");
        assertCall("human_readable_decimal_format", 25_500, 0).isEqualTo("26 K");
        assertRefused("from 0 to 3", "human_readable_decimal_format", 1, 4);
    }

    @Test
    void addressesAreParsedAndMatched() {
        assertCall("ipv4_parse", "192.168.1.20").isEqualTo(3_232_235_796L);
        assertCall("ipv4_parse", "1.2.3.256").isNull();
        assertCall("ipv4_stringify", 4_294_967_295L).isEqualTo("255.255.255.255");
        assertCall("ipv4_match", "10.1.255.255", "10.1.2.3/16").isEqualTo(1L);
        assertCall("ipv4_match", "10.2.0.0", "10.1.0.0/16").isEqualTo(0L);
        assertCall("ipv4_match", "text", "0.0.0.0/0").isEqualTo(0L);
        assertCall("ipv6_match", "2001:db8::1", "2001:db8::/32").isEqualTo(1L);
        assertCall("ipv6_match", "2001:db9::1", "2001:db8::/32").isEqualTo(0L);
        assertRefused("Invalid subnet", "ipv4_match", "1.2.3.4", "1.2.3.4/33");
    }
}
