package dev.rowan.connectors.avro;

import static dev.rowan.connectors.text.Reading.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.connectors.format.Specs;
import dev.rowan.engine.error.RowanException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class AvroFileTest {
    private static final String AVRO = "{'type': 'avro_ocf'}";

    @TempDir
    Path folder;

    private static String schemaOf(String fields) {
        return "{'type': 'record', 'name': 'r', 'fields': [{'name': 'ts', 'type': 'long'}, " + fields + "]}";
    }

    private void write(String fields, String codec, List<List<Object>> rows) throws IOException {
        Schema schema = new Schema.Parser().parse(schemaOf(fields).replace('\'', '"'));
        try (DataFileWriter<GenericData.Record> writer = new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
            writer.setCodec(CodecFactory.fromString(codec)).create(schema, folder.resolve("in.avro").toFile());
            for (List<Object> row : rows) {
                GenericData.Record record = new GenericData.Record(schema);
                IntStream.range(0, row.size()).forEach(i -> record.put(i, row.get(i)));
                writer.append(record);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"null", "deflate", "snappy", "zstandard", "bzip2"})
    void readsLogicalAndNestedTypes(String codec) throws IOException {
        write("""
                {'name': 'a', 'type': {'type': 'int', 'logicalType': 'date'}},
                {'name': 'b', 'type': ['null', {'type': 'long', 'logicalType': 'timestamp-micros'}]},
                {'name': 'c', 'type': {'type': 'bytes', 'logicalType': 'decimal', 'precision': 5, 'scale': 2}},
                {'name': 'd', 'type': 'boolean'}, {'name': 'skipped', 'type': 'string'},
                {'name': 'e', 'type': {'type': 'map', 'values': {'type': 'array', 'items': 'int'}}}""",
                codec, List.of(row(1L, 1, -1L, ByteBuffer.wrap(new byte[] {-50}), true, "x", Map.of("k", List.of(7)))));

        assertThat(Specs.readAll(folder, AVRO, "a", "b", "c", "c STRING", "d", "d STRING", "e").rows())
                .containsExactly(row(1L, 86_400_000L, -1L, -0.5, "-0.50", 1L, "true", Map.of("k", List.of(7L))));
        assertThat(Specs.discover(folder, AVRO)).contains("a LONG", "c DOUBLE", "skipped STRING", "e COMPLEX<json>");
    }

    @Test
    void aUnionCanBeTakenApartByType() throws IOException {
        write("{'name': 'u', 'type': ['null', 'long', 'string']}", "null", List.of(row(1L, 5L), row(2L, "five")));
        String byType = """
                {'type': 'avro_ocf', 'extractUnionsByType': true,
                 'flattenSpec': {'fields': [{'type': 'path', 'name': 'n', 'expr': '$.u.long'}]}}""";

        assertThat(Specs.readAll(folder, AVRO, "u").rows()).containsExactly(row(1L, 5L), row(2L, "five"));
        assertThat(Specs.readAll(folder, byType, "n").rows()).containsExactly(row(1L, 5L), row(2L, null));
    }

    @Test
    void aReadersSchemaRenamesAndAddsFields() throws IOException {
        write("{'name': 'old', 'type': 'int'}, {'name': 'gone', 'type': 'int'}", "null",
                List.of(row(1L, 2, 3), row(4L, 5, 6)));
        String schema = schemaOf(
                "{'name': 'b', 'type': 'string', 'default': '-'}, {'name': 'a', 'type': 'long', 'aliases': ['old']}");

        assertThat(Specs.readAll(folder, "{'type': 'avro_ocf', 'schema': " + schema + "}", "a", "b").rows())
                .containsExactly(row(1L, 2L, "-"), row(4L, 5L, "-"));
    }

    @Test
    void theSplitsOfALargeFileReadEachRecordOnce() throws IOException {
        String filler = "x".repeat(10_000);
        write("{'name': 'a', 'type': 'string'}", "null",
                LongStream.range(0, 2000).mapToObj(i -> row(i, filler)).toList());

        assertThat(Specs.readAll(folder, AVRO).rows()).isEqualTo(LongStream.range(0, 2000).mapToObj(List::of).toList());
    }

    @Test
    void aMisspeltFieldIsRefused() throws IOException {
        write("{'name': 'price', 'type': 'int'}", "null", List.of(row(1L, 2)));

        assertThatThrownBy(() -> Specs.readAll(folder, AVRO, "prise")).hasMessageContaining("nearest is [price]");
    }

    @Test
    void aDamagedLengthIsRefusedBeforeItsArrayIsMade() throws IOException {
        write("{'name': 'a', 'type': 'int'}", "null", List.of(row(1L, 2)));
        byte[] countAndHugeLength = {2, -2, -1, -1, -1, 14};
        Files.write(folder.resolve("in.avro"), countAndHugeLength, StandardOpenOption.APPEND);
        assertThatThrownBy(() -> Specs.readAll(folder, AVRO, "a")).hasMessageMatching(".*block at byte .* damaged.*");

        Files.write(folder.resolve("in.avro"), new byte[] {'O', 'b', 'j', 1});
        Files.write(folder.resolve("in.avro"), countAndHugeLength, StandardOpenOption.APPEND);
        assertThatThrownBy(() -> Specs.readAll(folder, AVRO, "a")).hasMessageContaining("its header is damaged");
    }

    @Test
    void anEmptyBlockDoesNotEndTheFile() throws IOException {
        write("{'name': 'a', 'type': 'int'}", "null", List.of(row(1L, 2)));
        byte[] whole = Files.readAllBytes(folder.resolve("in.avro"));
        byte[] sync = Arrays.copyOfRange(whole, whole.length - 16, whole.length);
        byte[] empty = {0, 0};
        byte[] oneRecord = {2, 4, 6, 8};
        for (byte[] part : List.of(empty, sync, oneRecord, sync, empty, sync)) {
            Files.write(folder.resolve("in.avro"), part, StandardOpenOption.APPEND);
        }

        assertThat(Specs.readAll(folder, AVRO, "a").rows()).containsExactly(row(1L, 2L), row(3L, 4L));
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 16, 17, 19, 20, 30})
    void aFileThatWasCutShortIsRefused(int missing) throws IOException {
        write("{'name': 'a', 'type': 'string'}", "null", List.of(row(1L, "x")));
        byte[] whole = Files.readAllBytes(folder.resolve("in.avro"));
        Files.write(folder.resolve("in.avro"), Arrays.copyOf(whole, whole.length - missing));

        assertThatThrownBy(() -> Specs.readAll(folder, AVRO, "a"))
                .isInstanceOf(RowanException.class).hasMessageContaining("in.avro");
    }
}
