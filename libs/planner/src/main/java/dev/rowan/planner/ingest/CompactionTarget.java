package dev.rowan.planner.ingest;

import static java.util.Objects.requireNonNull;

import com.google.common.hash.Hashing;
import dev.rowan.contracts.catalog.SegmentSchema;
import dev.rowan.contracts.catalog.TableSnapshot;
import dev.rowan.contracts.spec.CompactSpec;
import dev.rowan.contracts.spec.DataSchema;
import dev.rowan.contracts.spec.Dimension;
import dev.rowan.contracts.spec.DimensionsSpec;
import dev.rowan.contracts.spec.Partitioning;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.table.Table;
import dev.rowan.engine.time.Granularity;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.time.Intervals;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import dev.rowan.planner.nativequery.Aggregators;
import dev.rowan.planner.nativequery.Clause;
import dev.rowan.planner.nativequery.Granularities;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;

/** What a compaction asks of rows, and whether the rows of some segment are like that already. */
public final class CompactionTarget {
    /** The schema property of rows that a target has reshaped. */
    private static final String RESHAPED = "reshapedBy";

    /** That of rows that have passed a filter. It must not see them again, as they may have lost its columns. */
    private static final String FILTERED = "filteredBy";

    /** The schema property that keeps the partitioning that was asked for, for later merges. */
    private static final String PARTITIONED = "partitionedBy";

    private static final JsonMapper JSON = JsonMapper.builder()
            .enable(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
            .enable(JsonNodeFeature.WRITE_PROPERTIES_SORTED)
            .build();

    private final CompactSpec.Target target;
    private final @Nullable Granularity chunks;
    private final @Nullable Granularity buckets;
    private final String shape;

    /** Refuses a target that no table could meet. */
    public CompactionTarget(CompactSpec.Target target) {
        this.target = target;
        chunks = granularity(target.segmentGranularity(), "segmentGranularity");
        buckets = granularity(target.queryGranularity(), "queryGranularity");
        DimensionsSpec dimensions = target.dimensions();
        List<@Nullable Object> parts = Arrays.asList(
                buckets == null ? null : buckets.toJson(),
                target.rollup(),
                dimensions == null ? null : List.of(dimensions.declared(), new TreeSet<>(dimensions.exclusions())),
                target.metrics(),
                target.filter());
        shape = digest(parts);
        LoadPlan.check(reshaping("any", SegmentSchema.raw(List.of(Field.TIME)), Granularity.DAY, Interval.ETERNITY));
    }

    public static void check(CompactSpec spec) {
        Granularity chunks = new CompactionTarget(spec.target()).chunks;
        Interval interval = spec.interval();
        if (chunks != null && !chunks.isAll() && !spec.mayBeUnaligned() && !interval.equals(Interval.ETERNITY)
                && LongStream.of(interval.start(), interval.end()).anyMatch(time -> chunks.bucketStart(time) != time)) {
            throw RowanException.invalid("The interval [%s] is not aligned with the segmentGranularity. Change it, or "
                    + "set ioConfig.allowNonAlignedInterval", Intervals.format(interval));
        }
    }

    private static @Nullable Granularity granularity(@Nullable JsonNode json, String key) {
        return json == null ? null : Granularities.parse(Clause.of(json, "granularitySpec." + key));
    }

    private static String digest(Object json) {
        return Hashing.murmur3_128().hashBytes(JSON.writeValueAsBytes(json)).toString();
    }

    public @Nullable Granularity chunks() {
        return chunks;
    }

    public @Nullable Partitioning partitioning() {
        return target.partitioning();
    }

    /** Segments can be merged if this is the same for them. */
    public static SegmentSchema kindOf(SegmentSchema schema) {
        Map<String, Object> properties = new TreeMap<>(schema.properties());
        properties.remove(PARTITIONED);
        return new SegmentSchema(
                List.of(), schema.aggregators(), schema.queryGranularity(), schema.rollup(), Map.of(), properties);
    }

    public static Optional<Partitioning> partitioningOf(SegmentSchema schema) {
        return Optional.ofNullable(schema.properties().get(PARTITIONED))
                .map(json -> JSON.readValue(json.toString(), Partitioning.class));
    }

    /** The schema of rows that have been partitioned as this target asks. */
    public SegmentSchema partitioned(SegmentSchema schema) {
        return partitioning() == null
                ? schema
                : schema.withProperty(PARTITIONED, JSON.writeValueAsString(partitioning()));
    }

    public boolean isMetBy(SegmentRef segment, SegmentSchema schema) {
        return !reshapes(schema)
                && (chunks == null || chunks.bucket(segment.minTime()).equals(segment.chunk()))
                && (partitioning() == null || partitioningOf(schema).equals(Optional.of(partitioning())));
    }

    /** Whether it may change what such rows say, and not only where they lie. */
    public boolean reshapes(SegmentSchema schema) {
        boolean differs = target.filter() != null
                || target.dimensions() != null
                || target.metrics() != null
                || (target.rollup() != null && target.rollup() != schema.rollup())
                || !coarsest(schema).equals(Granularity.fromJson(schema.queryGranularity()));
        return differs && !shape.equals(schema.properties().get(RESHAPED));
    }

    private Granularity coarsest(SegmentSchema schema) {
        Granularity stored = Granularity.fromJson(schema.queryGranularity());
        boolean keeps = buckets == null
                || stored.isAll()
                || (!buckets.isAll() && buckets.averageMillis() < stored.averageMillis());
        return keeps ? stored : requireNonNull(buckets);
    }

    /** The load that reshapes rows of this schema, and puts them into the time chunks within an interval. */
    public DataSchema reshaping(String table, SegmentSchema stored, Granularity outputChunks, Interval within) {
        JsonNode filter = target.filter();
        List<DataSchema.Metric> kept = DataSchema.metricsOf(stored.aggregators());
        List<DataSchema.Metric> metrics = target.metrics() == null
                ? kept
                : target.metrics().stream().map(metric -> continued(metric, kept)).toList();
        return DataSchema.ofStoredRows(
                table,
                dimensions(stored, metrics),
                metrics,
                new DataSchema.GranularitySpec(
                        JSON.valueToTree(outputChunks.toJson()),
                        JSON.valueToTree(coarsest(stored).toJson()),
                        Objects.requireNonNullElse(target.rollup(), stored.rollup()),
                        within.equals(Interval.ETERNITY) ? List.of() : List.of(Intervals.format(within))),
                filter == null || digest(filter).equals(stored.properties().get(FILTERED)) ? null : filter);
    }

    /** The schema that such a load's segment is stored with. */
    public SegmentSchema reshaped(SegmentSchema loaded, SegmentSchema stored) {
        SegmentSchema schema = partitioned(new SegmentSchema(
                loaded.fields(), loaded.aggregators(), loaded.queryGranularity(), loaded.rollup(),
                stored.timestampSpec(), stored.properties()).withProperty(RESHAPED, shape));
        return target.filter() == null ? schema : schema.withProperty(FILTERED, digest(target.filter()));
    }

    /** As in Druid, a metric that the rows have already is merged: a count goes on counting events, not rows. */
    private static DataSchema.Metric continued(DataSchema.Metric wanted, List<DataSchema.Metric> stored) {
        if (stored.stream().noneMatch(metric -> metric.name().equals(wanted.name()))) {
            return wanted;
        }
        Clause aggregator = Clause.of(wanted.aggregator(), "metricsSpec[" + wanted.name() + "]");
        return new DataSchema.Metric(wanted.name(), JSON.valueToTree(Aggregators.combining(aggregator)));
    }

    private List<Dimension> dimensions(SegmentSchema stored, List<DataSchema.Metric> metrics) {
        DimensionsSpec wanted = target.dimensions();
        Map<String, Dimension> dimensions = new LinkedHashMap<>();
        if (wanted != null) {
            wanted.declared().forEach(dimension -> dimensions.put(dimension.name(), dimension));
        }
        for (Field field : stored.fields()) {
            String name = field.name();
            boolean kept = wanted == null
                    || (wanted.discovery() != DimensionsSpec.Discovery.NONE && !wanted.exclusions().contains(name));
            if (kept && !field.hidden() && !field.equals(Field.TIME) && !stored.aggregators().containsKey(name)) {
                DataType type = field.type().equals(DataType.MULTI_STRING) ? DataType.STRING : field.type();
                dimensions.putIfAbsent(name, new Dimension(name, type, Dimension.MultiValueHandling.ARRAY));
            }
        }
        metrics.forEach(metric -> dimensions.remove(metric.name()));
        return List.copyOf(dimensions.values());
    }

    /** Refuses a table that the target cannot apply to, such as one that lacks a column that it reads. */
    public void check(TableSnapshot snapshot) {
        Table table = snapshot.table();
        if (snapshot.state().properties().source() != null) {
            throw RowanException.invalid("[%s] is a view, which is compacted with its table", table.name());
        }
        for (SegmentSchema schema : snapshot.schemas().stream().filter(this::reshapes).toList()) {
            if (schema.properties().containsKey(SegmentSchema.ROLLUP_DEFINITION)) {
                throw RowanException.invalid("The rows of [%s] are as its rollupSql defines them, so compaction can "
                        + "change only their segmentGranularity and partitioning", table.name());
            }
            LoadPlan plan = new LoadPlan(
                    reshaping(table.name(), schema, Granularity.DAY, Interval.ETERNITY), _ -> Optional.of(Map.of()));
            Stream.of(
                            plan.schema().dimensions().declared().stream().map(Dimension::name),
                            plan.metricInputs().stream().map(LoadPlan.MetricInput::field),
                            plan.transformInputs().stream())
                    .flatMap(names -> names)
                    .filter(name -> table.field(name).isEmpty())
                    .forEach(name -> {
                        throw RowanException.invalid("The table [%s] has no column [%s]", table.name(), name);
                    });
            for (String name : schema.properties().containsKey(RESHAPED) ? plan.transformInputs() : List.<String>of()) {
                if (schema.fields().stream().noneMatch(field -> field.name().equals(name))) {
                    throw RowanException.invalid("The filter reads [%s], which an earlier compaction took from rows "
                            + "of [%s], so it cannot tell which of them to keep", name, table.name());
                }
            }
        }
    }
}
