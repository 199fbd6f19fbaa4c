package dev.rowan.segments.sample;

import com.google.common.collect.Comparators;
import dev.rowan.connectors.read.RecordSource;
import dev.rowan.connectors.read.Records;
import dev.rowan.connectors.stream.StreamDecoder;
import dev.rowan.contracts.spec.KafkaSource;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.exec.Execution;
import dev.rowan.service.kafka.KafkaCluster;
import dev.rowan.service.kafka.Topic;
import dev.rowan.service.kafka.Topics;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.kafka.clients.consumer.Consumer;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;

/** Some of a stream's records, fetched once and outside any consumer group, to be decoded in several ways. */
record TopicSample(List<ConsumerRecord<ByteBuffer, ByteBuffer>> records) {
    private static final long MAX_BYTES = 16 << 20;
    private static final Duration POLL = Duration.ofMillis(200);
    private static final Duration MAX_CALL = Duration.ofSeconds(10);

    /** The oldest records if the stream is to be read from its start, and otherwise the newest. */
    static TopicSample fetch(
            KafkaCluster kafka, KafkaSource source, int count, Duration patience, Execution execution) {
        long deadline = System.nanoTime() + patience.toNanos();
        Map<TopicPartition, Long> ends = new HashMap<>();
        try (Topics topics = new Topics(kafka, source, Comparators.min(patience, MAX_CALL));
                Consumer<ByteBuffer, ByteBuffer> consumer = kafka.consumer(Map.of())) {
            Collection<Topic> found = topics.describe().values();
            if (found.isEmpty()) {
                throw RowanException.invalid("Kafka has no topic [%s]", source.name());
            }
            Map<TopicPartition, Long> starts = new HashMap<>();
            for (Topic topic : found) {
                for (int number = 0; number < topic.partitions(); number++) {
                    TopicPartition partition = new TopicPartition(topic.name(), number);
                    long first = topic.starts().get(number);
                    ends.put(partition, topic.ends().get(number));
                    starts.put(partition,
                            source.useEarliestOffset() ? first : Math.max(first, topic.ends().get(number) - count));
                }
            }
            consumer.assign(starts.keySet());
            starts.forEach(consumer::seek);
            List<ConsumerRecord<ByteBuffer, ByteBuffer>> records = new ArrayList<>();
            long bytes = 0;
            while (records.size() < count && bytes < MAX_BYTES && System.nanoTime() - deadline < 0
                    && ends.entrySet().stream().anyMatch(end ->
                            consumer.position(end.getKey(), MAX_CALL) < end.getValue())) {
                execution.checkpoint();
                for (ConsumerRecord<ByteBuffer, ByteBuffer> record : consumer.poll(POLL)) {
                    if (records.size() < count && bytes < MAX_BYTES) {
                        records.add(record);
                        bytes += record.serializedValueSize();
                    }
                }
            }
            return new TopicSample(records);
        } catch (KafkaException e) {
            throw kafka.explain(e);
        }
    }

    /** The values, one a line. */
    byte[] text() {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        for (ConsumerRecord<ByteBuffer, ByteBuffer> record : records) {
            if (record.value() != null) {
                byte[] value = new byte[record.value().remaining()];
                record.value().duplicate().get(value);
                text.writeBytes(value);
                text.write('\n');
            }
        }
        return text.toByteArray();
    }

    RecordSource readWith(StreamDecoder decoder) {
        return new RecordSource() {
            @Override
            public void read(Execution execution, Supplier<java.util.function.Consumer<Records>> consumers) {
                var consumer = consumers.get();
                decoder.decode(records, rows -> consumer.accept(rows.records()));
            }

            @Override
            public long bytesRead() {
                return totalBytes();
            }

            @Override
            public long totalBytes() {
                return records.stream().mapToLong(record -> Math.max(record.serializedValueSize(), 0)).sum();
            }
        };
    }
}
