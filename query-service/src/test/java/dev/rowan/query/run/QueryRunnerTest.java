package dev.rowan.query.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.contracts.scan.QueryOptions;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.error.RowanException.Category;
import dev.rowan.engine.exec.Engine;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.type.DataType;
import dev.rowan.fanout.Dispatcher;
import dev.rowan.service.connection.Watchdog;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class QueryRunnerTest {
    private static final Plan PLAN = new Plan.Values(List.of(DataType.LONG), List.of());

    private final Engine engine = new Engine(Path.of("unused"));
    private final Watchdog watchdog = new Watchdog();
    private final FakeCatalog catalog = new FakeCatalog();
    private final List<QueryOptions> dispatched = new ArrayList<>();

    @AfterEach
    void stop() {
        watchdog.close();
        engine.close();
    }

    @Test
    void aPlanThatOutlastsTheTimeoutIsStopped() {
        QueryRunner runner = runner((_, _, _, execution, _) -> {
            while (true) {
                execution.checkpoint();
                LockSupport.parkNanos(1_000_000);
            }
        });

        try (RunningQuery query = runner.start("slow", Map.of("timeout", 50))) {
            assertFails(() -> query.executor().rows(PLAN), Category.TIMEOUT);
        }
    }

    @Test
    void cancellingStopsEveryQueryWithThatIdAndNoOther() {
        QueryRunner runner = recordingRunner();

        try (RunningQuery first = runner.start("a", Map.of());
                RunningQuery second = runner.start("a", Map.of());
                RunningQuery other = runner.start("b", Map.of())) {
            assertThat(runner.cancel("a")).isTrue();

            assertFails(() -> first.executor().rows(PLAN), Category.CANCELED);
            assertFails(() -> second.executor().rows(PLAN), Category.CANCELED);
            assertThat(other.executor().rows(PLAN)).isEmpty();
        }
        assertThat(runner.cancel("b")).isFalse();
    }

    @Test
    void theContextReachesTheNodes() {
        run(Map.of());
        run(Map.of("timeout", "0", "useCache", "False", "populateCache", true));

        assertThat(dispatched.getFirst().timeoutMillis()).isBetween(200_000L, 300_000L);
        assertThat(dispatched.getFirst().withTimeout(0)).isEqualTo(new QueryOptions(0, true, true));
        assertThat(dispatched.getLast()).isEqualTo(new QueryOptions(0, false, true));
    }

    @Test
    void aBadContextValueIsRefusedByName() {
        assertThatThrownBy(() -> run(Map.of("timeout", -1))).hasMessageContainingAll("[timeout]", "[-1]");
        assertThatThrownBy(() -> run(Map.of("timeout", "soon"))).hasMessageContaining("[soon]");
        assertThatThrownBy(() -> run(Map.of("useCache", List.of()))).hasMessageContaining("[useCache]");
    }

    private void run(Map<String, Object> context) {
        try (RunningQuery query = recordingRunner().start("id", context)) {
            query.executor().rows(PLAN);
        }
    }

    private QueryRunner recordingRunner() {
        return runner((_, _, options, _, _) -> dispatched.add(options));
    }

    private QueryRunner runner(Dispatcher dispatcher) {
        LastKnownCatalog catalogs = new LastKnownCatalog(new CatalogCache(catalog, catalog), false);
        return new QueryRunner(engine, catalogs, dispatcher, watchdog);
    }

    private static void assertFails(Runnable work, Category category) {
        assertThatThrownBy(work::run)
                .isInstanceOfSatisfying(RowanException.class, e -> assertThat(e.category()).isEqualTo(category));
    }
}
