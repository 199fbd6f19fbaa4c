package dev.rowan.metadata.upkeep;

import dev.rowan.contracts.catalog.Garbage;
import dev.rowan.contracts.spec.KillSpec;
import dev.rowan.metadata.database.Database;
import dev.rowan.metadata.database.Sql;
import dev.rowan.service.Settings;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import org.springframework.web.bind.annotation.RestController;

@RestController
class StoredGarbage implements Garbage {
    private static final int DUE_AT_ONCE = 1000;
    /** A query node's word outlasts a pause or a change of the metadata service. */
    private static final Duration READER_HOLD = Duration.ofSeconds(30);

    private final Database database;
    private final Sql sql;
    private final Condemned condemned;
    private final History history;
    private final Clock clock;
    private final Duration orphanAge;

    StoredGarbage(Database database, Sql sql, Condemned condemned, History history, Clock clock, Settings settings) {
        this.database = database;
        this.sql = sql;
        this.condemned = condemned;
        this.history = history;
        this.clock = clock;
        this.orphanAge = settings.duration("ROWAN_ORPHAN_AGE", Duration.ofHours(1));
        if (findIdentity().isEmpty()) {
            database.update(write -> sql.update(
                    "insert into catalog_identity select ?, ? where not exists (select 1 from catalog_identity)",
                    UUID.randomUUID().toString(), write.now()));
        }
    }

    @Override
    public Identity identity() {
        return findIdentity().orElseThrow();
    }

    private Optional<Identity> findIdentity() {
        return sql.first(
                "select id, created_at from catalog_identity",
                (row, _) -> new Identity(row.getString(1), row.getLong(2)));
    }

    /** The age only spares writers a wasted effort: one that is slower still is refused when it commits. */
    @Override
    public void found(List<FoundFile> files) {
        database.update(write -> {
            long before = Math.min(write.now(), oldestTask()) - orphanAge.toMillis();
            condemned.addUnreferenced(
                    write, files.stream().filter(file -> file.modifiedAt() < before).map(FoundFile::key).toList());
        });
    }

    @Override
    public int kill(KillSpec spec) {
        return history.kill(spec);
    }

    @Override
    public List<String> due() {
        long now = clock.millis();
        long oldestQuery = sql
                .first("select since from long_reader where held_until >= ? order by since", Sql.NUMBER, now)
                .orElse(now);
        return condemned.before(Math.min(now - GRACE.toMillis(), Math.min(oldestQuery, oldestTask())), DUE_AT_ONCE);
    }

    /** When the oldest running task that may read or write files began. */
    private long oldestTask() {
        return sql.first(
                "select started_at from task where state in ('RUNNING', 'WAITING') and type <> ? order by started_at",
                Sql.NUMBER, KillSpec.TYPE).orElse(Long.MAX_VALUE);
    }

    @Override
    public void deleted(List<String> keys) {
        database.update(write -> condemned.markDeleted(write, keys));
    }

    @Override
    public void reading(String node, long ageMillis) {
        // Taken before the write, which may have to wait.
        long since = clock.millis() - ageMillis - READER_REPORTS.toMillis();
        database.update(write -> {
            sql.update("delete from long_reader where node_id = ? or held_until < ?", node, write.now());
            sql.update("insert into long_reader values (?, ?, ?)", node, since, write.now() + READER_HOLD.toMillis());
        });
    }
}
