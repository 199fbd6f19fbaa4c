package dev.rowan.connectors.stream;

import dev.rowan.connectors.read.Records;
import dev.rowan.contracts.supervisor.RejectedRecord;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/**
 * A batch of rows, and the Kafka records that they came from. {@code records} may be kept, but the rest is valid only
 * for as long as the consumer of this batch runs.
 *
 * @param origins for each row, the index of its record among the sources
 * @param positions which of its record's rows a row is
 * @param texts a row as it was written, or the start of that
 */
public record StreamRows(
        Records records,
        List<ConsumerRecord<ByteBuffer, ByteBuffer>> sources,
        IntUnaryOperator origins,
        IntUnaryOperator positions,
        IntFunction<String> texts) {

    public ConsumerRecord<ByteBuffer, ByteBuffer> source(int row) {
        return sources.get(origins.applyAsInt(row));
    }

    public RejectedRecord rejected(int row, String topicId, String reason) {
        ConsumerRecord<ByteBuffer, ByteBuffer> source = source(row);
        return new RejectedRecord(source.topic(), topicId, source.partition(), source.offset(),
                positions.applyAsInt(row), source.timestamp(), reason, texts.apply(row));
    }
}
