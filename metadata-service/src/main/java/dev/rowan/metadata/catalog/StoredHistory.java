package dev.rowan.metadata.catalog;

import dev.rowan.contracts.catalog.CatalogHistory;
import dev.rowan.contracts.catalog.CommitRecord;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.time.Instants;
import java.util.List;
import java.util.Optional;
import org.springframework.web.bind.annotation.RestController;

@RestController
class StoredHistory implements CatalogHistory {
    private final Versions versions;

    StoredHistory(Versions versions) {
        this.versions = versions;
    }

    @Override
    public List<CommitRecord> commits() {
        return versions.records();
    }

    @Override
    public Optional<CommitRecord> newestUndoable(String table) {
        return versions.newestStanding(table).filter(commit -> commit.version() > versions.keptFrom(table));
    }

    @Override
    public long versionAt(String table, long time) {
        Version version = versions.atTime(table, time);
        long keptFrom = versions.keptFrom(table);
        if (version.number() < keptFrom) {
            throw RowanException.invalid(
                    "Table [%s] is no longer kept as it was at %s. Its history begins at %s",
                    table, Instants.format(time), Instants.format(versions.at(table, keptFrom).committedAt()));
        }
        if (!version.state().exists()) {
            throw RowanException.invalid("Table [%s] did not exist at %s", table, Instants.format(time));
        }
        return version.number();
    }
}
