package dev.rowan.contracts.supervisor;

import dev.rowan.contracts.Idempotent;
import dev.rowan.contracts.InternalPaths;
import java.time.Duration;
import java.util.List;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.service.annotation.HttpExchange;
import org.springframework.web.service.annotation.PostExchange;

/** Remembers the first value that each key came with. */
@HttpExchange(InternalPaths.ROOT + "/idempotency-keys")
public interface IdempotencyKeys {
    /** A key is forgotten once its scope has seen one that is this much younger. */
    Duration LIFETIME = Duration.ofHours(24);
    /** The header by which a pushed Kafka record says that it may be a repeat. */
    String HEADER = "rowan-idempotency-key";

    /** For each entry, the first value of its key, which is its own unless the key was known. */
    @Idempotent
    @PostExchange
    List<String> settle(@RequestParam String scope, @RequestBody List<Entry> entries);

    /** @param time epoch milliseconds */
    record Entry(String key, String value, long time) {}
}
