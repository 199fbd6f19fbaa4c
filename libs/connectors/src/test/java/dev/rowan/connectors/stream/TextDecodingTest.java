package dev.rowan.connectors.stream;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.contracts.spec.DimensionsSpec;
import dev.rowan.contracts.supervisor.RejectedRecord;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextDecodingTest {
    private static final String JSON = "{'type': 'json'}";
    private static final String CSV = "{'type': 'csv', 'columns': ['ts', 'a']}";

    @Test
    void aRecordMayHoldNoRowOrSeveral() {
        assertThat(new Decoding(JSON, "ts").texts(
                        "{'ts':1}", null, " ", "{'ts':2}\n{'ts':3}{'ts':4}", " [{'ts':5}, {'ts':6}]\n",
                        "{\n 'ts': 7\n}"))
                .containsExactly("0 @1 {}", "3 @2 {}", "3 @3 {}", "3 @4 {}", "4 @5 {}", "4 @6 {}", "5 @7 {}");
    }

    @Test
    void aBrokenObjectIsNotCompletedByTheNextRecord() {
        Decoding json = new Decoding(JSON, "ts");

        assertThat(json.texts("{'ts':1,'a':", "2}", "{'ts':3,'a':[", "]}", "{'ts':4,'a':'x", "{'ts':5}"))
                .containsExactly("0 rejected", "1 rejected", "2 rejected", "3 rejected", "4 rejected", "5 @5 {}");
        assertThat(json.rejected.getFirst().text()).isEqualTo("{\"ts\":1,\"a\":");
    }

    @Test
    void aBrokenLineCostsNoOtherLineAndItsInnerObjectsAreNoRows() {
        Decoding json = new Decoding(JSON, "ts");

        assertThat(json.texts("{'ts':1}\n{'ts' 2}\n{'ts':3}", "{\n 'ts' 4,\n 'a':\n  {'ts':5}\n}"))
                .containsExactly("0 @1 {}", "0 rejected", "0 @3 {}", "1 rejected");
        assertThat(json.rejected).extracting(RejectedRecord::position).containsExactly(1, 0);
    }

    @Test
    void anOpenQuoteEndsWithItsRecord() {
        assertThat(new Decoding(CSV, "ts").texts("1,'open", "2,closed'", "3,'two\nlines'\n4,x", "5,a,b"))
                .containsExactly("0 rejected", "1 @2 {a=closed\"}", "2 @3 {a=two\nlines}", "2 @4 {a=x}", "3 rejected");
    }

    @Test
    void aFieldThatCannotBeTakenCostsOnlyTheRecordsThatHaveIt() {
        String wide = IntStream.rangeClosed(0, DimensionsSpec.MAX_COLUMNS + 5).mapToObj(field -> ",'f" + field + "':1")
                .collect(Collectors.joining("", "{'ts':3", "}"));

        assertThat(new Decoding(JSON, "ts").texts("{'ts':1,'reserved':1}", "{'ts':2}", wide, "{'ts':4,'new':1}",
                        "{'ts':5,'reserved':1}"))
                .containsExactly("0 rejected", "1 @2 {}", "2 rejected", "3 @4 {new=1}", "4 rejected");
    }

    @ParameterizedTest
    @ValueSource(strings = {JSON, CSV})
    void aRecordReadsTheSameAmongDamagedNeighboursAsAlone(String format) {
        Random random = new Random(7);
        byte[] damage = "{}[]\",:\\\n \0x1é".getBytes(UTF_8);
        List<byte[]> values = new ArrayList<>();
        for (int offset = 0; offset < 3000; offset++) {
            byte[] value = Decoding.bytes((format.equals(JSON)
                    ? "{'ts':%d,'a':'x\\n%<d','b':{'c':[1,'é']}}"
                    : "%d,'x''%<d'").formatted(offset));
            for (int hits = random.nextInt(3); hits > 0; hits--) {
                value[random.nextInt(value.length)] = damage[random.nextInt(damage.length)];
            }
            values.add(random.nextInt(4) == 0 ? Arrays.copyOf(value, random.nextInt(value.length)) : value);
        }
        Decoding decoding = new Decoding(format, "ts");

        List<String> alone = IntStream.range(0, values.size())
                .mapToObj(offset -> decoding.rows(List.of(Decoding.record(offset, null, values.get(offset)))))
                .flatMap(List::stream)
                .toList();

        assertThat(alone).anyMatch(row -> row.endsWith("rejected")).anyMatch(row -> row.contains("@"));
        assertThat(decoding.values(values)).isEqualTo(alone);
    }

    @Test
    void rowsKeepTheirRecordsAcrossBlocksAndBatches() {
        String many = "{'ts':1}\n".repeat(300_000);

        List<String> rows = new Decoding(JSON, "ts").texts("{'ts':0}", many, "{'ts':2}");

        assertThat(rows).hasSize(300_002).startsWith("0 @0 {}", "1 @1 {}").endsWith("1 @1 {}", "2 @2 {}");
    }

    @Test
    void theKafkaFormatAddsKeysHeadersAndTimesThatTheValueCanHide() {
        Decoding kafka = new Decoding("{'type': 'kafka', 'valueFormat': " + JSON + ", 'keyFormat': " + JSON
                + ", 'headerFormat': {'type': 'string'}, 'headerColumnPrefix': 'h.'}", "kafka.timestamp");
        List<ConsumerRecord<ByteBuffer, ByteBuffer>> records = List.of(
                Decoding.record(0, Decoding.bytes("{'id':'k'}"), Decoding.bytes("{'a':1}{'a':2}")),
                Decoding.record(1, Decoding.bytes("{"), Decoding.bytes("{'a':3}")),
                Decoding.record(2, null, Decoding.bytes("{'h.zone':'own','kafka.timestamp':7}")));
        records.forEach(record -> record.headers().add("zone", Decoding.bytes("eu")));

        assertThat(kafka.rows(records)).containsExactly(
                "0 @1000 {a=1, h.zone=eu, kafka.key=k, kafka.topic=t}",
                "0 @1000 {a=2, h.zone=eu, kafka.key=k, kafka.topic=t}",
                "1 rejected",
                "2 @7 {h.zone=own, kafka.topic=t}");
        assertThat(kafka.rejected.getFirst().reason()).startsWith("the key cannot be read");
    }
}
