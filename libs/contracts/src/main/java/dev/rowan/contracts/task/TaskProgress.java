package dev.rowan.contracts.task;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What has become of the input so far. Rows read = processed + processedWithError + thrownAway + unparseable +
 * duplicates.
 *
 * @param totalBytes what {@code processedBytes} will reach, or 0 if that is not known
 * @param unparseableEvents some of the rejected rows, each in the shape that the task's report shows
 * @param dryRun what a dry run would have changed, in the shape that the task's report shows
 */
public record TaskProgress(
        long processed,
        long processedWithError,
        long thrownAway,
        long unparseable,
        long processedBytes,
        long totalBytes,
        List<Map<String, Object>> unparseableEvents,
        @JsonSetter(nulls = Nulls.AS_EMPTY) long duplicates,
        @Nullable Map<String, Object> dryRun) {

    public static final TaskProgress NONE = ofRows(0);

    @JsonCreator
    public TaskProgress {}

    public TaskProgress(
            long processed,
            long processedWithError,
            long thrownAway,
            long unparseable,
            long processedBytes,
            long totalBytes,
            List<Map<String, Object>> unparseableEvents) {
        this(processed, processedWithError, thrownAway, unparseable, processedBytes, totalBytes, unparseableEvents, 0,
                null);
    }

    /** For a task that reads no files. */
    public static TaskProgress ofRows(long processed) {
        return new TaskProgress(processed, 0, 0, 0, 0, 0, List.of());
    }

    public TaskProgress plus(TaskProgress other) {
        return new TaskProgress(
                processed + other.processed,
                processedWithError + other.processedWithError,
                thrownAway + other.thrownAway,
                unparseable + other.unparseable,
                processedBytes + other.processedBytes,
                totalBytes + other.totalBytes,
                Stream.concat(unparseableEvents.stream(), other.unparseableEvents.stream()).toList(),
                duplicates + other.duplicates,
                dryRun);
    }

    public TaskProgress withDryRun(Map<String, Object> report) {
        return new TaskProgress(
                processed, processedWithError, thrownAway, unparseable, processedBytes, totalBytes, unparseableEvents,
                duplicates, report);
    }
}
