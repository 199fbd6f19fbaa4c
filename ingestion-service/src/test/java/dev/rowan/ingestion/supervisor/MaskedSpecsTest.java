package dev.rowan.ingestion.supervisor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.contracts.spec.Secrets;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class MaskedSpecsTest {
    private static JsonNode spec(String broker, String topic) {
        return JsonMapper.shared().readTree("""
                {"type": "kafka", "spec": {"dataSchema": {"dataSource": "t"}, "ioConfig": {"topic": "%s",
                 "consumerProperties": {"bootstrap.servers": "%s", "ssl.key.password": "hunter2"}}}}
                """.formatted(topic, broker));
    }

    private static JsonNode restore(JsonNode edited) {
        return MaskedSpecs.restore(
                Secrets.redact(edited), id -> Optional.of(spec("a:1", "old")).filter(_ -> id.equals("t")));
    }

    @Test
    void anEditedSpecKeepsItsSecrets() {
        assertThat(restore(spec("a:1", "new"))).isEqualTo(spec("a:1", "new"));
    }

    @Test
    void aSecretDoesNotFollowItsSpecToAnotherHost() {
        assertThatThrownBy(() -> restore(spec("b:1", "old")))
                .hasMessageContaining("[spec.ioConfig.consumerProperties.ssl.key.password] is masked");
    }
}
