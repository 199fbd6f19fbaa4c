package dev.rowan.contracts.catalog;

import dev.rowan.contracts.InternalPaths;
import java.util.Map;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.service.annotation.GetExchange;
import org.springframework.web.service.annotation.HttpExchange;
import org.springframework.web.service.annotation.PostExchange;

/** How many queries each rollup has served, on all query nodes together. */
@HttpExchange(InternalPaths.ROOT + "/rollup-use")
public interface RollupUseStore {
    @PostExchange
    void add(@RequestBody Map<String, Long> queries);

    @GetExchange
    Map<String, Long> totals();
}
