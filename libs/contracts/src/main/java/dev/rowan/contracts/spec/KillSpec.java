package dev.rowan.contracts.spec;

import dev.rowan.engine.time.Instants;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.time.Intervals;
import java.util.Set;
import tools.jackson.databind.JsonNode;

/**
 * A {@code kill} task: which of a table's unused segments go for good.
 *
 * @param interval must enclose a segment's time chunk
 * @param versions commit times, in epoch milliseconds; empty for any
 * @param unusedBy only segments that were already unused at this time
 */
public record KillSpec(String table, Interval interval, Set<Long> versions, long limit, long unusedBy) {
    public static final String TYPE = "kill";

    public static KillSpec parse(JsonNode json) {
        SpecObject task = new SpecObject(json, "")
                .allow("""
                        type id groupId resource dataSource interval versions limit batchSize markAsUnused context
                        maxUsedStatusLastUpdatedTime""")
                .refuse("markAsUnused", "Call markUnused first");
        task.objectOrEmpty("context").refuse("dryRun", "The unusedSegments endpoint lists what a kill would take");
        String unusedBy = "maxUsedStatusLastUpdatedTime";
        return new KillSpec(
                DataSchema.checkedTableName(task.name("dataSource")),
                task.parse("interval", Intervals::parse),
                SegmentChoice.versions(task),
                task.number("limit", 1, Long.MAX_VALUE),
                task.has(unusedBy) ? task.parse(unusedBy, Instants::parse) : Long.MAX_VALUE);
    }
}
