package dev.rowan.query.run;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.contracts.lookup.Lookup;
import dev.rowan.engine.table.Catalog;
import dev.rowan.engine.table.Table;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class CatalogCacheTest {
    private final FakeCatalog catalog = new FakeCatalog();
    private final CatalogCache cache = new CatalogCache(catalog, catalog);

    @Test
    void onlyWhatChangedIsFetchedAgain() {
        catalog.commit("clicks");
        catalog.commit("orders");
        for (int query = 0; query < 3; query++) {
            cache.current().table("clicks");
            cache.current().table("orders");
        }
        catalog.commit("orders");
        cache.current().table("clicks");
        cache.current().table("orders");

        assertThat(catalog.fetches).containsExactly("head", "clicks@1", "orders@1", "head", "orders@2");
    }

    @Test
    void aQueryKeepsItsVersionsWhileTheNextOneSeesTheCommit() {
        catalog.commit("clicks");
        Catalog earlier = cache.current();
        catalog.commit("clicks");
        catalog.commit("orders");

        assertThat(cache.current().table("clicks")).map(Table::version).contains(2L);
        assertThat(earlier.table("clicks")).map(Table::version).contains(1L);
        assertThat(earlier.tableNames()).containsExactly("clicks");
    }

    @Test
    void lookupsFollowTheirChanges() {
        catalog.put(List.of(new Lookup(Lookup.DEFAULT_TIER, "names", "1", Map.of("NZ", "New Zealand"))));
        Catalog earlier = cache.current();
        earlier.lookup("names");
        catalog.put(List.of(new Lookup(Lookup.DEFAULT_TIER, "names", "2", Map.of("NZ", "Aotearoa"))));

        assertThat(cache.current().lookup("names")).contains(Map.of("NZ", "Aotearoa"));
        assertThat(earlier.lookup("names")).contains(Map.of("NZ", "New Zealand"));
        catalog.delete(Lookup.DEFAULT_TIER, "names");
        assertThat(cache.current().lookupNames()).isEmpty();
    }
}
