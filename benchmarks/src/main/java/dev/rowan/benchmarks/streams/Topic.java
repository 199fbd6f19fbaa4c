package dev.rowan.benchmarks.streams;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.LongAdder;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** A topic that lasts for one measurement. */
final class Topic implements AutoCloseable {
    private static final int PARTITIONS = 4;

    final String name = "bench_" + Long.toString(System.currentTimeMillis(), Character.MAX_RADIX);
    final String brokers;
    final LongAdder sent = new LongAdder();
    private final Admin admin;
    private final Producer<byte[], byte[]> producer;

    Topic(String brokers) throws ExecutionException, InterruptedException {
        this.brokers = brokers;
        admin = Admin.create(Map.of("bootstrap.servers", brokers));
        // Kafka's default, which Rowan's own broker does not have.
        Map<String, String> unsynced = Map.of("flush.messages", Long.toString(Long.MAX_VALUE));
        NewTopic topic = new NewTopic(name, Optional.of(PARTITIONS), Optional.empty()).configs(unsynced);
        admin.createTopics(List.of(topic)).all().get();
        producer = new KafkaProducer<>(
                Map.of("bootstrap.servers", brokers, "batch.size", 512 << 10, "linger.ms", 5,
                        "max.request.size", 4 << 20, "send.buffer.bytes", -1),
                new ByteArraySerializer(),
                new ByteArraySerializer());
    }

    /** Ten milliseconds of event time apart, up to now. */
    void fill(long count, Events events) {
        long now = System.currentTimeMillis();
        for (long event = 0; event < count; event++) {
            send(events.next(now - 10 * (count - event)));
        }
        producer.flush();
    }

    void send(byte[] event) {
        var _ = producer.send(new ProducerRecord<>(name, event));
        sent.increment();
    }

    /** Sends at the rate, as far as it can, events that bear the time of their sending. */
    void sendSteadily(int perSecond, List<byte[]> pool, BooleanSupplier stopped) {
        long began = System.nanoTime();
        long first = sent.sum();
        while (!stopped.getAsBoolean()) {
            long done = sent.sum() - first;
            long due = Math.min((System.nanoTime() - began) / 1000 * perSecond / 1_000_000, done + perSecond / 100 + 1);
            byte[] now = Long.toString(System.currentTimeMillis()).getBytes(UTF_8);
            for (; done < due; done++) {
                byte[] event = pool.get((int) (done % pool.size()));
                Events.stamp(event, now);
                send(event);
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(1));
        }
        producer.flush();
    }

    @Override
    public void close() {
        producer.close();
        try (admin) {
            admin.deleteTopics(List.of(name)).all().toCompletionStage().toCompletableFuture().join();
        }
    }
}
