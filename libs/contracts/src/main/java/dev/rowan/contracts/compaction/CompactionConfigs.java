package dev.rowan.contracts.compaction;

import dev.rowan.contracts.Idempotent;
import dev.rowan.contracts.InternalPaths;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.service.annotation.GetExchange;
import org.springframework.web.service.annotation.HttpExchange;
import org.springframework.web.service.annotation.PostExchange;

/** The compaction configurations that users have set, and the earlier ones of each table. */
@HttpExchange(InternalPaths.ROOT + "/compaction")
public interface CompactionConfigs {
    String CONFIG_PATH = "/druid/coordinator/v1/config/compaction";
    String STATUS_PATH = "/druid/coordinator/v1/compaction";

    /**
     * @param config the JSON, already validated, or null where it was deleted
     * @param setAt epoch milliseconds
     */
    record Entry(String table, @Nullable String config, long setAt) {}

    /** The JSON of each table's configuration. */
    @GetExchange
    Map<String, String> all();

    /** Newest first. */
    @GetExchange("/history")
    List<Entry> history(@RequestParam String table);

    /** The store notes the time. */
    @Idempotent
    @PostExchange
    void set(@RequestBody Entry entry);
}
