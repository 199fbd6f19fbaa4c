package dev.rowan.system.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import java.net.http.HttpResponse;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.UUID;

/** What JDBC must allow and refuse on a server that asks for credentials. */
record JdbcRights(SecuredRowan rowan) {
    private static final String PATH = "/druid/v2/sql/avatica";
    private static final Map<String, String> NO_HEADER = Map.of();

    /** Connections are opened at the front door, and used at the given node. */
    void checkCalls(URI node) {
        String open = "'request': 'openConnection', 'connectionId': '%s', 'info': {'user': '%s', 'password': '%s'}";
        String run = "'request': 'prepareAndExecute', 'connectionId': '%s', 'statementId': 1, 'sql': '%s'";
        URI door = rowan.frontDoor();
        String id = UUID.randomUUID().toString();
        assertThat(call(door, NO_HEADER, open, id, "", "").statusCode()).isEqualTo(401);
        assertThat(call(door, NO_HEADER, open, id, "reader", "wrong").body()).contains("\"errorCode\":2", "is wrong");
        assertThat(call(door, NO_HEADER, open, "1", "reader", SecuredRowan.PASSWORD).body()).contains("be random");
        assertThat(call(door, NO_HEADER, run, id, " ".repeat(2 << 20)).body()).contains("more than 2 MiB");
        assertThat(call(node, NO_HEADER, run, "none", "SELECT 1").body()).contains("\"errorCode\":1");

        assertThat(call(door, NO_HEADER, open, id, "reader", SecuredRowan.PASSWORD).statusCode()).isEqualTo(200);
        assertThat(call(node, NO_HEADER, run, id, "SELECT COUNT(*) FROM shops").body()).contains("\"rows\":[[10]]");
        assertThat(call(node, NO_HEADER, run, id, "SELECT COUNT(*) FROM secret").statusCode()).isEqualTo(500);
        assertThat(call(node, NO_HEADER, "'request': 'getColumns', 'connectionId': '%s'", id).body())
                .contains("shops").doesNotContain("secret");
        assertThat(call(door, NO_HEADER, open, id, "nobody", SecuredRowan.PASSWORD).body()).contains("another user");

        assertThat(call(door, as("auditor"), open, "b", "", "").statusCode()).isEqualTo(200);
        assertThat(call(node, as("auditor"), run, "b", "SELECT COUNT(*) FROM secret").body()).contains("[[10]]");
        String prepare = "'request': 'prepare', 'connectionId': '%s', 'sql': 'SELECT v FROM lookup.%s WHERE k = ?'";
        assertThat(call(node, as("auditor"), prepare, "b", "secret_names").body()).contains("\"label\":\"v\"");
        assertThat(call(node, NO_HEADER, prepare, id, "secret_names").body()).contains("\"columns\":[]");
        assertThat(call(node, NO_HEADER, run, "b", "SELECT 1").statusCode()).isEqualTo(401);
        assertThat(call(node, as("reader"), run, "b", "SELECT 1").body()).contains("another user");
    }

    void checkDriver() throws SQLException {
        String url = "jdbc:avatica:remote:url=" + rowan.frontDoor() + PATH;
        String overHttp = ";authentication=BASIC;avatica_user=plain;avatica_password=plain";
        for (String user : List.of("reader", "")) {
            try (Connection connection =
                    DriverManager.getConnection(user.isEmpty() ? url + overHttp : url, user, SecuredRowan.PASSWORD)) {
                ResultSet count = connection.createStatement().executeQuery("SELECT COUNT(*) FROM shops");
                assertThat(count.next()).isTrue();
                assertThat(count.getLong(1)).isEqualTo(10);
                assertThatThrownBy(() -> connection.prepareStatement("SELECT * FROM secret"))
                        .isInstanceOf(SQLException.class);
                assertThat(connection.prepareStatement("SELECT * FROM secret WHERE amount = ?").getMetaData()
                        .getColumnCount()).isZero();
                assertThatThrownBy(() -> connection.createStatement().execute("DELETE FROM shops WHERE amount > 0"))
                        .hasMessageContaining("[write]");
            }
        }
    }

    private static Map<String, String> as(String user) {
        return Map.of("Authorization", SecuredRowan.basic(user, SecuredRowan.PASSWORD));
    }

    @SuppressWarnings("AnnotateFormatMethod")
    private HttpResponse<String> call(URI node, Map<String, String> headers, String members, Object... values) {
        return rowan.send(node, "POST", PATH, "{" + members.formatted(values).replace('\'', '"') + "}", headers);
    }
}
