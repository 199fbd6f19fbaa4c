package dev.rowan.connectors.stream;

import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Turns Kafka records into input records. One thread uses it at a time. */
public interface StreamDecoder {
    /**
     * Hands over every row of these records, in order and in one or more batches. A record may give several rows or,
     * if it is empty, none. Whatever is wrong with one is a problem of its own rows alone.
     *
     * @throws RowanException if a schema registry does not answer. Then nothing was handed over
     */
    void decode(List<ConsumerRecord<ByteBuffer, ByteBuffer>> records, Consumer<StreamRows> consumer);
}
