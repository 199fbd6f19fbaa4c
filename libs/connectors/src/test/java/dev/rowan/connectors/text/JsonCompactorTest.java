package dev.rowan.connectors.text;

import static dev.rowan.connectors.text.Reading.row;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.connectors.read.ColumnRequest;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.JsonValues;
import dev.rowan.engine.type.StoredJsonObject;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class JsonCompactorTest {
    private static final List<String> SCALARS = List.of(
            "0", "-0", "0.0", "-0.0", "1.50", "100.000", "0.001", "0.00099", "9999999.5", "10000000.5", "1e3", "1E-2",
            "9223372036854775807", "9223372036854775808", "-123456789012345678", "0.1234567890123456789", "1e999",
            "true", "false", "null", "\"\"", "\"a, b} #!\"", "\"\\u0041\\/\\n\\\"\"", "\"é€😀\u007f\"",
            "\"\\ud83d\\ude00\"");
    private static final List<String> BROKEN = List.of(
            "01", "1.", ".5", "-", "+1", "1e", "tru", "nulls", "\"\t\"", "\"\\x\"", "NaN", "1 2", "[1,]", "[1}", "");
    private static final List<String> KEYS = List.of("a", "\\u0061", "b", "c", "d", "e", "f", "g", "h", "i j", "ü", "");

    private final Random random = new Random(5);

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private String space() {
        return random.nextInt(4) == 0 ? " \t" : "";
    }

    private String object(int depth) {
        List<String> keys = new ArrayList<>(KEYS);
        Collections.shuffle(keys, random);
        return keys.stream().limit(random.nextInt(depth == 0 ? KEYS.size() : 3))
                .map(key -> space() + '"' + key + '"' + space() + ':' + space() + value(depth + 1) + space())
                .collect(Collectors.joining(",", "{", space() + "}"));
    }

    private String value(int depth) {
        return switch (random.nextInt(depth < 4 ? 6 : 3)) {
            case 0 -> BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(12)).toPlainString();
            case 3 -> object(depth);
            case 4 -> Stream.generate(() -> space() + value(depth + 1)).limit(random.nextInt(3))
                    .collect(Collectors.joining(",", "[", "]"));
            default -> pick(SCALARS);
        };
    }

    private static Reading read(Stream<String> documents) {
        String text = documents.map(each -> "{\"ts\": 1, \"doc\": " + each + "}\n").collect(Collectors.joining());
        return Reading.of(Reading.JSON, text, ColumnRequest.of("doc", DataType.JSON));
    }

    @Test
    void aDocumentIsStoredAsIfItHadBeenParsedAndWritten() {
        List<String> documents = Stream.generate(() -> object(0)).limit(3000).toList();

        List<Object> values = read(documents.stream()).rows().stream().map(List::getLast).toList();

        assertThat(values).hasSameSizeAs(documents);
        for (int i = 0; i < values.size(); i++) {
            Object parsed = JsonValues.parse(documents.get(i));
            assertThat(JsonValues.write(values.get(i))).as(documents.get(i)).isEqualTo(JsonValues.write(parsed));
            assertThat(values.get(i)).isEqualTo(parsed);
        }
        assertThat(values).filteredOn(StoredJsonObject.class::isInstance).hasSizeGreaterThan(documents.size() / 2);
    }

    @Test
    void anInvalidDocumentIsRejected() {
        Reading reading = read(Stream.concat(
                BROKEN.stream().map(value -> "{\"a\": " + value + "}"),
                Stream.of("{\"a\" 1}", "{a: 1}", "{\"a\": 1,}", "{,}", "{\"a\": 1]", "{\"a\": 1}")));

        assertThat(reading.rows()).containsExactly(row(1L, Map.of("a", 1L)));
        assertThat(reading.problems()).hasSize(BROKEN.size() + 5);
    }
}
