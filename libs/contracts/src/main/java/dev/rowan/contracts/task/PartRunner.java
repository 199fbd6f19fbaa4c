package dev.rowan.contracts.task;

import dev.rowan.contracts.InternalPaths;
import dev.rowan.contracts.catalog.NewSegment;
import dev.rowan.engine.error.RowanException;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.service.annotation.DeleteExchange;
import org.springframework.web.service.annotation.GetExchange;
import org.springframework.web.service.annotation.HttpExchange;
import org.springframework.web.service.annotation.PostExchange;

/** A segment node that writes the segments for some of another node's task. Only that other node commits. */
@HttpExchange(InternalPaths.ROOT + "/parts")
public interface PartRunner {
    /**
     * A range of a load's bytes, counted as if its files lay end to end.
     *
     * @param id new for each try
     * @param listing a digest of all the load's files, by which a node knows that it sees the same ones
     * @param lookups those that the spec uses, as the task found them
     */
    record Part(
            String id,
            String payload,
            String listing,
            long fromByte,
            long toByte,
            Map<String, Map<String, String>> lookups) {}

    /** @param emptyFields those that the spec names and that no record had a value for */
    record Written(List<NewSegment> segments, Set<String> emptyFields) {}

    record Failure(RowanException.Category category, String message) {}

    /** A part that has neither result nor failure is still running. */
    record Status(TaskProgress progress, @Nullable Written result, @Nullable Failure failure) {}

    /** Returns at once. The part is discarded if the caller stops asking before it has been given the result. */
    @PostExchange
    void start(@RequestBody Part part);

    /** Once this has given a result, its files are the caller's to commit or delete. */
    @GetExchange
    Status status(@RequestParam String id);

    /** Stops the part and deletes its files, which the caller promises never to commit. */
    @DeleteExchange
    void discard(@RequestParam String id);
}
