package dev.rowan.system.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.SoftAssertions.assertSoftly;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jwt.PlainJWT;
import dev.rowan.contracts.access.Caller;
import dev.rowan.contracts.access.Grants;
import dev.rowan.contracts.spec.SamplerSpec;
import dev.rowan.query.run.QueryRunner;
import dev.rowan.query.run.RunningQuery;
import dev.rowan.service.security.Credentials;
import dev.rowan.service.security.EndpointRules;
import dev.rowan.service.security.Rule;
import dev.rowan.service.security.ServiceAccess;
import dev.rowan.standalone.RowanClient;
import dev.rowan.system.testing.Commands;
import dev.rowan.system.testing.Rowans;
import dev.rowan.system.testing.Sales;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.AfterParameterizedClassInvocation;
import org.junit.jupiter.params.BeforeParameterizedClassInvocation;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.web.servlet.mvc.method.RequestMappingInfo;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Whatever has {@code secret} in its name is for the administrator alone. */
@Timeout(900)
@ParameterizedClass(name = "cluster: {0}")
@ValueSource(booleans = {false, true})
class SecurityTest {
    private static final String TASK = "/druid/indexer/v1/task";
    private static final String SUPERVISOR = "/druid/indexer/v1/supervisor";
    private static final String SQL = "/druid/v2/sql";
    private static final String INLINE = "{'type': 'inline', 'data': '1,x'}";

    private static Issuer issuer;
    private static SecuredRowan rowan;
    private static Path file;
    private static String secretTask;

    private final boolean cluster;

    SecurityTest(boolean cluster) {
        this.cluster = cluster;
    }

    @BeforeParameterizedClassInvocation
    static void start(boolean cluster, @TempDir Path folder) throws IOException, JOSEException {
        issuer = new Issuer();
        rowan = new SecuredRowan(folder);
        rowan.start(cluster, issuer);
        RowanClient admin = rowan.as("admin");
        file = Sales.write(Rowans.input(folder).resolve("sales.csv"), 10);
        new Sales(admin, "shops").append(file);
        secretTask = new Sales(admin, "secret").append(file);
        admin.sql("CREATE MATERIALIZED VIEW secret_totals AS SELECT shop, COUNT(*) AS n FROM secret GROUP BY 1");
        for (String lookup : List.of("colours", "secret_names")) {
            admin.post("/druid/coordinator/v1/lookups/config/__default/" + lookup,
                    json("{'version': '1', 'lookupExtractorFactory': {'type': 'map', 'map': {'shop-1': 'red'}}}"));
        }
        admin.post(SUPERVISOR, supervisor("push", "secret_events", ""));
    }

    @AfterParameterizedClassInvocation
    static void stop() {
        rowan.close();
        issuer.close();
    }

    @Test
    void everyEndpointRefusesNoCredentialsAndTooFewRights() {
        EndpointRules rules = new EndpointRules();
        List<String> walked = new ArrayList<>();
        assertSoftly(softly -> {
            for (SecuredRowan.Service service : rowan.services()) {
                for (RequestMappingInfo mapping : service.mappings().getHandlerMethods().keySet()) {
                    List<String> methods = mapping.getMethodsCondition().getMethods().stream().map(Enum::name).toList();
                    for (String pattern : mapping.getPatternValues()) {
                        for (String method : methods.isEmpty() ? List.of("POST") : methods) {
                            walked.add(method + " " + pattern);
                            softly.check(() -> walk(service.address(), method, pattern, rules.find(method, pattern)));
                        }
                    }
                }
            }
        });
        assertThat(walked).hasSizeGreaterThan(100);
    }

    private static void walk(URI service, String method, String pattern, Optional<Rule> found) {
        String endpoint = method + " " + pattern;
        assertThat(found).as("the rule of %s in endpoint-rules.txt", endpoint).isPresent();
        Rule rule = found.orElseThrow();
        String id = pattern.contains("/supervisor/") ? "push_secret_events" : secretTask;
        String path = pattern.replace("{id}", id).replaceAll("\\{\\w+:swagger[^}]*}", "swagger-ui.css")
                .replaceAll("\\{state[^}]*}", "complete").replaceAll("\\{interval}", "1970_1971")
                .replaceAll("\\{[^}]*}|\\*+", "secret");
        int anonymous = rowan.send(service, method, path, "{}", Map.of()).statusCode();
        if (rule == Rule.OPEN) {
            assertThat(endpoint).matches("GET /(|assets/.*|swagger-ui.*|v3/api-docs|(status|actuator)/health.*)");
            assertThat(anonymous).as(endpoint).isNotIn(401, 403);
            return;
        }
        assertThat(anonymous).as("%s without credentials", endpoint).isEqualTo(401);
        if (pattern.endsWith("**") || pattern.contains("/*/")) {
            // What these pass on is walked from the mappings of the service behind.
            return;
        }
        boolean namesOne = pattern.matches(".*/(task|supervisor)/\\{id}.*");
        List<String> users = new ArrayList<>(List.of("nobody"));
        if (rule != Rule.WRITE_SOME || namesOne) {
            users.add("loader");
        }
        if (!Set.of(Rule.USER, Rule.READ_TABLE, Rule.READ_LOOKUP, Rule.READ_ALL).contains(rule)) {
            users.add("auditor");
        }
        if (rule == Rule.SERVICE) {
            int status = send("admin", method, path, "{}").statusCode();
            assertThat(status).as("%s at the front door", endpoint).isEqualTo(404);
            Map<String, String> passedOn = new ServiceAccess(Map.of(Credentials.SERVICE_TOKEN, SecuredRowan.TOKEN))
                    .headersFor(new Caller("user:admin", "admin", Grants.ALL));
            assertThat(rowan.send(service, method, path, "{}", passedOn).statusCode()).as(endpoint).isEqualTo(403);
            return;
        }
        for (String user : users) {
            HttpResponse<String> reply = send(user, method, path, "{}");
            if (rule != Rule.USER || namesOne) {
                // A terminated supervisor has a history but no table, so another's history is only not found.
                assertThat(reply.statusCode()).as("%s by %s", endpoint, user)
                        .isEqualTo(pattern.endsWith("supervisor/{id}/history") ? 404 : 403);
            } else if (!path.contains("secret")) {
                assertThat(reply.statusCode()).as("%s by %s", endpoint, user).isIn(200, 400);
                assertThat(reply.body()).as("%s by %s", endpoint, user).doesNotContain("secret");
            }
        }
    }

    @Test
    void anEndpointWithoutARuleIsClosedToEveryone() throws NoSuchMethodException {
        RequestMappingInfo added = RequestMappingInfo.paths("/rowan/v1/new").build();
        var mappings = rowan.services().getLast().mappings();
        mappings.registerMapping(added, new Object(), Object.class.getMethod("hashCode"));
        try {
            assertRefused(send("admin", "GET", "/rowan/v1/new", ""), "No rule allows");
        } finally {
            mappings.unregisterMapping(added);
        }
    }

    @Test
    void sqlNeedsTheRightToAllThatItReadsAlsoWhenItsPlanIsCached() {
        for (String query : List.of(
                "SELECT COUNT(*) FROM secret",
                "SELECT * FROM shops WHERE amount IN (SELECT amount FROM secret)",
                "SELECT (SELECT MAX(amount) FROM druid.secret) FROM shops",
                "SELECT * FROM shops a JOIN secret b ON a.shop = b.shop",
                "SELECT shop FROM shops UNION ALL SELECT shop FROM secret",
                "WITH renamed AS (SELECT * FROM secret) SELECT * FROM renamed",
                "SELECT * FROM TABLE(APPEND('shops', 'secret'))",
                "SELECT * FROM secret FOR SYSTEM_TIME AS OF CURRENT_TIMESTAMP",
                "SELECT * FROM secret_totals",
                "EXPLAIN PLAN FOR SELECT * FROM secret",
                "EXPLAIN PLAN FOR DELETE FROM secret WHERE amount = 1",
                "SELECT * FROM lookup.secret_names",
                "SELECT LOOKUP(shop, 'secret_names') FROM shops",
                Sales.select(file))) {
            assertThat(rowan.as("admin").sql(query)).as(query).isNotEmpty();
            assertRefused(sql("reader", query), "does not have");
        }
        assertThat(rowan.as("reader").sql("SELECT * FROM shops WHERE LOOKUP(shop, 'colours') = 'red'")).hasSize(2);
        assertThat(rowan.as("loader").sql(Sales.select(file))).hasSize(10);
    }

    @Test
    void aViewCanBeReadWithoutItsTableOrItsStoredParts() {
        assertThat(rowan.as("viewer").sql("SELECT * FROM secret_totals")).hasSize(7);
        assertThat(rowan.as("viewer").sql("SELECT rows_in FROM sys.rollups")).hasToString("[{\"rows_in\":10}]");
        assertRefused(sql("viewer", "SELECT shop, COUNT(*) FROM secret GROUP BY 1"), "[read]");
        assertThat(sql("viewer", "SELECT * FROM \"secret_totals/states\"").body())
                .contains("not found");
    }

    @Test
    void aNativeQueryNeedsTheRightToAllThatItReads() {
        String scan = "{'queryType': 'scan', 'intervals': '1970/1971', 'dataSource': %s}";
        for (String source : List.of(
                "'secret'",
                "'secret/@" + System.currentTimeMillis() + "'",
                "{'type': 'union', 'dataSources': ['shops', 'secret']}",
                "{'type': 'query', 'query': " + scan.formatted("'secret'") + "}",
                "{'type': 'lookup', 'lookup': 'secret_names'}",
                "{'type': 'join', 'left': 'shops', 'right': 'secret', 'rightPrefix': 'r', 'condition': 'shop == rshop',"
                        + " 'joinType': 'INNER'}")) {
            assertRefused(send("reader", "POST", "/druid/v2", json(scan.formatted(source))), "does not have");
        }
        assertRefused(send("reader", "POST", "/druid/v2",
                json("{'queryType': 'segmentMetadata', 'dataSource': 'secret'}")), "[read]");
        assertThat(rowan.as("reader").post("/druid/v2", json(scan.formatted("'shops'")))).isNotEmpty();
    }

    @Test
    void systemTablesTellOnlyOfWhatTheCallerMayRead() {
        JsonNode tables = rowan.as("reader").sql(
                "SELECT TABLE_SCHEMA || '.' || TABLE_NAME AS name FROM INFORMATION_SCHEMA.TABLES"
                        + " WHERE TABLE_TYPE = 'SYSTEM_TABLE'");
        for (JsonNode table : tables) {
            String query = "SELECT * FROM \"" + table.path("name").asString().replace(".", "\".\"") + "\"";
            assertThat(rowan.as("reader").sql(query).toString()).as(query).doesNotContain("secret");
        }
        for (String table : List.of("sys.segments", "sys.tasks", "sys.commits", "INFORMATION_SCHEMA.COLUMNS")) {
            assertThat(rowan.as("reader").sql("SELECT * FROM " + table).toString()).contains("\"shops\"");
            assertThat(rowan.as("auditor").sql("SELECT * FROM " + table).toString()).contains("\"secret\"");
        }
    }

    @Test
    void aStatementNeedsRightsToWhatItChangesAndWhatItReads() {
        rowan.as("writer").sql("INSERT INTO own_copy SELECT * FROM shops PARTITIONED BY ALL");
        for (String statement : List.of(
                "INSERT INTO shops SELECT * FROM shops PARTITIONED BY ALL",
                "REPLACE INTO own_copy OVERWRITE ALL SELECT * FROM secret PARTITIONED BY ALL",
                "INSERT INTO own_copy " + Sales.select(file) + " PARTITIONED BY ALL",
                "UPDATE shops SET amount = 0 WHERE amount = 1",
                "DELETE FROM own_copy WHERE amount IN (SELECT amount FROM secret)",
                "DROP TABLE own_copy",
                "CREATE MATERIALIZED VIEW own_view AS SELECT shop, COUNT(*) AS n FROM shops GROUP BY 1",
                "DROP MATERIALIZED VIEW secret_totals")) {
            assertRefused(sql("writer", statement), "does not have");
        }
        rowan.as("loader").sql("DROP TABLE own_copy");
    }

    @Test
    void aSpecNeedsRightsToItsTableItsSourceAndItsLookups() {
        String table = "{'type': 'druid', 'dataSource': '%s', 'interval': '1970/1971'}";
        String local = "{'type': 'local', 'files': ['" + file + "']}";
        String lookup = "'transformSpec': {'transforms': [{'type': 'expression', 'name': 'y',"
                + " 'expression': 'lookup(shop, \\u0027secret_names\\u0027)'}]},";
        for (String path : List.of(TASK, SamplerSpec.PATH)) {
            assertRefused(send("writer", "POST", path, load("own", table.formatted("secret"), "")), "[read]");
            assertRefused(send("writer", "POST", path, load("own", local, "")), "[external]");
            assertRefused(send("writer", "POST", path,
                    load("own", "{'type': 'combining', 'delegates': [" + local + "]}", "")), "[external]");
            assertRefused(send("writer", "POST", path, load("own", INLINE, lookup)), "lookup [secret_names]");
        }
        assertRefused(send("writer", "POST", TASK, load("shops", INLINE, "")), "[write]");
        assertRefused(send("writer", "POST", TASK,
                json("{'type': 'kill', 'dataSource': 'own', 'interval': '1970/1971'}")), "[admin]");
        assertRefused(send("writer", "POST", "/druid/coordinator/v1/config/compaction",
                json("{'dataSource': 'own'}")), "[admin]");
        RowanClient writer = rowan.as("writer");
        writer.await(writer.submit(load("own_again", table.formatted("shops"), "")), () -> { });
        assertThat(writer.sql("SELECT * FROM own_again")).hasSize(10);
    }

    @Test
    void streamsNeedTheRightToTheirTables() {
        String kafka = "'topic': 'events', 'consumerProperties': {'bootstrap.servers': '127.0.0.1:1'},";
        assertRefused(send("writer", "POST", SUPERVISOR, supervisor("push", "shops", "")), "[write]");
        assertRefused(send("writer", "POST", SUPERVISOR, supervisor("kafka", "own", kafka)), "[external]");
        assertRefused(send("writer", "POST", SamplerSpec.PATH, supervisor("kafka", "own", kafka)), "[external]");
        assertRefused(send("loader", "POST", SUPERVISOR,
                supervisor("kafka", "own", kafka).replaceFirst("\\{", "{\"id\": \"push_secret_events\",")), "[write]");
        assertRefused(send("writer", "POST", "/v1/post", json("{'dataSource': 'secret_events', 't': 1}")), "[write]");
        rowan.as("writer").post(SUPERVISOR + "/terminateAll", "");
        assertThat(rowan.as("admin").get(SUPERVISOR).toString()).contains("push_secret_events");
    }

    @Test
    void theCommandsWorkWithNoMoreThanTheRightToWrite(@TempDir Path folder) throws IOException {
        Path csv = Files.writeString(folder.resolve("own_sales.csv"), "time,city\n2025-01-01T00:00:00Z,Bern\n");

        assertThat(Commands.load(rowan.as("reader"), csv.toString()).output()).contains("[write]");
        assertThat(Commands.load(rowan.as("writer"), csv.toString()).output()).contains("1 stored");
        assertThat(Commands.sql(rowan.as("writer"), "SELECT city FROM own_sales").output()).contains("Bern");
    }

    @Test
    @SuppressWarnings("try")
    void onlyItsOwnerOrAnAdministratorCancelsAQuery() {
        QueryRunner runner = rowan.services().getLast().context().getBean(QueryRunner.class);
        for (String canceller : List.of("reader", "admin")) {
            try (var _ = new Caller("user:reader", "reader", Grants.NONE).enter();
                    RunningQuery query = runner.start("mine", Map.of())) {
                assertThat(send("auditor", "DELETE", SQL + "/mine", "").statusCode()).isEqualTo(404);
                send("auditor", "DELETE", "/druid/v2/mine", "");
                query.checkpoint();
                assertThat(send(canceller, "DELETE", SQL + "/mine", "").statusCode()).isEqualTo(202);
                assertThatThrownBy(query::checkpoint).hasMessageContaining("cancelled");
            }
        }
    }

    @Test
    void aTokenHasTheRightsOfItsRoles() throws JOSEException {
        RowanClient analyst = rowan.as("nobody")
                .with("Authorization", "Bearer " + issuer.sign(issuer.claims("analyst", "unknown")));

        assertThat(analyst.get("/rowan/v1/me")).hasToString(json("{'name':'grace','admin':false}"));
        assertThat(analyst.get("/druid/coordinator/v1/datasources")).hasToString("[\"shops\"]");
        assertThat(me("Bearer " + issuer.sign(issuer.claims("rowan-admin"))).body()).contains("\"admin\":true");
    }

    @Test
    void wrongCredentialsAreRefused() throws IOException, JOSEException {
        try (Issuer other = new Issuer()) {
            for (String authorization : List.of(
                    SecuredRowan.basic("admin", "wrong"), SecuredRowan.basic("stranger", SecuredRowan.PASSWORD),
                    SecuredRowan.basic("", ""), SecuredRowan.basic("admin", "x".repeat(100)), "Basic !", "Basic",
                    "Rowan-Service " + SecuredRowan.TOKEN + "x", "Bearer a.b.c",
                    "Bearer " + other.sign(issuer.claims()),
                    "Bearer " + new PlainJWT(issuer.claims().build()).serialize(),
                    "Bearer " + issuer.sign(issuer.claims().issuer(other.url())),
                    "Bearer " + issuer.sign(issuer.claims().audience("another")),
                    "Bearer " + issuer.sign(issuer.claims().claim("exp", null)),
                    "Bearer " + issuer.sign(issuer.claims().claim("exp", 1_700_000_000L)))) {
                HttpResponse<String> reply = me(authorization);
                assertThat(reply.statusCode()).as(authorization).isEqualTo(401);
                assertThat(reply.headers().allValues("WWW-Authenticate")).hasSize(2);
            }
        }
        Map<String, String> fromConsole = Map.of("X-Requested-With", "XMLHttpRequest");
        assertThat(rowan.send(rowan.frontDoor(), "GET", "/rowan/v1/me", "", fromConsole)
                .headers().allValues("WWW-Authenticate")).isEmpty();
    }

    @Test
    void aUserCannotClaimToCallForAnother() {
        Map<String, String> headers = new HashMap<>(
                new ServiceAccess(Map.of(Credentials.SERVICE_TOKEN, SecuredRowan.TOKEN)).headersFor(Caller.SERVICE));
        headers.put("Authorization", SecuredRowan.basic("nobody", SecuredRowan.PASSWORD));

        assertRefused(rowan.send(rowan.frontDoor(), "GET", TASK + "/" + secretTask, "", headers), "[nobody]");
    }

    @Test
    void aClusterKeepsItsMetricsOffTheFrontDoorAndTrustsOnlyItsAuthority(@TempDir Path folder) throws IOException {
        assertThat(send("admin", "GET", "/actuator/prometheus", "").statusCode()).isEqualTo(cluster ? 404 : 200);
        if (cluster) {
            int port = rowan.frontDoor().getPort();
            assertThat(RowanClient.asService(port, SecuredRowan.certificate(folder)).isHealthy()).isFalse();
            assertThat(new RowanClient(port).isHealthy()).isFalse();
        }
    }

    private static void assertRefused(HttpResponse<String> reply, String reason) {
        assertThat(reply.body()).contains(reason);
        assertThat(reply.statusCode()).as(reply.body()).isEqualTo(403);
    }

    private static HttpResponse<String> me(String authorization) {
        return rowan.send(rowan.frontDoor(), "GET", "/rowan/v1/me", "", Map.of("Authorization", authorization));
    }

    private static HttpResponse<String> sql(String user, String query) {
        return send(user, "POST", SQL, JsonMapper.shared().writeValueAsString(Map.of("query", query)));
    }

    private static HttpResponse<String> send(String user, String method, String path, String body) {
        return rowan.send(rowan.frontDoor(), method, path, body,
                Map.of("Authorization", SecuredRowan.basic(user, SecuredRowan.PASSWORD)));
    }

    private static String load(String table, String source, String transforms) {
        boolean stored = source.contains("druid");
        return json("""
                {'type': 'index_parallel', 'spec': {
                  'dataSchema': {'dataSource': '%s', %s 'timestampSpec': {'column': '__time', 'format': 'millis'},
                    'dimensionsSpec': {'dimensions': ['shop']}, 'granularitySpec': {'rollup': false}},
                  'ioConfig': {'type': 'index_parallel', 'inputSource': %s %s}}}""".formatted(table, transforms, source,
                stored ? "" : ", 'inputFormat': {'type': 'csv', 'columns': ['__time', 'shop']}"));
    }

    private static String supervisor(String type, String table, String source) {
        return json("""
                {'type': '%s', 'spec': {
                  'dataSchema': {'dataSource': '%s', 'timestampSpec': {'column': 't'}, 'dimensionsSpec': {}},
                  'ioConfig': {%s 'inputFormat': {'type': 'json'}}}}""".formatted(type, table, source));
    }

    private static String json(String text) {
        return text.replace('\'', '"');
    }
}
