package dev.rowan.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.service.FreePorts;
import dev.rowan.standalone.RowanClient;
import dev.rowan.standalone.RowanProcess;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.serialization.StringSerializer;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** What becomes of a real broker's records, in a standalone that reads its own. JSON is written with single quotes. */
@Timeout(300)
class StreamDataTest {
    private static final String SUPERVISOR = "/druid/indexer/v1/supervisor";
    private static final String RAW =
            "'dimensionsSpec': {'useSchemaDiscovery': true}, 'granularitySpec': {'rollup': false}";

    private static RowanProcess process;
    private static RowanClient rowan;
    private static String broker;
    private static Admin admin;
    private static Producer<String, String> producer;

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        List<Integer> ports = FreePorts.find(2);
        broker = "127.0.0.1:" + ports.getLast();
        Map<String, String> variables =
                Map.of("ROWAN_KAFKA_PORT", ports.getLast().toString(), "ROWAN_WARM_UP", "false");
        process = RowanProcess.start(folder, ports.getFirst(), variables, "start").awaitReady();
        rowan = process.client();
        admin = Admin.create(Map.of("bootstrap.servers", broker));
        producer = new KafkaProducer<>(
                Map.of("bootstrap.servers", broker), new StringSerializer(), new StringSerializer());
    }

    @AfterAll
    static void stop() {
        producer.close();
        admin.close();
        process.close();
    }

    @Test
    void liveRowsAreSeenByEveryKindOfQueryAndWriter() throws Exception {
        supervise("live", RAW, create("live"), "");
        send("live", 1, 2, 4);
        awaitSum("live", 7);
        awaitThat(() -> rowan.hasTable("live"));
        rowan.sql("CREATE MATERIALIZED VIEW totals AS SELECT SUM(n) AS n FROM live");

        producer.send(record("live", "{'ts': 1, 'n': 8, 'colour': 'red'}")).get();
        awaitSum("live", 15);
        assertThat(sumOf("live WHERE colour = 'red'")).isEqualTo(8);
        assertThat(sumOf("totals")).isEqualTo(15);
        assertThat(rowan.post("/druid/v2", json("""
                {'queryType': 'topN', 'dataSource': 'live', 'intervals': ['1970/1971'], 'granularity': 'all',
                 'dimension': 'colour', 'metric': 'n', 'threshold': 1,
                 'aggregations': [{'type': 'longSum', 'name': 'n', 'fieldName': 'n'}]}
                """)).at("/0/result/0/colour").asString()).isEqualTo("red");

        rowan.sql("INSERT INTO copied SELECT __time, n, colour FROM live PARTITIONED BY DAY");
        assertThat(sumOf("copied")).isEqualTo(15);

        send("live", 16);
        awaitSum("live", 31);
        rowan.sql("DELETE FROM live WHERE n > 4");
        assertThat(List.of(sumOf("live"), sumOf("totals"))).containsOnly(7L);
    }

    @Test
    void onlyCommittedTransactionsAreRead() throws Exception {
        supervise("orders", RAW, create("orders"), "");
        try (Producer<String, String> transactions = transactional("orders")) {
            for (int n : List.of(1, 2, 4, 8)) {
                transactions.beginTransaction();
                transactions.send(record("orders", "{'ts': 1, 'n': " + n + "}")).get();
                if (n == 1 || n == 4) {
                    transactions.commitTransaction();
                } else {
                    transactions.abortTransaction();
                }
            }
        }

        awaitThat(() -> status("orders").path("latestOffsets").path("0").asLong() == 8
                && status("orders").path("aggregateLag").asLong() == 0);
        assertThat(sumOf("orders")).isEqualTo(5);
    }

    @Test
    void expiredOffsetsStopTheSupervisorWithTheGap() throws Exception {
        supervise("expiring", RAW, create("expiring"), "");
        send("expiring", 1, 2);
        awaitSum("expiring", 3);
        try (Producer<String, String> unfinished = transactional("expiring")) {
            // The open transaction holds the consumer back, as an outage would.
            unfinished.beginTransaction();
            unfinished.send(record("expiring", "{'ts': 1, 'n': 4}")).get();
            send("expiring", 8, 16, 32);

            admin.deleteRecords(Map.of(new TopicPartition("expiring", 0), RecordsToDelete.beforeOffset(5))).all().get();

            awaitThat(() -> status("expiring").toString().contains("Offsets 2 to 4 of partition 0"));
        }
        assertThat(status("expiring").path("healthy").asBoolean()).isFalse();
        assertThat(sumOf("expiring")).isEqualTo(3);
    }

    @Test
    void aRecreatedTopicIsReportedAlsoWhereItIsSkipped() throws Exception {
        supervise("reborn", RAW, create("reborn"), "'resetOffsetAutomatically': true");
        send("reborn", 1, 2);
        awaitSum("reborn", 3);
        awaitThat(() -> rowan.hasTable("reborn"));
        rowan.sql("DELETE FROM reborn WHERE n = 0");

        admin.deleteTopics(List.of("reborn")).all().get();
        create("reborn");
        send("reborn", 4, 8, 16);

        awaitSum("reborn", 31);
        assertThat(status("reborn").toString()).contains("TOPIC_RECREATED");
    }

    @Test
    void topicsAndPartitionsThatAppearLaterAreReadFromTheirStart() throws Exception {
        create("shop-a");
        supervise("shops", RAW, "'topicPattern': 'shop-.*'", "");
        send("shop-a", 1);
        awaitSum("shops", 1);

        create("shop-b");
        send("shop-b", 2);
        awaitSum("shops", 3);
        admin.createPartitions(Map.of("shop-a", NewPartitions.increaseTo(2))).all().get();
        producer.send(new ProducerRecord<>("shop-a", 1, null, json("{'ts': 1, 'n': 4}"))).get();

        awaitSum("shops", 7);
    }

    @Test
    void anEventThatALoadStoredIsNotStreamedAgainNorTheOtherWayRound() throws Exception {
        String schema = RAW + ", 'deduplicateBy': ['n']";
        supervise("once", schema, create("once"), "");
        send("once", 1, 2, 1);
        awaitSum("once", 3);

        rowan.await(rowan.submit(json("""
                {'type': 'index', 'spec': {'dataSchema': {%s}, 'ioConfig': {'appendToExisting': true,
                 'inputSource': {'type': 'inline', 'data': 'ts,n\\n1,2\\n1,4'},
                 'inputFormat': {'type': 'csv', 'findColumnsFromHeader': true}}}}
                """.formatted(dataSchema("once", schema)))), () -> assertThat(sumOf("once")).isIn(3L, 7L));
        send("once", 4, 8);

        awaitSum("once", 15);
    }

    /** Returns the setting that reads it. */
    private static String create(String topic) throws Exception {
        admin.createTopics(List.of(new NewTopic(topic, 1, (short) 1))).all().get();
        return "'topic': '" + topic + "'";
    }

    private static void supervise(String table, String schema, String source, String tuning) {
        rowan.post(SUPERVISOR, json("""
                {'type': 'kafka', 'spec': {'dataSchema': {%s}, 'tuningConfig': {%s},
                 'ioConfig': {%s, 'inputFormat': {'type': 'json'}, 'useEarliestOffset': true}}}
                """.formatted(dataSchema(table, schema), tuning, source)));
    }

    private static String dataSchema(String table, String rest) {
        return "'dataSource': '" + table + "', 'timestampSpec': {'column': 'ts', 'format': 'millis'}, " + rest;
    }

    private static void send(String topic, int... numbers) throws Exception {
        for (int n : numbers) {
            producer.send(record(topic, "{'ts': 1, 'n': " + n + "}")).get();
        }
    }

    private static ProducerRecord<String, String> record(String topic, String event) {
        return new ProducerRecord<>(topic, 0, null, json(event));
    }

    private static String json(String text) {
        return text.replace('\'', '"');
    }

    private static JsonNode status(String supervisor) {
        return rowan.get(SUPERVISOR + "/" + supervisor + "/status").path("payload");
    }

    private static Producer<String, String> transactional(String id) {
        Producer<String, String> transactions = new KafkaProducer<>(
                Map.of("bootstrap.servers", broker, "transactional.id", id),
                new StringSerializer(),
                new StringSerializer());
        transactions.initTransactions();
        return transactions;
    }

    private static long sumOf(String from) {
        return rowan.sql("SELECT SUM(n) AS total FROM " + from).at("/0/total").asLong(0);
    }

    /** The numbers are powers of two, so one that is doubled or wrongly read cannot give the sum. */
    private static void awaitSum(String table, long sum) {
        awaitThat(() -> rowan.get("/druid/v2/datasources").valueStream().anyMatch(name -> name.asString().equals(table))
                && sumOf(table) >= sum);
        assertThat(sumOf(table)).isEqualTo(sum);
    }

    private static void awaitThat(BooleanSupplier condition) {
        while (!condition.getAsBoolean()) {
            LockSupport.parkNanos(Duration.ofMillis(50).toNanos());
        }
    }
}
