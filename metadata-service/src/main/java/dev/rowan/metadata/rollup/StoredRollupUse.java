package dev.rowan.metadata.rollup;

import dev.rowan.contracts.catalog.RollupUseStore;
import dev.rowan.metadata.database.Database;
import java.util.Map;
import java.util.stream.Collectors;
import org.springframework.web.bind.annotation.RestController;

/** The counts behind {@code sys.rollups}. */
@RestController
class StoredRollupUse implements RollupUseStore {
    private final Database database;
    private final RollupUses uses;

    StoredRollupUse(Database database, RollupUses uses) {
        this.database = database;
        this.uses = uses;
    }

    @Override
    public void add(Map<String, Long> queries) {
        database.update(_ -> queries.forEach((id, count) -> {
            RollupUse use = uses.findById(id).orElseGet(() -> new RollupUse(id));
            use.queries += count;
            uses.save(use);
        }));
    }

    @Override
    public Map<String, Long> totals() {
        return uses.findAll().stream().collect(Collectors.toMap(use -> use.id, use -> use.queries));
    }
}
