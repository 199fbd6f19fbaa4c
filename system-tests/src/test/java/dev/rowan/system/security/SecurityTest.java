package dev.rowan.system.security;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jwt.PlainJWT;
import dev.rowan.contracts.InternalPaths;
import dev.rowan.contracts.access.Caller;
import dev.rowan.contracts.access.Grants;
import dev.rowan.contracts.spec.SamplerSpec;
import dev.rowan.query.run.QueryRunner;
import dev.rowan.query.run.RunningQuery;
import dev.rowan.service.security.Credentials;
import dev.rowan.service.security.ServiceAccess;
import dev.rowan.standalone.RowanClient;
import dev.rowan.system.testing.Commands;
import dev.rowan.system.testing.Rowans;
import dev.rowan.system.testing.Sales;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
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
    private static final String ROLLUP_OF_A_LOOKUP =
            "'rollupSql': 'SELECT v, COUNT(*) AS n FROM _input JOIN lookup.secret_names ON shop = k GROUP BY 1',";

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
        admin.sql("CREATE MATERIALIZED VIEW secret_shops AS SELECT shop, COUNT(*) AS n FROM shops GROUP BY 1");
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
        assertThat(new EndpointWalk(rowan, secretTask, "push_secret_events").run()).hasSizeGreaterThan(100);
    }

    @Test
    void jdbcAsksForCredentialsAndKeepsEachUserToTheirRights() throws SQLException {
        JdbcRights jdbc = new JdbcRights(rowan);
        jdbc.checkCalls(rowan.frontDoor());
        if (cluster) {
            jdbc.checkCalls(rowan.addQueryNode());
        } else {
            jdbc.checkDriver();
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
    void sqlFindsNothingThatTheCallerMayNotReadAlsoWhenItsPlanIsCached() {
        for (String query : List.of(
                "SELECT COUNT(*) FROM secret",
                "SELECT * FROM shops WHERE amount IN (SELECT amount FROM secret)",
                "SELECT (SELECT MAX(amount) FROM druid.secret) FROM shops",
                "SELECT * FROM shops a JOIN secret b ON a.shop = b.shop",
                "SELECT shop FROM shops UNION ALL SELECT shop FROM secret",
                "WITH renamed AS (SELECT * FROM secret) SELECT * FROM renamed",
                "SELECT * FROM TABLE(APPEND('shops', 'secret'))",
                "SELECT * FROM secret FOR SYSTEM_TIME AS OF '" + Instant.now() + "'",
                "SELECT * FROM secret_totals",
                "EXPLAIN PLAN FOR SELECT * FROM secret",
                "EXPLAIN PLAN FOR DELETE FROM secret WHERE amount = 1",
                "SELECT * FROM lookup.secret_names",
                "SELECT COUNT(*) FROM lookup.secret_names WHERE 1 = 0",
                "SELECT LOOKUP(shop, 'secret_names') FROM shops")) {
            assertThat(rowan.as("admin").sql(query)).as(query).isNotEmpty();
            assertHidden(400, query, text -> sql("reader", text));
        }
        assertThat(sql("reader", "SELECT * FROM SECRET").body()).contains("not found").doesNotContain("secret");
        assertRefused(sql("reader", Sales.select(file)), "[external]");
        assertThat(rowan.as("reader").sql("SELECT * FROM shops WHERE LOOKUP(shop, 'colours') = 'red'")).hasSize(2);
        assertThat(rowan.as("loader").sql(Sales.select(file))).hasSize(10);
    }

    @Test
    void aViewCanBeReadWithoutItsTableOrItsStoredParts() {
        assertThat(rowan.as("viewer").sql("SELECT * FROM secret_totals")).hasSize(7);
        assertThat(rowan.as("viewer").sql("SELECT rows_in FROM sys.rollups")).hasToString("[{\"rows_in\":10}]");
        assertHidden(400, "SELECT shop, COUNT(*) FROM secret GROUP BY 1", query -> sql("viewer", query));
        rowan.as("viewer").sql("EXPLAIN PLAN FOR SELECT * FROM secret_totals a JOIN secret_totals b ON a.n = b.n");
        assertThat(sql("viewer", "SELECT * FROM \"secret_totals/states\"").body())
                .contains("not found");
    }

    @Test
    void aPlanDoesNotNameAViewThatTheCallerMayNotRead() {
        String explain = "EXPLAIN PLAN FOR SELECT shop, COUNT(*) FROM shops GROUP BY 1";

        assertThat(sql("auditor", explain).body()).contains("secret_shops");
        assertThat(sql("reader", explain).body()).contains("Scan shops").doesNotContain("secret");
    }

    @Test
    void aNativeQueryNeedsTheRightToAllThatItReads() {
        Function<String, HttpResponse<String>> asReader = query -> send("reader", "POST", "/druid/v2", json(query));
        String scan = "{'queryType': 'scan', 'intervals': '1970/1971', 'dataSource': %s}";
        for (String source : List.of(
                "'secret'",
                "'secret/@" + System.currentTimeMillis() + "'",
                "{'type': 'union', 'dataSources': ['shops', 'secret']}",
                "{'type': 'query', 'query': " + scan.formatted("'secret'") + "}",
                "{'type': 'join', 'left': 'shops', 'right': 'secret', 'rightPrefix': 'r', 'condition': 'shop == rshop',"
                        + " 'joinType': 'INNER'}")) {
            assertHidden(403, scan.formatted(source), asReader);
        }
        assertHidden(403, "{'queryType': 'segmentMetadata', 'dataSource': 'secret'}", asReader);
        assertHidden(400, scan.formatted("{'type': 'lookup', 'lookup': 'secret_names'}"), asReader);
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
                "INSERT INTO own_copy " + Sales.select(file) + " PARTITIONED BY ALL",
                "UPDATE shops SET amount = 0 WHERE amount = 1",
                "DROP TABLE IF EXISTS secret",
                "DROP TABLE own_copy",
                "CREATE MATERIALIZED VIEW own_view AS SELECT shop, COUNT(*) AS n FROM shops GROUP BY 1",
                "DROP MATERIALIZED VIEW secret_totals")) {
            assertHidden(403, statement, text -> sql("writer", text));
        }
        for (String statement : List.of(
                "REPLACE INTO own_copy OVERWRITE ALL SELECT * FROM secret PARTITIONED BY ALL",
                "DELETE FROM own_copy WHERE amount IN (SELECT amount FROM secret)",
                "CREATE MATERIALIZED VIEW own_view AS SELECT shop, COUNT(*) AS n FROM secret GROUP BY 1")) {
            assertHidden(400, statement, text -> sql("writer", text));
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
        String later = lookup.replace("\\u0027secret_names\\u0027", "if(now() > 0, \\u0027colours\\u0027, null)");
        assertThat(send("writer", "POST", TASK, load("own", INLINE, later)).body()).contains("name, in quotes");
        assertRefused(send("writer", "POST", TASK, load("own", INLINE, ROLLUP_OF_A_LOOKUP)), "[secret_names]");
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
    void aProposalToAppendTellsNothingOfAHiddenTable() {
        String request = json("""
                {'type': 'index_parallel', 'samplerConfig': {'propose': {'table': 'secret'}}, 'spec': {'ioConfig': {
                  'appendToExisting': true, 'inputSource': {'type': 'inline', 'data': 'shop,n\\n1,2\\n3,4'}}}}""");

        assertHidden(200, request, body -> send("writer", "POST", SamplerSpec.PATH, body));
        assertThat(send("admin", "POST", SamplerSpec.PATH, request).body())
                .isNotEqualTo(send("writer", "POST", SamplerSpec.PATH, request).body());
    }

    @Test
    void streamsNeedTheRightToTheirTables() {
        String kafka = "'topic': 'events', 'consumerProperties': {'bootstrap.servers': '127.0.0.1:1'},";
        assertRefused(send("writer", "POST", SUPERVISOR, supervisor("push", "shops", "")), "[write]");
        assertRefused(send("writer", "POST", SUPERVISOR, supervisor("kafka", "own", kafka)), "[external]");
        assertRefused(send("writer", "POST", SamplerSpec.PATH, supervisor("kafka", "own", kafka)), "[external]");
        for (String source : List.of(kafka, kafka.replace("1'}", "1', 'ssl.key.password': '******'}"))) {
            assertHidden(source.equals(kafka) ? 403 : 400,
                    supervisor("kafka", "own", source).replaceFirst("\\{", "{\"id\": \"push_secret_events\","),
                    body -> send("loader", "POST", SUPERVISOR, body));
        }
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

        assertThat(analyst.get("/rowan/v1/me")).hasToString(json("{'name':'grace','admin':false,'rights':"
                + "{'read':['shops'],'write':[],'admin':[],'lookups':['colours'],'external':false}}"));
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

        assertRefused(rowan.send(rowan.frontDoor(), "GET", "/druid/coordinator/v1/rules", "", headers), "[nobody]");
    }

    @Test
    void noSpellingOfAPathReachesWhatIsInternal() {
        for (String target : List.of(InternalPaths.ROOT + "/catalog/head", "/actuator/prometheus")) {
            for (String path : List.of(
                    "/" + target, target + "/", target + ";a=b", "/." + target, target.replace("a", "%61"),
                    "/assets/.." + target, "/druid/coordinator/../.." + target, "/druid/indexer/..;/..;" + target,
                    "/druid/coordinator/%2e%2e/%2E%2E" + target, "/v1/post/..%2f.." + target)) {
                String user = cluster || target.startsWith(InternalPaths.ROOT) ? "admin" : "reader";
                assertThat(send(user, "GET", path, "").statusCode()).as(path).isIn(400, 403, 404);
            }
        }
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

    /** The reply is the one that the request would get if nothing had the secret names. */
    private static void assertHidden(int status, String request, Function<String, HttpResponse<String>> sender) {
        HttpResponse<String> hidden = sender.apply(request);
        HttpResponse<String> missing = sender.apply(request.replace("secret", "unmade"));

        assertThat(hidden.body()).as(request).isEqualTo(missing.body().replace("unmade", "secret"));
        assertThat(hidden.statusCode()).as(hidden.body()).isEqualTo(missing.statusCode()).isEqualTo(status);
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
        return rowan.send(user, method, path, body);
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
