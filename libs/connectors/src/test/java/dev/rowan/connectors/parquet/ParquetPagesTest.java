package dev.rowan.connectors.parquet;

import static dev.rowan.connectors.text.Reading.row;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.connectors.format.Specs;
import dev.rowan.connectors.text.Reading;
import dev.rowan.engine.error.RowanException;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.apache.parquet.column.ParquetProperties.WriterVersion;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.NanoTime;
import org.apache.parquet.example.data.simple.SimpleGroup;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.example.ExampleParquetWriter;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.MessageTypeParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Files from Parquet's own writer, with pages and dictionaries so small that every boundary is crossed. */
class ParquetPagesTest {
    private static final String PARQUET = "{'type': 'parquet'}";
    private static final String[] COLUMNS = {"wide", "narrow", "real", "flag", "text", "tags"};
    private static final MessageType SCHEMA = MessageTypeParser.parseMessageType("""
            message m {
              required int64 ts; optional int64 wide; optional int32 narrow; optional double real;
              optional boolean flag; optional binary text (STRING); repeated binary tags (STRING);
            }""");

    @TempDir
    Path folder;

    private List<List<Object>> write(int count, WriterVersion version, boolean dictionaries, boolean checksums)
            throws IOException {
        Random random = new Random(count);
        List<List<Object>> rows = new ArrayList<>();
        try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(new LocalOutputFile(folder.resolve("in")))
                .withConf(new PlainParquetConfiguration()).withType(SCHEMA).withWriterVersion(version)
                .withDictionaryEncoding(dictionaries).withDictionaryPageSize(400).withByteStreamSplitEncoding(true)
                .withPageRowCountLimit(170).withRowGroupRowCountLimit(1500).withPageWriteChecksumEnabled(checksums)
                .build()) {
            for (long i = 0; i < count; i++) {
                Group group = new SimpleGroup(SCHEMA).append("ts", i);
                List<String> tags = random.ints(random.nextInt(4), 0, 9).mapToObj(tag -> "t" + tag).toList();
                tags.forEach(tag -> group.append("tags", tag));
                if (i / 400 % 2 == 1 && random.nextBoolean()) {
                    rows.add(row(i, null, null, null, null, null, tags));
                } else {
                    long wide = random.nextLong();
                    String text = "é" + (i % 1500 < 700 ? i % 5 : i);
                    group.append("wide", wide).append("narrow", (int) wide).append("real", wide / 7.0)
                            .append("flag", wide < 0).append("text", text);
                    rows.add(row(i, wide, (long) (int) wide, wide / 7.0, wide < 0 ? 1L : 0L, text, tags));
                }
                writer.write(group);
            }
        }
        return rows;
    }

    @ParameterizedTest
    @CsvSource({"PARQUET_1_0, true", "PARQUET_1_0, false", "PARQUET_2_0, true", "PARQUET_2_0, false"})
    void everyEncodingGivesBackTheRowsInOrder(WriterVersion version, boolean dictionaries) throws IOException {
        List<List<Object>> written = write(4000, version, dictionaries, true);

        assertThat(Specs.readAll(folder, PARQUET, COLUMNS).rows()).isEqualTo(written);
    }

    @Test
    void aYearThatOverflowedSparksInt96IsReadAsSparkMeantIt() throws IOException {
        Instant written = Instant.parse("+290000-12-30T23:00:00Z");
        long microsPerDay = 86_400_000_000L;
        long julianMicros = written.toEpochMilli() * 1000 + 2_440_588 * microsPerDay;
        MessageType schema = MessageTypeParser.parseMessageType("message m { required int64 ts; required int96 at; }");
        try (ParquetWriter<Group> writer = ExampleParquetWriter.builder(new LocalOutputFile(folder.resolve("in")))
                .withConf(new PlainParquetConfiguration()).withType(schema).build()) {
            writer.write(new SimpleGroup(schema).append("ts", 1L).append(
                    "at", new NanoTime((int) (julianMicros / microsPerDay), julianMicros % microsPerDay * 1000)));
        }

        assertThat(Specs.readAll(folder, PARQUET, "at").rows()).containsExactly(row(1L, written.toEpochMilli()));
    }

    @Test
    void aChecksumCatchesAChangedValueButOnlyInAColumnThatIsRead() throws IOException {
        write(20, WriterVersion.PARQUET_1_0, false, true);
        byte[] bytes = Files.readAllBytes(folder.resolve("in"));
        bytes[new String(bytes, StandardCharsets.ISO_8859_1).indexOf("Ã©2") + 2] = '7';
        Files.write(folder.resolve("in"), bytes);

        assertThatThrownBy(() -> Specs.readAll(folder, PARQUET, "text"))
                .hasMessageContainingAll("/in]", "column [text]", "checksum");
        assertThat(Specs.readAll(folder, PARQUET, "wide").rows()).hasSize(20);
    }

    @Test
    void aDamagedFileIsReadOrRefusedByName() throws IOException {
        write(30, WriterVersion.PARQUET_2_0, true, false);
        byte[] whole = Files.readAllBytes(folder.resolve("in"));
        Random random = new Random(1);
        int refused = 0;
        for (int round = 0; round < 300; round++) {
            byte[] damaged = round % 50 == 0 ? Arrays.copyOf(whole, whole.length - 1 - round) : whole.clone();
            damaged[random.nextInt(damaged.length)] = (byte) random.nextInt();
            Files.write(folder.resolve("in"), damaged);
            try {
                Reading reading = Specs.readAll(folder, PARQUET, COLUMNS);
                assertThat(reading.rows().size() + reading.problems().size()).isEqualTo(30);
            } catch (RowanException e) {
                assertThat(e).hasMessageContaining("/in]");
                refused++;
            }
        }
        assertThat(refused).isGreaterThan(6);
    }
}
