package dev.rowan.contracts.task;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * What has become of the input so far. Rows read = processed + processedWithError + thrownAway + unparseable.
 *
 * @param totalBytes what {@code processedBytes} will reach, or 0 if that is not known
 * @param unparseableEvents some of the rejected rows, each in the shape that the task's report shows
 */
public record TaskProgress(
        long processed,
        long processedWithError,
        long thrownAway,
        long unparseable,
        long processedBytes,
        long totalBytes,
        List<Map<String, Object>> unparseableEvents) {
    public static final TaskProgress NONE = new TaskProgress(0, 0, 0, 0, 0, 0, List.of());

    public TaskProgress plus(TaskProgress other) {
        return new TaskProgress(
                processed + other.processed,
                processedWithError + other.processedWithError,
                thrownAway + other.thrownAway,
                unparseable + other.unparseable,
                processedBytes + other.processedBytes,
                totalBytes + other.totalBytes,
                Stream.concat(unparseableEvents.stream(), other.unparseableEvents.stream()).toList());
    }
}
