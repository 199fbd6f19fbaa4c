package dev.rowan.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.contracts.node.Role;
import dev.rowan.contracts.spec.AllowedHosts;
import dev.rowan.contracts.spec.KafkaSource;
import dev.rowan.service.FreePorts;
import dev.rowan.service.Settings;
import dev.rowan.service.kafka.KafkaCluster;
import dev.rowan.service.kafka.KafkaClusters;
import dev.rowan.service.kafka.Topics;
import dev.rowan.standalone.RowanClient;
import dev.rowan.standalone.RowanProcess;
import dev.rowan.system.testing.Await;
import dev.rowan.system.testing.SecuredKafka;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import java.util.zip.GZIPOutputStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;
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
import tools.jackson.databind.json.JsonMapper;

/** Supervisors and push as their users call them, against a broker of the user's. JSON has single quotes. */
@Timeout(400)
class StreamApiTest {
    private static final String SUPERVISOR = "/druid/indexer/v1/supervisor";

    private static Path home;
    private static ServerSocketChannel forbidden;
    private static SecuredKafka kafka;
    private static Producer<String, String> producer;
    private static RowanProcess process;
    private static RowanClient rowan;

    @BeforeAll
    static void start(@TempDir Path folder) throws Exception {
        home = folder.resolve("home");
        forbidden = ServerSocketChannel.open().bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        forbidden.configureBlocking(false);
        kafka = new SecuredKafka(folder.resolve("kafka"), forbidden.socket().getLocalPort());
        process = RowanProcess.start(home, FreePorts.find(1).getFirst(), Map.of(
                Settings.PRACTICE, "false",
                "ROWAN_PUSH_BACKLOG_MB", "1",
                AllowedHosts.SETTING, String.join(",", kafka.open(), kafka.secured(), kafka.misleading())), "start");
        rowan = process.awaitReady().client();
        producer = new KafkaProducer<>(
                Map.of("bootstrap.servers", kafka.open()), new StringSerializer(), new StringSerializer());
    }

    @AfterAll
    static void stop() throws IOException {
        process.kill();
        producer.close();
        kafka.close();
        forbidden.close();
    }

    @Test
    void aSupervisorIsSuspendedResumedRewoundAndTerminated() throws Exception {
        send("life", "{'ts': 1, 'n': 1}", "not json", "{'ts': 2, 'n': 2}");
        assertThat(post(SUPERVISOR, spec("life", Map.of("bootstrap.servers", kafka.open()))))
                .hasToString("{\"id\":\"life\"}");
        awaitSum("life", 3);
        Await.until(() -> assertThat(rowan.get(SUPERVISOR + "/life/stats").findValues("totals"))
                .extracting(totals -> totals.at("/buildSegments/unparseable").asInt()).containsExactly(1));
        assertThat(rowan.get(SUPERVISOR + "/life/health").path("healthy").asBoolean()).isTrue();

        assertThat(post(SUPERVISOR + "/life/suspend", "").path("suspended").asBoolean()).isTrue();
        assertThatThrownBy(() -> post(SUPERVISOR + "/life/suspend", "")).hasMessage("[life] is already suspended");
        Await.until(() -> assertThat(status("life").at("/committedOffsets/0").asInt()).isEqualTo(3));
        assertThat(rowan.sql("SELECT state, source FROM sys.supervisors WHERE supervisor_id = 'life'"))
                .hasToString("[{\"state\":\"SUSPENDED\",\"source\":\"life\"}]");

        String offsets = "{'type': 'kafka', 'partitions': {'type': 'end', 'partitionOffsetMap': {'0': %d}}}";
        Await.until(() -> assertThatThrownBy(() -> post(SUPERVISOR + "/life/resetOffsets", offsets.formatted(9)))
                .hasMessageContaining("from offsets 0 to 3"));
        post(SUPERVISOR + "/life/resetOffsets", offsets.formatted(1));
        Await.until(() -> assertThat(status("life").path("aggregateLag").asInt()).isEqualTo(2));
        post(SUPERVISOR + "/life/resume", "");
        awaitSum("life", 5);
        Await.until(() -> assertThat(status("life").at("/committedOffsets/0").asInt()).isEqualTo(3));
        assertThat(rowan.sql("SELECT partition_num, offset_num, record FROM sys.rejected WHERE datasource = 'life'"))
                .hasToString("[{\"partition_num\":0,\"offset_num\":1,\"record\":\"not json\"}]");

        post(SUPERVISOR + "/life/reset", "");
        awaitSum("life", 8);

        post(SUPERVISOR + "/life/terminate", "");
        assertThatThrownBy(() -> status("life")).hasMessage("Cannot find any supervisor with id: [life]");
        assertThat(rowan.get(SUPERVISOR + "/life/history").valueStream()
                .map(version -> version.at("/spec/type").asString()))
                .containsExactly("NoopSupervisorSpec", "kafka", "kafka", "kafka");
    }

    @Test
    void aBrokerBehindSaslAndTlsIsReadAndItsPasswordsAreNeverShown() throws Exception {
        try (Admin admin = Admin.create(Map.of("bootstrap.servers", kafka.open()))) {
            admin.alterUserScramCredentials(List.of(new UserScramCredentialUpsertion(SecuredKafka.USER,
                    new ScramCredentialInfo(ScramMechanism.SCRAM_SHA_512, 4096), SecuredKafka.PASSWORD))).all().get();
        }
        send("guarded", "{'ts': 1, 'n': 1}");
        rowan.post(SUPERVISOR, spec("guarded", kafka.login("PLAIN", "hunter-wrong")));
        Await.until(() -> assertThat(status("guarded").path("recentErrors").toString())
                .contains("Authentication failed"));
        assertThat(status("guarded").path("healthy").asBoolean()).isFalse();

        rowan.post(SUPERVISOR, spec("guarded", kafka.login("PLAIN", SecuredKafka.PASSWORD)));
        awaitSum("guarded", 1);

        String shown = rowan.get(SUPERVISOR + "/guarded").toString();
        rowan.post(SUPERVISOR, shown.replace("\"PLAIN\"", "\"SCRAM-SHA-512\""));
        Await.until(() -> assertThat(status("guarded").path("detailedState").asString()).isEqualTo("RUNNING"));
        send("guarded", "{'ts': 2, 'n': 2}");
        awaitSum("guarded", 3);
        assertThat(List.of(shown, rowan.get(SUPERVISOR + "?full"), rowan.get(SUPERVISOR + "/history"),
                status("guarded"),
                        rowan.sql("SELECT * FROM sys.supervisors"), Files.readString(home.resolve("log"))))
                .noneMatch(text -> text.toString().contains("hunter"));
    }

    @Test
    void neitherASpecNorItsBrokerCanSendRowanToAHostThatIsNotAllowed() throws Exception {
        String address = "127.0.0.1:" + forbidden.socket().getLocalPort();
        assertThatThrownBy(() -> rowan.post(SUPERVISOR, spec("astray", Map.of("bootstrap.servers", address))))
                .hasMessageContaining(address, AllowedHosts.SETTING);

        send("astray", "{'ts': 1, 'n': 1}");
        Settings allowed = Settings.of(Set.of(Role.QUERY), Map.of(AllowedHosts.SETTING, kafka.misleading()));
        KafkaSource source = new KafkaSource(List.of("astray"), null, List.of(kafka.misleading()), Map.of(), true);
        KafkaCluster cluster = new KafkaClusters(allowed).of(source);
        try (var consumer = cluster.consumer(Map.of());
                Topics topics = new Topics(cluster, source, Duration.ofSeconds(1))) {
            assertThatThrownBy(() -> consumer.endOffsets(List.of(new TopicPartition("astray", 0))))
                    .hasMessageContaining(address, AllowedHosts.SETTING);
            Await.until(() -> assertThatThrownBy(topics::describe).hasMessageContaining(address, AllowedHosts.SETTING));
        }
        assertThat(forbidden.accept()).isNull();
    }

    @Test
    void theSamplerProposesASupervisorThatWorks() throws Exception {
        send("sampled", "{'n': 4}", "{'n': 5, 'colour': 'red'}");

        JsonNode sample = post("/druid/indexer/v1/sampler", """
                {'type': 'kafka', 'samplerConfig': {'propose': {'table': 'sampled'}}, 'spec': {'ioConfig': {
                 'topic': 'sampled', 'useEarliestOffset': true, 'consumerProperties': {'bootstrap.servers': '%s'}}}}
                """.formatted(kafka.open()));

        assertThat(sample.path("numRowsIndexed").asInt()).isEqualTo(2);
        assertThat(sample.at("/data/1/parsed/colour").asString()).isEqualTo("red");
        rowan.post(SUPERVISOR, sample.at("/proposal/spec").toString());
        awaitSum("sampled WHERE __time > TIMESTAMP '2020-01-01'", 9);
    }

    @Test
    void aFirstPushMakesItsTableAndARepeatedOneIsStoredOnce() {
        RowanClient keyed = rowan.with("Idempotency-Key", "first");
        String events = "[{\"timestamp\": 1, \"n\": 1}, {\"timestamp\": \"noon\"}, {\"timestamp\": 2, \"n\": 2}]";

        Await.until(() -> assertThat(keyed.post("/v1/post/pushed", events))
                .hasToString("{\"result\":{\"received\":3,\"sent\":3}}"));
        keyed.post("/v1/post/pushed", events);
        assertThatThrownBy(() -> keyed.post("/v1/post/pushed", "{}")).hasMessageContaining("used for other events");
        assertThatThrownBy(() -> post("/v1/post/pushed", "{'timestamp': 3, 'n': 100} {"))
                .hasMessageContaining("line 1");
        post("/v1/post", "{'dataSource': 'pushed', 'timestamp': 4, 'n': 8}");

        awaitSum("pushed", 11);
        Await.until(() -> assertThat(rowan.sql("SELECT row_num FROM sys.rejected WHERE datasource = 'pushed'"))
                .hasToString("[{\"row_num\":1}]"));
    }

    @Test
    void pushesWaitInKafkaUpToALimitAndGoThroughTheirTablesOwnSpec() throws Exception {
        String spec = """
                {'type': 'push', 'suspended': true, 'spec': {
                 'dataSchema': {'dataSource': 'rolled', 'timestampSpec': {'column': 'ts'},
                   'rollupSql': 'SELECT colour, SUM(CAST(n AS BIGINT)) AS n FROM _input GROUP BY 1',
                   'dimensionsSpec': {'dimensions': ['colour', 'n']}},
                 'ioConfig': {'inputFormat': {'type': 'csv', 'columns': ['ts', 'colour', 'n']}}}}""";
        post(SUPERVISOR, spec);
        ByteArrayOutputStream lines = new ByteArrayOutputStream();
        try (OutputStream gzip = new GZIPOutputStream(lines)) {
            gzip.write("1,red,1\n".repeat(150_000).getBytes(UTF_8));
        }
        HttpRequest push = HttpRequest.newBuilder(rowan.address().resolve("/v1/post/rolled"))
                .header("Content-Type", "text/plain").header("Content-Encoding", "gzip")
                .POST(HttpRequest.BodyPublishers.ofByteArray(lines.toByteArray())).build();

        try (HttpClient http = HttpClient.newHttpClient()) {
            Supplier<HttpResponse<String>> pushing =
                    () -> http.sendAsync(push, HttpResponse.BodyHandlers.ofString()).join();
            Await.until(() -> assertThat(pushing.get().statusCode()).isEqualTo(200));
            HttpResponse<String> refused = pushing.get();
            assertThat(refused.statusCode()).isEqualTo(503);
            assertThat(refused.headers().firstValue("Retry-After")).hasValue("1");
            assertThat(refused.body()).contains("SUSPENDED");

            post(SUPERVISOR + "/resumeAll", "");
            Await.until(() -> assertThat(pushing.get().statusCode()).isEqualTo(200));
        }
        awaitSum("rolled", 300_000);
        assertThat(rowan.sql("SELECT * FROM rolled")).hasSize(1);
        assertThatThrownBy(() -> post(SUPERVISOR, spec.replace("SUM", "MAX")))
                .hasMessageContaining("is a rollup with another definition");
        assertThat(post(SUPERVISOR, spec).path("id").asString()).isEqualTo("push_rolled");
    }

    private static String spec(String name, Map<String, String> properties) {
        return """
                {"type": "kafka", "spec": {
                 "dataSchema": {"dataSource": "%s", "timestampSpec": {"column": "ts"},
                   "dimensionsSpec": {"useSchemaDiscovery": true}, "granularitySpec": {"rollup": false}},
                 "ioConfig": {"topic": "%<s", "inputFormat": {"type": "json"}, "useEarliestOffset": true,
                   "consumerProperties": %s},
                 "tuningConfig": {"intermediateHandoffPeriod": "PT0.5S"}}}"""
                .formatted(name, JsonMapper.shared().writeValueAsString(properties));
    }

    private static void send(String topic, String... values) throws Exception {
        for (String value : values) {
            producer.send(new ProducerRecord<>(topic, value.replace('\'', '"'))).get();
        }
    }

    private static JsonNode post(String path, String json) {
        return rowan.post(path, json.replace('\'', '"'));
    }

    private static JsonNode status(String id) {
        return rowan.get(SUPERVISOR + "/" + id + "/status").path("payload");
    }

    private static void awaitSum(String table, long sum) {
        Await.until(() ->
                assertThat(rowan.sql("SELECT SUM(n) AS n FROM " + table).at("/0/n").asLong(0)).isEqualTo(sum));
    }
}
