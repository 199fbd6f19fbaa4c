package dev.rowan.contracts.spec;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** The body of Druid's {@code resetOffsets}: where to go on reading in some partitions. */
public record OffsetsSpec(List<Offset> offsets) {
    private static final Pattern PARTITION = Pattern.compile("(?:(.+):)?(\\d{1,9})");

    public record Offset(String topic, int partition, long next) {}

    /** How Druid names a partition in these maps, and in a supervisor's status. */
    public static String nameOf(KafkaSource source, String topic, int partition) {
        return source.hasManyTopics() ? topic + ":" + partition : String.valueOf(partition);
    }

    public static OffsetsSpec parse(JsonNode json, KafkaSource source) {
        SpecObject body = new SpecObject(json, "").allow("type partitions");
        body.choice("type", "kafka", "kafka");
        SpecObject partitions = body.object("partitions")
                .allow("type stream topic partitionOffsetMap partitionSequenceNumberMap exclusivePartitions")
                .refuse("exclusivePartitions", "Give the first offset to read.");
        partitions.choice("type", "end", "end");
        String stream = partitions.text("stream", partitions.text("topic", source.name()));
        String key = partitions.has("partitionSequenceNumberMap") ? "partitionSequenceNumberMap" : "partitionOffsetMap";
        SpecObject given = partitions.object(key);
        Map<List<Object>, Offset> offsets = new LinkedHashMap<>();
        for (String name : given.json().propertyNames()) {
            Matcher partition = PARTITION.matcher(name);
            if (!partition.matches() || !given.has(name)) {
                throw given.invalid(name, "must map a partition's number, or topic:number, to an offset");
            }
            String topic = Objects.requireNonNullElse(partition.group(1), stream);
            if (source.select(List.of(topic)).isEmpty()) {
                throw given.invalid(
                        name, "is in topic [" + topic + "], but the supervisor reads [" + source.name() + "]");
            }
            int number = Integer.parseInt(partition.group(2));
            offsets.put(List.of(topic, number), new Offset(topic, number, given.number(name, 0, 0)));
        }
        if (offsets.isEmpty()) {
            throw partitions.invalid(key, "must not be empty");
        }
        return new OffsetsSpec(List.copyOf(offsets.values()));
    }
}
