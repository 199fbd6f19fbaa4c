package dev.rowan.contracts.catalog;

import dev.rowan.contracts.Idempotent;
import dev.rowan.contracts.InternalPaths;
import dev.rowan.contracts.spec.KillSpec;
import java.time.Duration;
import java.util.List;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.service.annotation.GetExchange;
import org.springframework.web.service.annotation.HttpExchange;
import org.springframework.web.service.annotation.PostExchange;

/**
 * Decides which files may be deleted. A file is first condemned, in a transaction after which no commit can name it,
 * and deleted only once the queries and tasks that began before then have ended.
 */
@HttpExchange(InternalPaths.ROOT + "/garbage")
public interface Garbage {
    /** A query node tells of its oldest query this often, once that has run for as long. */
    Duration READER_REPORTS = Duration.ofSeconds(1);
    /** How long a condemned file waits for those reports. */
    Duration GRACE = READER_REPORTS.multipliedBy(3);

    /** @param createdAt epoch milliseconds */
    record Identity(String id, long createdAt) {}

    /** @param modifiedAt epoch milliseconds */
    record FoundFile(String key, long modifiedAt) {}

    /** This catalog's own, which a backup keeps. */
    @GetExchange("/identity")
    Identity identity();

    /** Condemns those of the files that no version has and that nobody can still be about to commit. */
    @Idempotent
    @PostExchange("/found")
    void found(@RequestBody List<FoundFile> files);

    /** Condemns the unused files, and ends the history that needed them. Returns how many there were. */
    @PostExchange("/kill")
    int kill(@RequestBody KillSpec spec);

    /** The storage keys of some files that may be deleted now. */
    @GetExchange("/due")
    List<String> due();

    @Idempotent
    @PostExchange("/deleted")
    void deleted(@RequestBody List<String> keys);

    /** Holds back what is condemned after the start of a query that is this old, for some seconds more. */
    @Idempotent
    @PostExchange("/reading")
    void reading(@RequestParam String node, @RequestParam long ageMillis);
}
