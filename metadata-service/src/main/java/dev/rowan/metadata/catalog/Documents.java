package dev.rowan.metadata.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.rowan.metadata.database.Columns;
import dev.rowan.metadata.database.Sql;
import java.util.Map;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** Schemas and properties, each stored once under the hash of its JSON. */
@Component
public final class Documents {
    private static final long CACHED_CHARACTERS = 32 << 20;

    private final Sql sql;
    private final Cache<String, Read> cache = Caffeine.newBuilder()
            .maximumWeight(CACHED_CHARACTERS)
            .<String, Read>weigher((_, read) -> read.length())
            .executor(Runnable::run)
            .build();

    private record Read(Object value, int length) {}

    Documents(Sql sql) {
        this.sql = sql;
    }

    static String idOf(String json) {
        return UUID.nameUUIDFromBytes(json.getBytes(UTF_8)).toString();
    }

    public <T> T get(String id, Class<T> type) {
        Read read = cache.getIfPresent(id);
        if (read == null) {
            String json = sql.first("select json from stored_document where id = ?", Sql.TEXT, id).orElseThrow();
            read = new Read(Columns.fromJson(json, type), json.length());
            cache.put(id, read);
        }
        return type.cast(read.value());
    }

    void put(Map<String, String> jsonById) {
        sql.forEach("insert into stored_document (id, json) values (?, ?) on conflict do nothing", jsonById.entrySet(),
                document -> new Object[] {document.getKey(), document.getValue()});
    }
}
