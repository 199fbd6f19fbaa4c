package dev.rowan.system.deploy;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.rowan.engine.error.RowanException;
import dev.rowan.standalone.RowanClient;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.StringSerializer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Steady queries, batch loads, Kafka records and pushes. Each writer numbers its rows from 0, so any answer can be
 * checked: a writer's rows must be the numbers up to some point, each once, and never fewer than before.
 */
final class Workload implements AutoCloseable {
    private static final int STEP = 20;
    private static final int PARTITIONS = 2;
    private static final Duration PATIENCE = Duration.ofMinutes(5);
    private static final String SCHEMA = """
            "dataSchema": {"dataSource": "%s", "timestampSpec": {"column": "timestamp"},
              "dimensionsSpec": {"dimensions": ["writer", {"type": "long", "name": "n"}]}}""";

    private final RowanClient rowan;
    private final KafkaProducer<String, String> producer;
    private final Map<String, AtomicInteger> acknowledged =
            Map.of("loaded", new AtomicInteger(), "streamed", new AtomicInteger(), "pushed", new AtomicInteger());
    private final Queue<String> faults = new ConcurrentLinkedQueue<>();
    private final AtomicInteger answers = new AtomicInteger();
    private final List<Thread> threads = new ArrayList<>();
    private final Map<String, Long> seen = new HashMap<>();
    private volatile long slowestMillis;
    private volatile boolean stopped;
    /** It is odd while a query service is being killed. */
    private final AtomicInteger excuse = new AtomicInteger();

    Workload(RenderedCluster cluster) throws Exception {
        rowan = cluster.client();
        Map<String, Object> kafka = Map.of("bootstrap.servers", cluster.kafka());
        try (Admin admin = Admin.create(kafka)) {
            admin.createTopics(List.of(new NewTopic("events", PARTITIONS, (short) 1))).all().get();
        }
        producer = new KafkaProducer<>(kafka, new StringSerializer(), new StringSerializer());
        rowan.post("/druid/indexer/v1/supervisor", """
                {"type": "kafka", "spec": {%s, "tuningConfig": {"intermediateHandoffPeriod": "PT5S"},
                  "ioConfig": {"topic": "events", "useEarliestOffset": true, "inputFormat": {"type": "json"},
                    "consumerProperties": {"bootstrap.servers": "%s"}}}}"""
                .formatted(SCHEMA.formatted("streamed"), cluster.kafka()));
        rowan.post("/druid/indexer/v1/supervisor", """
                {"type": "push", "spec": {%s}}""".formatted(SCHEMA.formatted("pushed")));
        var _ = producer.send(new ProducerRecord<>("events", "no JSON"));
        write("loaded", this::load);
        write("streamed", this::produce);
        write("pushed", this::push);
        await().atMost(PATIENCE).until(() -> acknowledged.keySet().stream().allMatch(rowan::hasTable));
        repeat(Duration.ofMillis(100), () -> acknowledged.keySet().forEach(this::query));
    }

    private void write(String table, IntConsumer step) {
        repeat(Duration.ofSeconds(1), () -> {
            step.accept(acknowledged.get(table).get());
            acknowledged.get(table).addAndGet(STEP);
        });
    }

    private void repeat(Duration pause, Runnable step) {
        threads.add(Thread.ofPlatform().daemon().start(() -> {
            try {
                while (!stopped) {
                    step.run();
                    LockSupport.parkNanos(pause.toNanos());
                }
            } catch (RuntimeException e) {
                faults.add("A write failed: " + e);
            }
        }));
    }

    private static Stream<String> events(String writer, int first) {
        return IntStream.range(first, first + STEP).mapToObj(
                n -> "{\"timestamp\": \"%s\", \"writer\": \"%s\", \"n\": %d}".formatted(Instant.now(), writer, n));
    }

    private void load(int first) {
        String id = "load-" + first;
        String data = JsonMapper.shared().writeValueAsString(events("a", first).collect(Collectors.joining("\n")));
        insist(() -> rowan.submit("""
                {"type": "index", "id": "%s", "spec": {%s, "ioConfig": {"appendToExisting": true,
                  "inputSource": {"type": "inline", "data": %s}, "inputFormat": {"type": "json"}}}}"""
                .formatted(id, SCHEMA.formatted("loaded"), data)));
        insist(() -> rowan.await(id, () -> LockSupport.parkNanos(Duration.ofMillis(200).toNanos())));
    }

    private void produce(int first) {
        IntStream.range(0, PARTITIONS).forEach(partition -> events("p" + partition, first).forEach(event -> {
            // An event that was not sent shows in the final count.
            var _ = producer.send(new ProducerRecord<>("events", partition, null, event));
        }));
        producer.flush();
    }

    private void push(int first) {
        String body = events("a", first).collect(Collectors.joining(",", "[", "]"));
        insist(() -> rowan.with("Idempotency-Key", "push-" + first).post("/v1/post/pushed", body));
    }

    /** As a careful client does, it sends a call again whose outcome it does not know. */
    private static void insist(Runnable call) {
        while (true) {
            try {
                call.run();
                return;
            } catch (RowanException e) {
                if (e.getMessage().contains("already exists")) {
                    return;
                }
                if (e.category() != RowanException.Category.SERVICE_UNAVAILABLE) {
                    throw e;
                }
            } catch (UncheckedIOException _) {
                // The query service that it went through was killed.
            }
            LockSupport.parkNanos(Duration.ofMillis(200).toNanos());
        }
    }

    private void query(String table) {
        int excuseBefore = excuse.get();
        Instant start = Instant.now();
        int least = table.equals("loaded") ? acknowledged.get(table).get() : 0;
        try {
            long total = 0;
            for (JsonNode writer : totals(table)) {
                long rows = writer.path("rows").asLong();
                total += rows;
                // Pushes are spread over partitions, which are read at their own pace.
                boolean gapless = table.equals("pushed") || writer.path("last").asLong() == rows - 1;
                boolean whole = !table.equals("loaded") || rows % STEP == 0;
                if (rows != writer.path("numbers").asLong() || rows < least || !gapless || !whole) {
                    faults.add("A wrong answer from " + table + ": " + writer);
                }
            }
            Long before = seen.put(table, total);
            if (before != null && total < before) {
                faults.add("The rows of %s fell from %d to %d at %s".formatted(table, before, total, Instant.now()));
            }
            slowestMillis = Math.max(slowestMillis, Duration.between(start, Instant.now()).toMillis());
            answers.incrementAndGet();
        } catch (RuntimeException e) {
            boolean wasOpenOnKilledNode = excuseBefore % 2 == 1 || excuseBefore != excuse.get();
            if (!(e instanceof UncheckedIOException && wasOpenOnKilledNode)) {
                faults.add("A query of " + table + " failed at " + Instant.now() + ": " + e);
            }
        }
    }

    private JsonNode totals(String table) {
        return rowan.sql("SELECT COUNT(*) AS \"rows\", COUNT(DISTINCT n) AS numbers, MAX(n) AS \"last\" FROM "
                + table + " GROUP BY writer");
    }

    void excusingBrokenConnections(Runnable kill) {
        excuse.incrementAndGet();
        kill.run();
        awaitAnswers();
        excuse.incrementAndGet();
    }

    void awaitAnswers() {
        int before = answers.get();
        await().atMost(PATIENCE).until(() -> answers.get() > before + 10 || !faults.isEmpty());
        assertThat(faults).isEmpty();
    }

    /** Stops, and waits until every row that was acknowledged is there, and no other. */
    void verify() throws InterruptedException {
        stopped = true;
        for (Thread thread : threads) {
            thread.join();
        }
        assertThat(faults).isEmpty();
        acknowledged.forEach((table, count) -> await().atMost(PATIENCE).pollInterval(Duration.ofMillis(500))
                .untilAsserted(() -> assertThat(totals(table).values()).as(table)
                        .hasSize(table.equals("streamed") ? PARTITIONS : 1)
                        .allSatisfy(writer -> assertThat(writer).hasToString(
                                "{\"rows\":%d,\"numbers\":%<d,\"last\":%d}".formatted(count.get(), count.get() - 1)))));
        System.out.printf("%s answers were right, the slowest after %d ms. These rows of each writer arrived: %s%n",
                answers, slowestMillis, acknowledged);
    }

    @Override
    public void close() {
        stopped = true;
        producer.close(Duration.ZERO);
    }
}
