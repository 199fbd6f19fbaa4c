package dev.rowan.metadata.upkeep;

import dev.rowan.metadata.catalog.Entries;
import dev.rowan.metadata.catalog.Entry;
import dev.rowan.metadata.database.Sql;
import dev.rowan.metadata.database.Write;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.springframework.stereotype.Component;

/** The files that no version needs, from when that is decided until they have long been deleted. */
@Component
final class Condemned {
    /** Far longer than any writer can be paused and still hold what fences it. */
    private static final Duration REMEMBERED = Duration.ofDays(30);

    private final Sql sql;
    private final Entries entries;

    Condemned(Sql sql, Entries entries) {
        this.sql = sql;
        this.entries = entries;
    }

    /** Forgets ended entries, and condemns the files that had no others. */
    void release(Write write, List<Entry> ended) {
        entries.forget(ended);
        addUnreferenced(write, ended.stream().map(entry -> entry.segment().storageKey()).toList());
    }

    void addUnreferenced(Write write, List<String> keys) {
        Set<String> unreferenced = new HashSet<>(keys);
        unreferenced.removeAll(entries.referenced(keys));
        // One that was deleted and is there again was still being uploaded.
        sql.forEach("insert into condemned_file values (?, ?, false) on conflict (storage_key) do update"
                + " set deleted = false", unreferenced, key -> new Object[] {key, write.now()});
    }

    List<String> before(long time, int limit) {
        return sql.list("select storage_key from condemned_file where deleted = false and condemned_at < ? limit ?",
                Sql.TEXT, time, limit);
    }

    void markDeleted(Write write, List<String> keys) {
        sql.forEach("update condemned_file set deleted = true where storage_key = ?", keys, key -> new Object[] {key});
        sql.update("delete from condemned_file where deleted = true and condemned_at < ?",
                write.now() - REMEMBERED.toMillis());
    }
}
