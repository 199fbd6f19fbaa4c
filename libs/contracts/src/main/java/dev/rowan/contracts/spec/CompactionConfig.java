package dev.rowan.contracts.spec;

import dev.rowan.engine.time.Instants;
import dev.rowan.engine.time.Periods;
import java.util.List;
import org.joda.time.DateTimeZone;
import org.joda.time.Period;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Druid's configuration of one table's automatic compaction.
 *
 * @param skipOffset how far back from the table's newest row the target does not apply
 * @param json as it was given, with the defaults that Druid shows
 */
public record CompactionConfig(String table, Period skipOffset, CompactSpec.Target target, ObjectNode json) {
    private static final List<String> TARGET_KEYS =
            List.of("granularitySpec", "dimensionsSpec", "metricsSpec", "transformSpec", "tuningConfig");

    private static final int DEFAULT_PRIORITY = 25;
    private static final long DEFAULT_INPUT_BYTES = 100_000_000_000_000L;

    public static CompactionConfig parse(JsonNode given) {
        SpecObject config = new SpecObject(given, "").allow(String.join(" ", TARGET_KEYS) + """
                 type dataSource skipOffsetFromLatest taskPriority inputSegmentSizeBytes maxRowsPerSegment ioConfig
                engine taskContext projections
                """);
        ObjectNode json = given.asObject().deepCopy();
        json.put("taskPriority", config.number("taskPriority", 0, DEFAULT_PRIORITY));
        json.put("inputSegmentSizeBytes", config.number("inputSegmentSizeBytes", 1, DEFAULT_INPUT_BYTES));
        json.put("skipOffsetFromLatest", config.text("skipOffsetFromLatest", "P1D"));
        Period skipOffset = new SpecObject(json, "").parse("skipOffsetFromLatest", text -> {
            Period period = Periods.parse(text);
            var _ = Instants.checked(Periods.add(0, period, -1, DateTimeZone.UTC));
            return period;
        });
        return new CompactionConfig(
                config.parse("dataSource", DataSchema::checkedTableName),
                skipOffset,
                CompactSpec.Target.parse(new SpecObject(targetOf(json), "")),
                json);
    }

    /** The keys of a {@code compact} task that ask for this configuration's target. */
    public ObjectNode taskKeys() {
        return targetOf(json);
    }

    private static ObjectNode targetOf(ObjectNode config) {
        ObjectNode task = config.deepCopy().retain(TARGET_KEYS);
        if (config.hasNonNull("maxRowsPerSegment") && !task.hasNonNull("tuningConfig")) {
            task.putObject("tuningConfig").set("maxRowsPerSegment", config.get("maxRowsPerSegment"));
        }
        return task;
    }
}
