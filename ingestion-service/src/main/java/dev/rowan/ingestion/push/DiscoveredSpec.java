package dev.rowan.ingestion.push;

import dev.rowan.contracts.catalog.SegmentSchema;
import dev.rowan.contracts.spec.SupervisorSpec;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.time.Instants;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.joda.time.DateTimeZone;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** The supervisor that a first push gives its table: every field is kept, and nothing is rolled up. */
final class DiscoveredSpec {
    /** The first two can only be meant as the event's time. */
    private static final List<String> TIME_FIELDS = List.of(
            "__time", "timestamp", "@timestamp", "time", "ts", "event_time", "eventTime", "datetime", "created_at");
    private static final int CERTAIN_FIELDS = 2;
    /** Each unit is a thousandth of the one before. Any time from 1973 to 5138 has a size that fits only one. */
    private static final List<String> UNITS = List.of("posix", "auto", "micro", "nano");
    private static final double LEAST_SECONDS = 1e8;
    private static final String ARRIVAL = "__pushed_at";
    private static final String TOPIC = "__pushed_to";

    private DiscoveredSpec() {}

    /** @param stored the schemas of the table's segments, if it has any */
    static JsonNode of(String table, JsonNode event, Collection<SegmentSchema> stored) {
        for (SegmentSchema schema : stored) {
            if (!schema.aggregators().isEmpty() || schema.properties().containsKey(SegmentSchema.ROLLUP_DEFINITION)) {
                throw needsSpec("Table [" + table + "] holds metrics, which raw events would lack");
            }
        }
        ObjectNode supervisor = JsonNodeFactory.instance.objectNode().put("type", SupervisorSpec.PUSH);
        ObjectNode schema = supervisor.withObject("/spec/dataSchema").put("dataSource", table);
        schema.putObject("granularitySpec").put("segmentGranularity", "day").put("rollup", false);
        ObjectNode dimensions = schema.putObject("dimensionsSpec").put("useSchemaDiscovery", true);
        schema.set("timestampSpec", storedTime(event, stored).or(() -> eventTime(event)).orElseGet(() -> {
            dimensions.putArray("dimensionExclusions").add(TOPIC);
            supervisor.withObject("/spec/ioConfig/inputFormat")
                    .put("type", "kafka").put("timestampColumnName", ARRIVAL).put("topicColumnName", TOPIC)
                    .putObject("valueFormat").put("type", "json");
            return timestamp(ARRIVAL, "millis");
        }));
        return supervisor;
    }

    private static Optional<ObjectNode> storedTime(JsonNode event, Collection<SegmentSchema> stored) {
        return stored.stream()
                .map(SegmentSchema::timestampSpec)
                .filter(spec -> spec.get("column") instanceof String column && event.hasNonNull(column))
                .findFirst()
                .map(spec -> timestamp(
                        String.valueOf(spec.get("column")), Objects.toString(spec.get("format"), "auto")));
    }

    private static Optional<ObjectNode> eventTime(JsonNode event) {
        for (String field : TIME_FIELDS) {
            if (event.hasNonNull(field)) {
                boolean certain = TIME_FIELDS.indexOf(field) < CERTAIN_FIELDS;
                Optional<String> format = formatOf(event.get(field), certain);
                if (format.isPresent()) {
                    return Optional.of(timestamp(field, format.get()));
                }
                if (certain) {
                    throw needsSpec("The first event's [" + field + "] is neither ISO-8601 nor a number");
                }
            }
        }
        return Optional.empty();
    }

    /** @param certain whether a number is a time even if it is as small as a duration */
    private static Optional<String> formatOf(JsonNode value, boolean certain) {
        double number = value.isNumber() || value.isString() ? value.asDouble(Double.NaN) : Double.NaN;
        if (number >= LEAST_SECONDS) {
            return Optional.of(UNITS.get((int) Math.min(Math.log10(number / LEAST_SECONDS) / 3, UNITS.size() - 1)));
        }
        boolean isTime = Double.isNaN(number)
                ? value.isString() && Instants.tryParse(value.asString(), DateTimeZone.UTC) != null
                : certain;
        return isTime ? Optional.of("auto") : Optional.empty();
    }

    private static ObjectNode timestamp(String column, String format) {
        return JsonNodeFactory.instance.objectNode().put("column", column).put("format", format);
    }

    static RowanException needsSpec(String reason) {
        return RowanException.invalid(
                "%s. First post a supervisor of type [push] with the table's dataSchema", reason);
    }
}
