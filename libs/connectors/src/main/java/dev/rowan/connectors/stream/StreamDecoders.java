package dev.rowan.connectors.stream;

import dev.rowan.connectors.avro.AvroMessages;
import dev.rowan.connectors.fields.MessageReader;
import dev.rowan.connectors.read.ReadSchema;
import dev.rowan.connectors.read.Records;
import dev.rowan.connectors.text.TextMessages;
import dev.rowan.contracts.spec.AllowedHosts;
import dev.rowan.contracts.spec.InputFormatSpec;
import dev.rowan.contracts.spec.StreamFormat;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Predicate;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.jspecify.annotations.Nullable;

/** Chooses the decoder for a format. The libraries of one are loaded only once it is used. */
public final class StreamDecoders {
    private StreamDecoders() {}

    /** @param hosts where a schema registry may be */
    public static StreamDecoder of(StreamFormat format, ReadSchema schema, AllowedHosts hosts) {
        EnvelopeFields envelope =
                format.envelope() == null ? null : new EnvelopeFields(format.envelope(), schema, hosts);
        MessageReader values =
                reader(format.value(), schema, envelope == null ? _ -> false : envelope::supplies, hosts);
        return (sources, consumer) -> {
            EnvelopeFields.Opened opened = envelope == null ? null : envelope.open(sources);
            values.read(
                    sources.stream().<@Nullable ByteBuffer>map(ConsumerRecord::value).toList(),
                    opened == null ? MessageReader.Supplement.NONE : opened,
                    rows -> {
                        if (opened != null) {
                            opened.rejectBadKeys(rows);
                        }
                        consumer.accept(placed(rows, sources));
                    });
        };
    }

    static MessageReader reader(
            StreamFormat.Payload payload, ReadSchema schema, Predicate<String> supplied, AllowedHosts hosts) {
        return switch (payload) {
            case StreamFormat.Text(InputFormatSpec text) -> new TextMessages(text, schema, supplied);
            case StreamFormat.Avro avro -> new AvroMessages(avro, schema, hosts);
        };
    }

    private static StreamRows placed(MessageReader.Rows rows, List<ConsumerRecord<ByteBuffer, ByteBuffer>> sources) {
        Records read = rows.records();
        Records placed = new Records(read.order(), read.times(), read.columns(), read.problems(), row -> {
            ConsumerRecord<ByteBuffer, ByteBuffer> source = sources.get(rows.origins().applyAsInt(row));
            return "topic [" + source.topic() + "], partition " + source.partition() + ", offset " + source.offset();
        });
        return new StreamRows(placed, sources, rows.origins(), rows.positions(), rows.texts());
    }
}
