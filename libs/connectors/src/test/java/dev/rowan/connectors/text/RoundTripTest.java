package dev.rowan.connectors.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.connectors.read.ColumnRequest;
import dev.rowan.connectors.source.InputFile;
import dev.rowan.contracts.spec.InputFormatSpec;
import dev.rowan.engine.type.DataType;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.json.JsonMapper;

/** Random records, written in each of the ways that people save them, must read back whole at any block size. */
class RoundTripTest {
    private static final List<String> PIECES =
            List.of("a", "bc", " ", ",", "\"", "\n", "\r\n", "\\", "}", "{", "}\n{", "é", "🌳", "\t", "0123456789");
    private static final List<String> NAMES = List.of("ts", "text", "a rather long name for a whole number", "real");
    private static final ColumnRequest[] COLUMNS = {
        ColumnRequest.of(NAMES.get(1), DataType.STRING),
        ColumnRequest.of(NAMES.get(2), DataType.LONG),
        ColumnRequest.of(NAMES.get(3), DataType.DOUBLE),
    };

    @Test
    void csvReadsBack() throws IOException {
        for (int seed = 0; seed < 60; seed++) {
            Random random = new Random(seed);
            List<List<Object>> rows = randomRows(random);
            String lineEnd = random.nextBoolean() ? "\n" : "\r\n";
            StringBuilder text = new StringBuilder("A title" + lineEnd.repeat(2) + String.join(" , ", NAMES) + ",rest");
            for (List<Object> row : rows) {
                text.append(lineEnd).append(random.nextInt(9) == 0 ? ",,," + lineEnd + lineEnd : "");
                row.forEach(value -> text.append(csvField(value, random)).append(','));
                text.append(random.nextBoolean() ? "5\" nail" : csvField(randomText(random), random));
            }
            check(new InputFormatSpec.Delimited(",", "|", true, List.of(), 1, false), text, rows, random);
        }
    }

    @Test
    void jsonReadsBack() throws IOException {
        for (int seed = 0; seed < 60; seed++) {
            Random random = new Random(seed);
            List<List<Object>> rows = randomRows(random);
            ObjectWriter writer = random.nextBoolean()
                    ? JsonMapper.shared().writer()
                    : JsonMapper.shared().writerWithDefaultPrettyPrinter();
            writer = random.nextBoolean() ? writer : writer.with(JsonWriteFeature.ESCAPE_NON_ASCII);
            List<Map<String, Object>> objects = rows.stream().map(row -> jsonObject(row, random)).toList();
            String between = List.of("\n", "\r\n\r\n", "", " ").get(random.nextInt(4));
            String text = random.nextInt(3) == 0
                    ? writer.writeValueAsString(objects)
                    : objects.stream().map(writer::writeValueAsString).collect(Collectors.joining(between));
            check(Reading.JSON, text, rows, random);
        }
    }

    private static void check(InputFormatSpec format, CharSequence text, List<List<Object>> rows, Random random)
            throws IOException {
        byte[] bytes = ((random.nextBoolean() ? "\uFEFF" : "") + text + "\n".repeat(random.nextInt(3))).getBytes(UTF_8);
        ByteArrayOutputStream zipped = new ByteArrayOutputStream();
        for (int half = 0; half < 2; half++) {
            try (OutputStream member = new GZIPOutputStream(zipped)) {
                member.write(Arrays.copyOfRange(bytes, half * bytes.length / 2, (half + 1) * bytes.length / 2));
            }
        }
        List<InputFile> files = List.of(InputFile.of("a.gz", zipped.toByteArray()), InputFile.of("b", bytes));

        Reading reading = Reading.of(format, files, 1 + random.nextInt(1 << random.nextInt(4, 18)), COLUMNS);

        assertThat(reading.problems()).isEmpty();
        assertThat(reading.rows()).isEqualTo(files.stream().flatMap(_ -> rows.stream()).toList());
    }

    private static List<List<Object>> randomRows(Random random) {
        return LongStream.range(0, random.nextInt(1 << random.nextInt(2, 10))).mapToObj(time -> Reading.row(
                time,
                random.nextInt(5) == 0 ? null : randomText(random),
                random.nextInt(5) == 0 ? null : random.nextLong() >> random.nextInt(64),
                random.nextInt(5) == 0 ? null : random.nextGaussian() * Math.pow(10, random.nextInt(-9, 9)))).toList();
    }

    private static String randomText(Random random) {
        return random.ints(random.nextInt(6), 0, PIECES.size()).mapToObj(PIECES::get).collect(Collectors.joining());
    }

    private static String csvField(Object value, Random random) {
        if (value == null) {
            return "";
        }
        String text = value.toString();
        boolean quoted = text.isEmpty() || text.matches("(?s).*[\",\r\n].*") || random.nextInt(4) == 0;
        return quoted ? " ".repeat(random.nextInt(2)) + '"' + text.replace("\"", "\"\"") + '"' : text;
    }

    private static Map<String, Object> jsonObject(List<Object> row, Random random) {
        List<Integer> order = new ArrayList<>(List.of(0, 1, 2, 3));
        Collections.rotate(order, random.nextInt(4) == 0 ? random.nextInt(4) : 0);
        Map<String, Object> object = new LinkedHashMap<>();
        for (int field : order) {
            if (row.get(field) != null || random.nextBoolean()) {
                object.put(NAMES.get(field), row.get(field));
            }
            if (random.nextInt(9) == 0) {
                object.put("a rather long name for " + randomText(random),
                        List.of(Map.of("ts", randomText(random)), Map.of()));
            }
        }
        return object;
    }
}
