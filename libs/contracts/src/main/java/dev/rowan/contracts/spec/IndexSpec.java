package dev.rowan.contracts.spec;

import java.util.List;
import tools.jackson.databind.JsonNode;

/**
 * A batch load: Druid's {@code index_parallel} or {@code index} task.
 *
 * @param maxParseExceptions how many unreadable rows may be skipped
 */
public record IndexSpec(
        DataSchema schema,
        InputSourceSpec source,
        InputFormatSpec format,
        Mode mode,
        Partitioning partitioning,
        long maxParseExceptions) {
    public static final List<String> TASK_TYPES = List.of("index_parallel", "index");

    /** Most of these size Druid's processes and buffers, and mean nothing here. */
    static final String TUNING_KEYS = """
            type partitionsSpec forceGuaranteedRollup maxRowsPerSegment targetPartitionSize numShards
            partitionDimensions maxParseExceptions reportParseExceptions maxSavedParseExceptions logParseExceptions
            appendableIndexSpec maxRowsInMemory maxBytesInMemory skipBytesInMemoryOverheadCheck maxTotalRows
            splitHintSpec indexSpec indexSpecForIntermediatePersists maxPendingPersists pushTimeout publishTimeout
            segmentWriteOutMediumFactory maxNumSubTasks maxNumConcurrentSubTasks maxRetry taskStatusCheckPeriodMs
            chatHandlerTimeout chatHandlerNumRetries maxNumSegmentsToMerge totalNumMergeTasks maxColumnsToMerge
            awaitSegmentAvailabilityTimeoutMillis maxAllowedLockCount numPersistThreads rowFlushBoundary
            buildV9Directly forceExtendableShardSpecs ignoreInvalidRows
            """;

    /** What happens to the rows that the table already has. */
    public enum Mode {
        APPEND,
        /** Replaces each time chunk that gets new rows. */
        OVERWRITE,
        /** Also empties the rest of the spec's intervals. */
        DROP_EXISTING
    }

    /** Checks all but the expressions, filters, metrics and granularities, which are the planner's to read. */
    public static IndexSpec parse(JsonNode json) {
        SpecObject task = new SpecObject(json, "");
        task.choice("type", null, TASK_TYPES.toArray(String[]::new));
        task.allow("type id groupId resource spec context dataSource");
        var _ = isDryRun(json);
        // Druid's console puts the task's type inside the spec too.
        SpecObject spec = task.object("spec").allow("dataSchema ioConfig tuningConfig type context");
        SpecObject io = spec.object("ioConfig")
                .refuse("firehose", "Use inputSource and inputFormat.")
                .allow("type inputSource inputFormat appendToExisting dropExisting firehose");
        SpecObject tuning = spec.objectOrEmpty("tuningConfig").allow(TUNING_KEYS);
        DataSchema schema = DataSchema.parse(spec.object("dataSchema"));
        long tolerated = tuning.flag("reportParseExceptions", false) ? 0 : tuning.number("maxParseExceptions", 0, 0);
        InputSourceSpec source = InputSourceParser.parse(io.object("inputSource"));
        return new IndexSpec(
                schema,
                source,
                InputFormatParser.parse(io, source),
                mode(io, schema),
                Partitioning.parse(tuning, schema.dimensions()),
                tolerated);
    }

    /** Whether a task of any type is to do all but commit. */
    public static boolean isDryRun(JsonNode json) {
        SpecObject task = new SpecObject(json, "");
        return task.objectOrEmpty("context").flag("dryRun", false)
                || task.objectOrEmpty("spec").objectOrEmpty("context").flag("dryRun", false);
    }

    private static Mode mode(SpecObject io, DataSchema schema) {
        boolean append = io.flag("appendToExisting", false);
        if (!io.flag("dropExisting", false)) {
            return append ? Mode.APPEND : Mode.OVERWRITE;
        }
        if (append) {
            throw io.invalid("dropExisting", "cannot be true together with appendToExisting");
        }
        if (schema.granularity().intervals().isEmpty()) {
            throw io.invalid("dropExisting", "needs granularitySpec.intervals, which say what to drop");
        }
        return Mode.DROP_EXISTING;
    }
}
