package dev.rowan.contracts.catalog;

import dev.rowan.contracts.Idempotent;
import dev.rowan.contracts.InternalPaths;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.service.annotation.HttpExchange;
import org.springframework.web.service.annotation.PostExchange;

/** Commits of writers that are not tasks, such as stream consumers. They hold no lease. */
@HttpExchange(InternalPaths.ROOT + "/commits")
public interface Commits {
    /**
     * Returns a revision that has the commit, or throws a {@link Conflict}. After a failure that is no refusal the
     * outcome is unknown: repeat the call, which then gives the version of the first, and delete no file meanwhile.
     *
     * @param key the idempotency key, unique to this commit
     */
    @Idempotent
    @PostExchange
    long commit(@RequestParam String key, @RequestBody Commit commit);
}
