package dev.rowan.contracts.spec;

import dev.rowan.engine.time.Instants;
import dev.rowan.engine.time.Interval;
import java.time.Duration;
import java.time.format.DateTimeParseException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A stream to keep reading into a table: Druid's {@code kafka} supervisor, or Rowan's {@code push}, which reads the
 * topic that holds the table's pushed events.
 *
 * @param handoffPeriod the longest that rows should stay uncommitted, where the spec says so
 * @param partitionedById the user's word that repeats of an event always go to the same partition
 */
public record SupervisorSpec(
        String id,
        DataSchema schema,
        KafkaSource source,
        StreamFormat format,
        Partitioning partitioning,
        TimeWindow window,
        @Nullable Duration handoffPeriod,
        boolean partitionedById,
        boolean resetOffsetAutomatically,
        boolean suspended) {

    public static final String KAFKA = "kafka";
    public static final String PUSH = "push";

    /** From the second line on, these size and schedule Druid's tasks, and mean nothing here. */
    private static final String IO_KEYS = """
            type inputFormat lateMessageRejectionPeriod earlyMessageRejectionPeriod lateMessageRejectionStartDateTime
            replicas taskCount taskDuration startDelay period completionTimeout pollTimeout autoScalerConfig
            idleConfig stopTaskCount emitTimeLagMetrics lagAggregator
            """;
    private static final String KAFKA_KEYS = """
            topic topicPattern consumerProperties useEarliestOffset partitionedById stream useEarliestSequenceNumber
            configOverrides
            """;
    private static final String TUNING_KEYS = """
            type resetOffsetAutomatically maxRowsPerSegment partitionsSpec maxTotalRows appendableIndexSpec
            maxRowsInMemory maxBytesInMemory skipBytesInMemoryOverheadCheck intermediatePersistPeriod
            intermediateHandoffPeriod maxPendingPersists indexSpec indexSpecForIntermediatePersists
            reportParseExceptions maxParseExceptions maxSavedParseExceptions logParseExceptions
            handoffConditionTimeout segmentWriteOutMediumFactory workerThreads chatThreads chatAsync chatRetries
            httpTimeout shutdownTimeout offsetFetchPeriod numPersistThreads maxColumnsToMerge basePersistDirectory
            buildV9Directly skipSequenceNumberAvailabilityCheck repartitionTransitionDuration releaseLocksOnHandoff
            """;

    /** The event times that are stored. Rows outside it are thrown away, as if by a filter. */
    public record TimeWindow(long start, @Nullable Duration late, @Nullable Duration early) {
        public Interval at(long now) {
            long from = late == null ? start : Math.max(start, now - late.toMillis());
            return new Interval(
                    from, early == null ? Interval.ETERNITY.end() : Math.max(from, now + early.toMillis() + 1));
        }

        public boolean isOpen() {
            return start == Interval.ETERNITY.start() && late == null && early == null;
        }
    }

    /** Checks all but the expressions, filters, metrics and granularities, which are the planner's to read. */
    public static SupervisorSpec parse(JsonNode json) {
        SpecObject supervisor = new SpecObject(json, "");
        boolean push = supervisor.choice("type", null, KAFKA, PUSH).equals(PUSH);
        supervisor.allow("type id spec dataSchema ioConfig tuningConfig context suspended");
        // Older specs have the three parts at the top, and Druid shows a stored one with them in both places.
        SpecObject spec = supervisor.has("spec")
                ? supervisor.object("spec").allow("dataSchema ioConfig tuningConfig type context")
                : supervisor;
        SpecObject io = push ? spec.objectOrEmpty("ioConfig") : spec.object("ioConfig");
        io.allow(push ? IO_KEYS : IO_KEYS + KAFKA_KEYS).refuse("configOverrides", "Use consumerProperties.");
        SpecObject tuning = spec.objectOrEmpty("tuningConfig").allow(TUNING_KEYS);
        tuning.objectOrEmpty("partitionsSpec").choice("type", "dynamic", "dynamic");
        DataSchema schema = DataSchema.parse(spec.object("dataSchema"));
        return new SupervisorSpec(
                id(supervisor, schema.table(), push),
                schema,
                push ? KafkaSource.pushedTo(schema.table()) : KafkaSource.parse(io),
                push ? StreamFormatParser.parsePushed(io) : StreamFormatParser.parse(io.object("inputFormat")),
                Partitioning.parse(tuning, schema.dimensions()),
                window(io),
                duration(tuning, "intermediateHandoffPeriod"),
                io.flag("partitionedById", false),
                tuning.flag("resetOffsetAutomatically", false),
                supervisor.flag("suspended", false));
    }

    public String table() {
        return schema.table();
    }

    public String type() {
        return source.equals(KafkaSource.pushedTo(table())) ? PUSH : KAFKA;
    }

    /** Offsets are kept by id, so a table's pushed events must always be read under the same one. */
    public static String pushId(String table) {
        return "push_" + table;
    }

    private static String id(SpecObject supervisor, String table, boolean push) {
        if (!push) {
            return supervisor.has("id") ? supervisor.parse("id", DataSchema::checkedTableName) : table;
        }
        if (!supervisor.text("id", pushId(table)).equals(pushId(table))) {
            throw supervisor.invalid("id", "can only be [" + pushId(table) + "] for this table's pushed events");
        }
        return pushId(table);
    }

    private static TimeWindow window(SpecObject io) {
        String startKey = "lateMessageRejectionStartDateTime";
        if (io.has(startKey) && io.has("lateMessageRejectionPeriod")) {
            throw io.invalid(startKey, "cannot be given together with lateMessageRejectionPeriod");
        }
        return new TimeWindow(
                io.has(startKey)
                        ? io.parse(startKey, text -> Instants.checked(Instants.parse(text)))
                        : Interval.ETERNITY.start(),
                duration(io, "lateMessageRejectionPeriod"),
                duration(io, "earlyMessageRejectionPeriod"));
    }

    private static @Nullable Duration duration(SpecObject io, String key) {
        if (!io.has(key)) {
            return null;
        }
        Matcher weeks = Pattern.compile("(?i)P(\\d{1,5})W").matcher(io.text(key));
        if (weeks.matches()) {
            return Duration.ofDays(7 * Long.parseLong(weeks.group(1)));
        }
        String complaint = "must be a period of weeks, days or less, such as PT1H, not [" + io.text(key) + "]";
        try {
            Duration duration = Duration.parse(io.text(key));
            if (duration.isNegative() || duration.toDays() > Integer.MAX_VALUE) {
                throw io.invalid(key, complaint);
            }
            return duration;
        } catch (DateTimeParseException _) {
            throw io.invalid(key, complaint);
        }
    }
}
