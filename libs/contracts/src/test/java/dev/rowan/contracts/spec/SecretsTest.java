package dev.rowan.contracts.spec;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class SecretsTest {
    private static JsonNode json(String text) {
        return JsonMapper.shared().readTree(text.replace('\'', '"'));
    }

    @Test
    void aPayloadKeepsEverythingButItsSecrets() {
        JsonNode payload = json("""
                {'sources': [
                  {'type': 's3', 'uris': ['s3://b/k'], 'properties': {
                     'accessKeyId': 'key-id-1', 'secretAccessKey': {'type': 'default', 'password': 'hunter-22'}}},
                  {'type': 'http', 'uris': ['https://h/a.csv?sig=abc&n[]=1'], 'httpAuthenticationUsername': 'ann',
                   'httpAuthenticationPassword': 12345678, 'requestHeaders': {'X-Token': 'token-33'}}]}""");

        assertThat(Secrets.redact(payload)).isEqualTo(json("""
                {'sources': [
                  {'type': 's3', 'uris': ['s3://b/k'], 'properties': {
                     'accessKeyId': '******', 'secretAccessKey': {'type': 'default', 'password': '******'}}},
                  {'type': 'http', 'uris': ['https://h/a.csv?******'], 'httpAuthenticationUsername': 'ann',
                   'httpAuthenticationPassword': '******', 'requestHeaders': {'X-Token': '******'}}]}"""));
        assertThat(Secrets.in(payload).hide("ann sent hunter-22 and token-33 to [http://ann:pw@h/x?a=1]"))
                .isEqualTo("ann sent ****** and ****** to [http://******@h/x?******]");
    }

    @Test
    void aStatementLosesTheSecretsInsideItsText() {
        String sql = """
                SELECT "password" FROM TABLE(EXTERN('{"properties": {"secretAccessKey" : "it''s \\"x\\" 1", \
                "sessionToken": {"type": "default", "password": "a}b-hidden"}}}', '{}')), \
                TABLE(http(userName => 'ann', PASSWORD => 'o''clock-2'))""";

        assertThat(Secrets.redact(sql)).isEqualTo("""
                SELECT "password" FROM TABLE(EXTERN('{"properties": {"secretAccessKey" : "******", \
                "sessionToken": "******"}}', '{}')), \
                TABLE(http(userName => 'ann', PASSWORD => '******'))""");
        assertThat(Secrets.in(JsonMapper.shared().valueToTree(Map.of("query", sql))).hide("near a}b-hidden, default"))
                .isEqualTo("near ******, default");
    }

    @Test
    void commentsAndSpacesBeforeAnArgumentDoNotKeepItFromBeingMasked() {
        String sql = "http(password /* ann's */ = > -- it's new\n '%s', format => 'csv')";

        assertThat(Secrets.redact(sql.formatted("hunter2"))).isEqualTo(sql.formatted(Secrets.MASK));
    }
}
