package dev.rowan.metadata.supervisor;

import static java.util.Objects.requireNonNull;

import dev.rowan.contracts.supervisor.IdempotencyKeys;
import dev.rowan.metadata.catalog.Entry;
import dev.rowan.metadata.database.Database;
import java.util.List;
import javax.sql.DataSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.web.bind.annotation.RestController;

@RestController
class StoredIdempotencyKeys implements IdempotencyKeys {
    private final Database database;
    private final JdbcTemplate jdbc;

    StoredIdempotencyKeys(Database database, DataSource source) {
        this.database = database;
        this.jdbc = new JdbcTemplate(source);
    }

    @Override
    public List<String> settle(String scope, List<Entry> entries) {
        return database.write(_ -> {
            entries.stream().mapToLong(Entry::time).min().ifPresent(oldest -> jdbc.update(
                    "delete from idempotency_key where scope = ? and created_at < ?",
                    scope, oldest - LIFETIME.toMillis()));
            return entries.stream().map(entry -> settle(scope, entry)).toList();
        });
    }

    private String settle(String scope, Entry entry) {
        int added = jdbc.update("insert into idempotency_key values (?, ?, ?, ?) on conflict do nothing",
                scope, entry.key(), entry.value(), entry.time());
        return added > 0 ? entry.value() : requireNonNull(jdbc.queryForObject(
                "select first_value from idempotency_key where scope = ? and name = ?",
                String.class, scope, entry.key()));
    }
}
