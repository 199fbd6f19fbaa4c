package dev.rowan.contracts.catalog;

import dev.rowan.contracts.InternalPaths;
import java.util.List;
import java.util.Optional;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.service.annotation.GetExchange;
import org.springframework.web.service.annotation.HttpExchange;

/** The versions that the catalog still keeps. */
@HttpExchange(InternalPaths.ROOT + "/history")
public interface CatalogHistory {
    /** Those of all tables, newest first. */
    @GetExchange
    List<CommitRecord> commits();

    /** The newest change of the table that a task or statement made, and that is not yet undone. */
    @GetExchange("/undoable")
    Optional<CommitRecord> newestUndoable(@RequestParam String table);

    /**
     * The version that was the newest at a time, also of a table that has since been dropped. Refuses a time at which
     * the table did not exist, or whose version is no longer kept.
     *
     * @param time epoch milliseconds
     */
    @GetExchange("/version")
    long versionAt(@RequestParam String table, @RequestParam long time);
}
