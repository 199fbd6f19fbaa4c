package dev.rowan.query.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import org.junit.jupiter.api.Test;

class LastKnownCatalogTest {
    private static final Map<String, Object> ALLOWING = Map.of("allowStaleCatalog", true);

    private final FakeCatalog catalog = new FakeCatalog();
    private final CatalogCache cache = new CatalogCache(catalog, catalog);

    @Test
    void onlyAQueryThatOptsInIsAnsweredWhileTheCatalogIsDown() {
        LastKnownCatalog lastKnown = new LastKnownCatalog(cache, false);
        catalog.commit("never read");
        lastKnown.update();
        catalog.down = true;

        assertThat(lastKnown.sourceFor(ALLOWING).get().table("never read")).isPresent();
        assertThatThrownBy(lastKnown.sourceFor(Map.of())::get).hasMessage("The catalog is down");
    }

    @Test
    void aQueryCanOptOutOfTheOperatorsChoice() {
        LastKnownCatalog lastKnown = new LastKnownCatalog(cache, true);
        lastKnown.update();
        catalog.down = true;

        assertThat(lastKnown.sourceFor(Map.of()).get().revision()).isZero();
        assertThatThrownBy(lastKnown.sourceFor(Map.of("allowStaleCatalog", "false"))::get)
                .hasMessage("The catalog is down");
    }

    @Test
    void optingInMissesNoCommitWhileTheCatalogIsUp() {
        LastKnownCatalog lastKnown = new LastKnownCatalog(cache, false);
        lastKnown.update();

        catalog.commit("new");

        assertThat(lastKnown.sourceFor(ALLOWING).get().tableNames()).containsExactly("new");
    }
}
