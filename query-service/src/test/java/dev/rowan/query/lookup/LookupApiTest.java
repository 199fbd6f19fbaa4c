package dev.rowan.query.lookup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.engine.error.RowanException;
import dev.rowan.query.run.CatalogCache;
import dev.rowan.query.run.FakeCatalog;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.springframework.http.MediaType;
import org.springframework.test.web.servlet.assertj.MockMvcTester;
import org.springframework.test.web.servlet.assertj.MvcTestResult;

class LookupApiTest {
    private static final String CONFIG = "/druid/coordinator/v1/lookups/config";
    private static final String SPEC = """
            {"version":"v1","lookupExtractorFactory":{"type":"map","map":{"Bern":"CH","7":"7"}}}""";

    private final FakeCatalog store = new FakeCatalog();
    private final Lookups lookups = new Lookups(store);
    private final MockMvcTester http =
            MockMvcTester.of(new LookupConfigController(lookups), new LookupStatusController(lookups));

    private MvcTestResult post(String path, String body) {
        return http.post().uri(path).contentType(MediaType.APPLICATION_JSON).content(body).exchange();
    }

    private void assertBody(String path, String body) {
        assertThat(http.get().uri(path)).hasStatusOk().hasBodyTextEqualTo(body);
    }

    @Test
    void aStoredLookupIsListedLoadedAndSeenByTheNextQuery() {
        CatalogCache queries = new CatalogCache(store, store);
        assertThat(queries.current().lookup("a.b")).isEmpty();

        assertThat(post(CONFIG + "/__default/a.b", SPEC.replace(":\"7\"", ":7"))).hasStatus(202);

        assertThat(queries.current().lookup("a.b")).contains(Map.of("Bern", "CH", "7", "7"));
        assertBody(CONFIG, "[\"__default\"]");
        assertBody(CONFIG + "/__default", "[\"a.b\"]");
        assertBody(CONFIG + "/all", "{\"__default\":{\"a.b\":" + SPEC + "}}");
        assertBody("/druid/coordinator/v1/lookups/status/__default", "{\"a.b\":{\"loaded\":true,\"pendingNodes\":[]}}");
        assertBody("/druid/coordinator/v1/lookups/nodeStatus",
                "{\"__default\":{\"localhost:80\":{\"current\":{\"a.b\":" + SPEC + "},\"toLoad\":{},\"toDrop\":[]}}}");
        assertBody("/druid/v1/lookups/introspect/a.b/keys", "[\"Bern\",\"7\"]");
    }

    @Test
    void aBulkUpdateWithOneUnsupportedLookupStoresNone() {
        String bad = SPEC.replace("\"type\":\"map\"", "\"type\":\"cachedNamespace\"");

        assertThat(post(CONFIG, "{\"__default\":{\"good\":" + SPEC + ",\"bad\":" + bad + "}}")).failure()
                .hasMessageContainingAll("[__default.bad.lookupExtractorFactory.type]", "[cachedNamespace]");
        assertBody(CONFIG + "/__default", "[]");
    }

    @Test
    void aDeletedLookupIsNotFound() {
        assertThat(post(CONFIG, "{\"__default\":{\"cities\":" + SPEC + "}}")).hasStatus(202);

        assertThat(http.delete().uri(CONFIG + "/__default/cities")).hasStatus(202);

        assertThat(http.get().uri(CONFIG + "/__default/cities")).failure().rootCause()
                .isInstanceOfSatisfying(RowanException.class, missing ->
                        assertThat(missing.category()).isEqualTo(RowanException.Category.NOT_FOUND));
    }
}
