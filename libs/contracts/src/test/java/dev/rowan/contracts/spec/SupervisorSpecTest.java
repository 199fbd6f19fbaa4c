package dev.rowan.contracts.spec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.contracts.event.Event;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** JSON is written with single quotes, and a backtick stands for a single quote. */
class SupervisorSpecTest {
    private static final String SCHEMA = "'dataSchema': {'dataSource': 'clicks', 'timestampSpec': {}}";
    private static final String JSON = "'inputFormat': {'type': 'json'}";
    private static final String LOGIN =
            "org.apache.kafka.common.security.plain.PlainLoginModule required username=`ann` password=`hunter;22`;";

    private static JsonNode json(String text) {
        return JsonMapper.shared().readTree(text.replace('\'', '"').replace('`', '\''));
    }

    private static JsonNode spec(String io) {
        return json("{'type': 'kafka', 'spec': {" + SCHEMA + ", 'ioConfig': {" + io + "}}}");
    }

    private static JsonNode withProperties(String properties) {
        return spec("'topic': 't', " + JSON + ", 'consumerProperties': {" + properties + "}");
    }

    @Test
    void druidsSchedulingKeysAndOlderLayoutAreAccepted() {
        SupervisorSpec spec = SupervisorSpec.parse(json("{'type': 'kafka', " + SCHEMA + ", 'ioConfig': {'topic': 't', "
                + JSON + ", 'taskCount': 2, 'taskDuration': 'PT1H', 'lateMessageRejectionPeriod': 'P1W', "
                + "'consumerProperties': {'bootstrap.servers': 'PLAINTEXT://a:1, b:2', 'group.id': 'mine'}}, "
                + "'tuningConfig': {'type': 'kafka', 'maxRowsInMemory': 5, 'resetOffsetAutomatically': true}}"));

        assertThat(spec.id()).isEqualTo("clicks");
        assertThat(spec.source().brokers()).containsExactly("a:1", "b:2");
        assertThat(spec.source().properties()).isEmpty();
        assertThat(spec.resetOffsetAutomatically()).isTrue();
        assertThat(spec.window().at(0).start()).isEqualTo(-Duration.ofDays(7).toMillis());
    }

    @Test
    void aPatternMatchesWholeNamesAndNeverAnInternalTopic() {
        List<String> topics = List.of("web", "web-eu", "old-web", "__consumer_offsets", Event.TOPIC,
                KafkaSource.pushedTo("web").name());

        assertThat(SupervisorSpec.parse(spec("'topicPattern': 'web.*', " + JSON)).source().select(topics))
                .containsExactly("web", "web-eu");
        assertThat(SupervisorSpec.parse(spec("'topicPattern': '.*', " + JSON)).source().select(topics))
                .containsExactly("old-web", "web", "web-eu");
    }

    @Test
    void tablesWhoseNamesKafkaCannotTellApartGetTopicsOfTheirOwn() {
        assertThat(Stream.of("a.b", "a_b", "a b", "aéb").map(table -> KafkaSource.pushedTo(table).name()))
                .doesNotHaveDuplicates()
                .allMatch(topic -> topic.matches("[A-Za-z0-9-]+"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            'topik': 't'                                    | Did you mean [topic]
            'useEarliestOffset': true                       | or else topicPattern is required
            'topic': 't', 'topicPattern': 't'               | but not both
            'topic': 'a,b'                                  | give a list or a topicPattern
            'topic': 'rowan-events'                         | Rowan's own
            'topicPattern': '('                             | [spec.ioConfig.topicPattern] cannot be read
            'topic': 't', 'earlyMessageRejectionPeriod': 1  | must be a period
            """)
    void aMistakeIsNamed(String io, String complaint) {
        assertThatThrownBy(() -> SupervisorSpec.parse(spec(io + ", " + JSON))).hasMessageContaining(complaint);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            'ssl.truststore.location': 'store.jks'                   | names a file
            'interceptor.classes': 'a.B'                             | names code
            'sasl.login.callback.handler.class': 'a.B'               | names code
            'config.providers': 'file'                               | names code
            'sasl.oauthbearer.token.endpoint.url': 'file:token'      | Unknown key
            'security.protocol': 'SASL_SSL', 'sasl.mechanism': 'GSSAPI' | Use one of
            'bootstrap.servers': 'broker'                            | host:port
            'fetch.max.bytes': 2000000000                            | at most
            """)
    void aPropertyThatIsNotOnTheListIsRefused(String properties, String complaint) {
        assertThatThrownBy(() -> SupervisorSpec.parse(withProperties(properties))).hasMessageContaining(complaint);
    }

    @Test
    void aLoginGivesItsOptionsButCannotChooseItsModule() {
        String sasl = "'security.protocol': 'sasl_ssl', 'sasl.mechanism': 'SCRAM-SHA-512', 'sasl.jaas.config': '%s'";

        assertThat(SupervisorSpec.parse(withProperties(sasl.formatted(LOGIN))).source().properties())
                .containsEntry("sasl.jaas.config", LOGIN.replace("plain.Plain", "scram.Scram").replace('`', '\''));
        for (String login : List.of(LOGIN.replace("org.apache", "com.other"), LOGIN + " a.B required;")) {
            assertThatThrownBy(() -> SupervisorSpec.parse(withProperties(sasl.formatted(login))))
                    .hasMessageContaining("must have the form")
                    .hasMessageNotContaining("hunter");
        }
    }

    @Test
    void noSecretIsShown() {
        JsonNode spec = spec("'topic': 't', 'consumerProperties': {'security.protocol': 'SASL_SSL', "
                + "'sasl.mechanism': 'PLAIN', 'sasl.jaas.config': '" + LOGIN + "', 'ssl.keystore.key': 'hunter-key', "
                + "'ssl.key.password': 'hunter-pass'}, 'inputFormat': {'type': 'avro_stream', 'avroBytesDecoder': {"
                + "'type': 'schema_registry', 'url': 'https://registry', 'headers': {'X-Key': 'hunter-header'}, "
                + "'config': {'basic.auth.user.info': 'ann:hunter'}}}");

        assertThat(Secrets.redact(spec).toString()).doesNotContain("hunter").contains("https://registry");
        assertThat(SupervisorSpec.parse(spec).toString()).doesNotContain("hunter");
    }

    @Test
    void offsetsAreNamedByNumberOrByTopicAndNumber() {
        KafkaSource source = SupervisorSpec.parse(spec("'topic': ['a', 'b'], " + JSON)).source();
        String body = "{'type': 'kafka', 'partitions': {'type': 'end', 'stream': 'a', 'partitionOffsetMap': {%s}}}";

        assertThat(OffsetsSpec.parse(json(body.formatted("'0': 5, 'b:1': 7")), source).offsets())
                .containsExactly(new OffsetsSpec.Offset("a", 0, 5), new OffsetsSpec.Offset("b", 1, 7));
        assertThatThrownBy(() -> OffsetsSpec.parse(json(body.formatted("'c:0': 5")), source))
                .hasMessageContaining("the supervisor reads [a,b]");
        assertThatThrownBy(() -> OffsetsSpec.parse(json(body.formatted("'0': -1")), source))
                .hasMessageContaining("at least 0");
    }
}
