package dev.rowan.connectors.stream;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowan.connectors.read.ColumnRequest;
import dev.rowan.connectors.read.ReadSchema;
import dev.rowan.connectors.read.TimestampFormat;
import dev.rowan.contracts.spec.AllowedHosts;
import dev.rowan.contracts.spec.SupervisorSpec;
import dev.rowan.contracts.supervisor.RejectedRecord;
import dev.rowan.engine.error.RowanException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.record.TimestampType;
import tools.jackson.databind.json.JsonMapper;

/** A decoder that gives each row as text: its offset, and then its time and values or else its problem. */
final class Decoding {
    private final StreamDecoder decoder;
    final List<RejectedRecord> rejected = new ArrayList<>();

    /** @param format JSON with single quotes */
    Decoding(String format, String timeColumn) {
        SupervisorSpec spec = SupervisorSpec.parse(JsonMapper.shared().readTree(("{'type': 'kafka', 'dataSchema': "
                + "{'dataSource': 't', 'timestampSpec': {'column': '" + timeColumn + "'}}, "
                + "'ioConfig': {'topic': 't', 'inputFormat': " + format + "}}").replace('\'', '"')));
        ReadSchema schema = new ReadSchema(new TimestampFormat(spec.schema().timestamp()), List.of(), field -> {
            if (field.equals("reserved")) {
                throw RowanException.invalid("The name is reserved");
            }
            return field.equals(timeColumn) ? null : ColumnRequest.of(field, null);
        });
        decoder = StreamDecoders.of(spec.format(), schema, new AllowedHosts(List.of("127.0.0.1")));
    }

    /** A record whose Kafka timestamp is 1000 more than its offset. Its buffers are parts of larger ones. */
    static ConsumerRecord<ByteBuffer, ByteBuffer> record(long offset, byte[] key, byte[] value) {
        return new ConsumerRecord<>("t", 0, offset, 1000 + offset, TimestampType.CREATE_TIME, -1, -1, padded(key),
                padded(value), new RecordHeaders(), Optional.empty());
    }

    private static ByteBuffer padded(byte[] bytes) {
        return bytes == null ? null :
                ByteBuffer.allocate(bytes.length + 6).put(3, bytes).position(3).limit(3 + bytes.length);
    }

    /** Single quotes stand for double ones. */
    List<String> texts(String... values) {
        return values(Stream.of(values).map(value -> value == null ? null : bytes(value)).toList());
    }

    static byte[] bytes(String text) {
        return text.replace('\'', '"').getBytes(UTF_8);
    }

    List<String> values(List<byte[]> values) {
        return rows(IntStream.range(0, values.size())
                .mapToObj(offset -> record(offset, null, values.get(offset))).toList());
    }

    List<String> rows(List<ConsumerRecord<ByteBuffer, ByteBuffer>> records) {
        List<String> lines = new ArrayList<>();
        decoder.decode(records, rows -> {
            for (int row = 0; row < rows.records().size(); row++) {
                lines.add(rows.source(row).offset() + " " + describe(rows, row));
            }
        });
        return lines;
    }

    private String describe(StreamRows rows, int row) {
        String reason = rows.records().problems().reason(row);
        if (reason != null) {
            rejected.add(rows.rejected(row, "id", reason));
            return "rejected";
        }
        Map<String, Object> values = new TreeMap<>();
        rows.records().columns().forEach((request, column) -> {
            if (!column.values().isNull(row)) {
                values.put(request.field(), column.values().get(row));
            }
        });
        return "@" + rows.records().times().get(row) + " " + values;
    }
}
