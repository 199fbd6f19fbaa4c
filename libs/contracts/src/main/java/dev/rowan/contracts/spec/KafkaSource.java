package dev.rowan.contracts.spec;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowan.contracts.event.Event;
import dev.rowan.engine.function.regex.JavaRegex;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The topics that a supervisor reads, and how to reach them.
 *
 * @param topics none where there is a pattern
 * @param pattern in RE2's syntax; it must match a topic's whole name
 * @param brokers each is {@code host:port}; none stands for the operator's own Kafka
 * @param properties the other settings of the client, checked and ready to use. They can hold secrets
 * @param useEarliestOffset where to start in a partition that has no committed offset: at its start, or else its end
 */
public record KafkaSource(
        List<String> topics,
        @Nullable String pattern,
        List<String> brokers,
        Map<String, String> properties,
        boolean useEarliestOffset) {

    public static final String PUSH_PREFIX = "rowan-push-";

    private static final Pattern TOPIC = Pattern.compile("(?!\\.\\.?$)[A-Za-z0-9._-]{1,249}");
    private static final int MAX_PATTERN_LENGTH = 1000;
    private static final int READABLE_LENGTH = 100;

    /** The hash tells apart the names that Kafka's alphabet does not. */
    public static KafkaSource pushedTo(String table) {
        String readable = table.substring(0, Math.min(table.length(), READABLE_LENGTH)).replaceAll("[^A-Za-z0-9]", "-");
        long hash = UUID.nameUUIDFromBytes(table.getBytes(UTF_8)).getLeastSignificantBits();
        String topic = PUSH_PREFIX + readable + "-" + HexFormat.of().toHexDigits(hash);
        return new KafkaSource(List.of(topic), null, List.of(), Map.of(), true);
    }

    static KafkaSource parse(SpecObject io) {
        if (io.has("topic") == io.has("topicPattern")) {
            throw io.invalid("topic", "or else topicPattern is required, but not both");
        }
        SpecObject properties = io.objectOrEmpty("consumerProperties");
        return new KafkaSource(
                io.has("topic") ? topics(io) : List.of(),
                io.has("topic") ? null : pattern(io),
                ConsumerProperties.brokers(properties),
                ConsumerProperties.parse(properties),
                io.flag("useEarliestOffset", false));
    }

    /** Those of a cluster's topics that are to be read. A pattern never takes in Kafka's or Rowan's own. */
    public List<String> select(Collection<String> existing) {
        if (pattern == null) {
            return topics.stream().filter(existing::contains).toList();
        }
        com.google.re2j.Pattern wanted = com.google.re2j.Pattern.compile(pattern);
        return existing.stream().filter(topic -> !isInternal(topic) && wanted.matches(topic)).sorted().toList();
    }

    /** Whether a partition's number is not enough to name it. */
    public boolean hasManyTopics() {
        return topics.size() != 1;
    }

    /** The topics or their pattern, as Druid's {@code stream} and {@code source} fields show them. */
    public String name() {
        return pattern == null ? String.join(",", topics) : pattern;
    }

    private static boolean isInternal(String topic) {
        return topic.startsWith("__") || topic.startsWith(PUSH_PREFIX) || topic.equals(Event.TOPIC);
    }

    private static List<String> topics(SpecObject io) {
        List<String> given = io.json().get("topic").isArray() ? io.texts("topic") : List.of(io.name("topic"));
        if (given.isEmpty()) {
            throw io.invalid("topic", "must not be empty");
        }
        for (String topic : given) {
            if (!TOPIC.matcher(topic).matches()) {
                throw io.invalid("topic", "cannot be [" + topic + "]. A topic's name has up to 249 letters, digits, "
                        + "dots, dashes and underscores. For several topics, give a list or a topicPattern");
            }
            if (topic.startsWith(PUSH_PREFIX) || topic.equals(Event.TOPIC)) {
                throw io.invalid("topic", "cannot be [" + topic + "], which is Rowan's own");
            }
        }
        return given.stream().distinct().toList();
    }

    private static String pattern(SpecObject io) {
        String pattern = io.name("topicPattern");
        if (pattern.length() > MAX_PATTERN_LENGTH) {
            throw io.invalid("topicPattern", "is longer than " + MAX_PATTERN_LENGTH + " characters");
        }
        return io.parse("topicPattern", JavaRegex::compile).pattern();
    }

    /** Leaves out the properties. */
    @Override
    public String toString() {
        return name() + " at " + brokers;
    }
}
