package dev.rowan.query.nativequery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.engine.exec.Engine;
import dev.rowan.query.run.CatalogCache;
import dev.rowan.query.run.FakeCatalog;
import dev.rowan.query.run.LastKnownCatalog;
import dev.rowan.query.run.QueryRunner;
import dev.rowan.query.run.RunningQuery;
import dev.rowan.service.connection.Watchdog;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.springframework.test.web.servlet.assertj.MockMvcTester;
import org.springframework.test.web.servlet.assertj.MvcTestResult;
import tools.jackson.databind.json.JsonMapper;

class NativeEndpointsTest {
    private static final String SCAN = """
            {"queryType": "scan", "dataSource": "clicks", "intervals": "2025/2026", "context": {"queryId": "%s"}}""";

    private final Engine engine = new Engine(Path.of("unused"));
    private final Watchdog watchdog = new Watchdog();
    private final FakeCatalog catalog = new FakeCatalog();
    private final CatalogCache catalogs = new CatalogCache(catalog, catalog);
    private final QueryRunner runner =
            new QueryRunner(engine, new LastKnownCatalog(catalogs, false), (_, _, _, _, _) -> { }, watchdog);
    private final MockMvcTester http = MockMvcTester.of(
            new NativeQueryController(runner, JsonMapper.shared()), new DataSourceController(runner));

    @AfterEach
    void stop() {
        watchdog.close();
        engine.close();
    }

    private MvcTestResult post(String path, String body) {
        return http.post().uri(path).content(body).exchange();
    }

    @Test
    void noRowsAreAnEmptyListUnderTheQuerysId() {
        assertThat(post("/druid/v2", SCAN.formatted("mine")))
                .hasStatusOk()
                .hasContentType("application/json")
                .hasHeader("X-Druid-Query-Id", "mine")
                .hasBodyTextEqualTo("[]");
        assertThat(post("/druid/v2?pretty", SCAN.formatted("mine"))).hasBodyTextEqualTo("[ ]");
    }

    @Test
    void anIdThatCannotGoInAHeaderIsRefused() {
        assertThat(post("/druid/v2", SCAN.formatted("a\\r\\nb"))).failure().hasMessageContaining("[queryId]");
    }

    @Test
    void aBodyThatIsNoQueryIsRefused() {
        assertThat(post("/druid/v2", "")).failure().hasMessageContaining("Invalid request: A value is required");
        assertThat(post("/druid/v2", "[1]")).failure().hasMessageContaining("It must be an object, not [1]");
    }

    @Test
    void deletingCancelsTheQueryAndIsAcceptedEvenWhenItIsGone() {
        try (RunningQuery query = runner.start("slow", Map.of())) {
            assertThat(http.delete().uri("/druid/v2/slow")).hasStatus(202);

            assertThatThrownBy(query::checkpoint).hasMessageContaining("cancelled");
        }
        assertThat(http.delete().uri("/druid/v2/slow")).hasStatus(202);
    }

    @Test
    void tablesAreListedWithoutTheirTimeColumn() {
        catalog.commit("clicks");

        assertThat(http.get().uri("/druid/v2/datasources")).hasBodyTextEqualTo("[\"clicks\"]");
        assertThat(http.get().uri("/druid/v2/datasources/clicks"))
                .hasBodyTextEqualTo("{\"dimensions\":[],\"metrics\":[]}");
    }
}
