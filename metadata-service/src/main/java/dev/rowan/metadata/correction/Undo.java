package dev.rowan.metadata.correction;

import dev.rowan.contracts.catalog.Commit;
import dev.rowan.contracts.catalog.CommitRecord;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.time.Intervals;
import dev.rowan.metadata.catalog.Documents;
import dev.rowan.metadata.catalog.Entries;
import dev.rowan.metadata.catalog.Version;
import dev.rowan.metadata.catalog.Versions;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
public class Undo {
    private final Corrections corrections;
    private final Entries entries;
    private final Versions versions;
    private final Documents documents;

    /**
     * @param commit the version that the undo made
     * @param undone the version that it reverted, which the other fields but the rows describe
     */
    public record Reply(
            String dataSource,
            long commit,
            long undone,
            String kind,
            String task,
            List<String> intervals,
            long rowsBefore,
            long rowsAfter) {}

    Undo(Corrections corrections, Entries entries, Versions versions, Documents documents) {
        this.corrections = corrections;
        this.entries = entries;
        this.versions = versions;
        this.documents = documents;
    }

    @PostMapping("/rowan/v1/tables/{table}/undo")
    Reply undo(@PathVariable String table, @RequestParam(required = false) @Nullable Long commit) {
        // Chosen before any wait, or the change that it waits for would be the one to go.
        long version = commit != null ? commit : newestChange(table);
        return Corrections.patiently(() -> attempt(table, version));
    }

    /** Harmless to repeat. */
    public Reply attempt(String table, long version) {
        corrections.attempt("undo", () -> plan(table, version));
        CommitRecord undone = versions.record(table, version).orElseThrow();
        CommitRecord undo = versions.record(table, undone.undoneBy()).orElseThrow();
        return new Reply(
                table, undo.version(), version, undone.kind().label(), undone.author(),
                undone.intervals().stream().map(Intervals::format).toList(), undo.rowsBefore(), undo.rowsAfter());
    }

    private long newestChange(String table) {
        Version newest = versions.newest(table);
        if (newest.number() == 0) {
            throw new RowanException(RowanException.Category.NOT_FOUND, "There is no table named [" + table + "]");
        }
        Corrections.refuseView(table, newest.state().resolve(documents));
        return versions.newestStanding(table)
                .orElseThrow(() -> RowanException.invalid("Table [%s] has no change left that can be undone", table))
                .version();
    }

    private Commit plan(String table, long version) {
        Optional<CommitRecord> found = versions.record(table, version);
        if (found.filter(commit -> commit.undoneBy() != 0).isPresent()) {
            return new Commit(List.of());
        }
        if (version > 0 && version <= versions.keptFrom(table)) {
            throw RowanException.invalid(
                    "Commit %d cannot be undone: [%s] is no longer kept as it was before it", version, table);
        }
        CommitRecord target = found.orElseThrow(
                () -> RowanException.invalid("Table [%s] has no commit %d. See sys.commits", table, version));
        Corrections.refuseView(table, versions.newest(table).state().resolve(documents));
        Corrections.refuseView(table, versions.at(table, version - 1).state().resolve(documents));
        if (!target.kind().undoable()) {
            throw RowanException.invalid(
                    "Commit %d of [%s] is of the kind [%s], which cannot be undone", version, table,
                    target.kind().label());
        }
        return new UndoPlan(entries, versions, documents, target).make();
    }
}
