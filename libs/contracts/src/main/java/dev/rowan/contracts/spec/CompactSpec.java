package dev.rowan.contracts.spec;

import dev.rowan.engine.time.Interval;
import dev.rowan.engine.time.Intervals;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Druid's {@code compact} task.
 *
 * @param segments the ids of the segments and id files to merge; none for all those in the interval
 * @param mayBeUnaligned whether the interval may start or end within one of the new time chunks
 * @param automatic whether Rowan queued it by itself, in which case it gives way to every other writer
 */
public record CompactSpec(
        String table, Interval interval, List<String> segments, boolean mayBeUnaligned, Target target,
        boolean automatic) {

    public static final String TYPE = "compact";

    /** What the rows should be like afterwards. Whatever is null stays as it is. */
    public record Target(
            @Nullable JsonNode segmentGranularity,
            @Nullable JsonNode queryGranularity,
            @Nullable Boolean rollup,
            @Nullable DimensionsSpec dimensions,
            @Nullable List<DataSchema.Metric> metrics,
            @Nullable JsonNode filter,
            @Nullable Partitioning partitioning) {

        static Target parse(SpecObject spec) {
            SpecObject granularity =
                    spec.objectOrEmpty("granularitySpec").allow("type segmentGranularity queryGranularity rollup");
            SpecObject transform = spec.objectOrEmpty("transformSpec").allow("filter");
            DataSchema.checkFilter(transform, "filter", 0);
            SpecObject tuning = spec.objectOrEmpty("tuningConfig").allow(IndexSpec.TUNING_KEYS);
            DimensionsSpec dimensions = DimensionsSpec.parse(spec.objectOrEmpty("dimensionsSpec"));
            List<DataSchema.Metric> metrics = spec.objects("metricsSpec").stream().map(DataSchema::metric).toList();
            DataSchema.checkColumns(spec, dimensions, metrics);
            boolean partitions = Stream.of("partitionsSpec", "maxRowsPerSegment", "numShards").anyMatch(tuning::has);
            return new Target(
                    granularity(granularity.has("segmentGranularity") ? granularity : spec, "segmentGranularity"),
                    granularity(granularity, "queryGranularity"),
                    granularity.has("rollup") ? granularity.flag("rollup", true) : null,
                    dimensions.declared().isEmpty() && dimensions.exclusions().isEmpty() ? null : dimensions,
                    metrics.isEmpty() ? null : metrics,
                    transform.node("filter"),
                    partitions ? Partitioning.parse(tuning, dimensions) : null);
        }

        private static @Nullable JsonNode granularity(SpecObject spec, String key) {
            return spec.has(key) ? DataSchema.granularity(spec, key, "") : null;
        }
    }

    /** Checks all but the filter, metrics and granularities, which are the planner's to read. */
    public static CompactSpec parse(JsonNode json) {
        SpecObject task = new SpecObject(json, "").allow("""
                type id groupId resource dataSource ioConfig interval segments dimensionsSpec transformSpec metricsSpec
                segmentGranularity granularitySpec tuningConfig context compactionRunner projections
                """);
        var _ = IndexSpec.isDryRun(json);
        SpecObject io = task.objectOrEmpty("ioConfig").allow("type inputSpec dropExisting allowNonAlignedInterval");
        SpecObject input = task.has("ioConfig")
                ? io.object("inputSpec").allow("type interval sha256OfSortedSegmentIds segments")
                : task;
        List<String> segments = input.texts("segments");
        return new CompactSpec(
                task.parse("dataSource", DataSchema::checkedTableName),
                segments.isEmpty() ? input.parse("interval", Intervals::parse) : Interval.ETERNITY,
                segments,
                io.flag("allowNonAlignedInterval", false),
                Target.parse(task),
                task.objectOrEmpty("context").flag("automatic", false));
    }
}
