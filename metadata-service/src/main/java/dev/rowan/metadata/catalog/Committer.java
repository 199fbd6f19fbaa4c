package dev.rowan.metadata.catalog;

import dev.rowan.contracts.catalog.Commit;
import dev.rowan.contracts.catalog.Commits;
import dev.rowan.contracts.event.Event;
import dev.rowan.engine.time.Interval;
import dev.rowan.metadata.database.Database;
import dev.rowan.metadata.database.Sql;
import dev.rowan.metadata.database.Write;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.springframework.web.bind.annotation.RestController;

/** Asks the rules about a commit, and stores what they decide. A version's number is the catalog's revision. */
@RestController
public class Committer implements Commits {
    private final Database database;
    private final Sql sql;
    private final Versions versions;
    private final Entries entries;
    private final Documents documents;
    private final Grants grants;

    Committer(Database database, Sql sql, Versions versions, Entries entries, Documents documents, Grants grants) {
        this.database = database;
        this.sql = sql;
        this.versions = versions;
        this.entries = entries;
        this.documents = documents;
        this.grants = grants;
    }

    @Override
    public long commit(String key, Commit commit) {
        return database.write(write -> versions.madeBy(key).orElseGet(() -> apply(write, key, commit)));
    }

    /** Applies the commit as part of the write and returns the revision, or throws the reason why it may not. */
    public long apply(Write write, String author, Commit commit) {
        List<Draft> drafts = CommitRules.decide(commit, new StoredFacts(), author, write.revision() + 1, write.now());
        if (drafts.isEmpty()) {
            return write.revision();
        }
        long version = write.nextRevision();
        for (Draft draft : drafts) {
            documents.put(draft.documents);
            entries.end(draft.ended.values(), version, draft.kind);
            entries.begin(draft.table, draft.begun.values(), version);
            versions.add(draft.record(version, write.now(), author), draft.state(), draft.properties().source());
            write.announce(new Event.TableChanged(draft.table, version));
        }
        return version;
    }

    private final class StoredFacts implements Facts {
        @Override
        public Version newest(String table) {
            return versions.newest(table);
        }

        @Override
        public long keptFrom(String table) {
            return versions.keptFrom(table);
        }

        @Override
        public List<Entry> liveWithin(String table, List<Interval> intervals) {
            return entries.liveWithin(table, intervals);
        }

        @Override
        public Map<String, Entry> newestEntries(String table, Collection<String> ids) {
            return entries.newest(table, ids);
        }

        @Override
        public List<Entry> changedSince(String table, long revision) {
            return Stream.concat(
                    entries.begun(table, revision, Long.MAX_VALUE).stream(),
                    entries.ended(table, revision, Long.MAX_VALUE).stream()).toList();
        }

        @Override
        public List<Entry> statesOf(Collection<String> ids) {
            return entries.statesOf(ids);
        }

        @Override
        public List<String> condemned(Collection<String> keys) {
            return sql.among("select storage_key from condemned_file where storage_key", keys, Sql.TEXT);
        }

        @Override
        public <T> T document(String id, Class<T> type) {
            return documents.get(id, type);
        }

        @Override
        public List<Grant> leases(String table) {
            return grants.on(table);
        }
    }
}
