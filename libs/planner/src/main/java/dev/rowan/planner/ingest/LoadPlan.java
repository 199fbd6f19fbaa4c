package dev.rowan.planner.ingest;

import dev.rowan.contracts.access.Caller;
import dev.rowan.contracts.spec.DataSchema;
import dev.rowan.engine.aggregate.AggregateCall;
import dev.rowan.engine.aggregate.Aggregates;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.time.Granularity;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.time.Intervals;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import dev.rowan.planner.expression.DruidExpression;
import dev.rowan.planner.expression.Scope;
import dev.rowan.planner.nativequery.Aggregator;
import dev.rowan.planner.nativequery.Aggregators;
import dev.rowan.planner.nativequery.Clause;
import dev.rowan.planner.nativequery.Filters;
import dev.rowan.planner.nativequery.Granularities;
import dev.rowan.planner.rollup.InputRollup;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeFactory;

/**
 * The parts of a load's schema that are written in Druid's query languages. An input's types are known only once it
 * has been read, and can change from batch to batch, so these are lowered on demand for the columns at hand.
 */
public final class LoadPlan {
    private static final String PATH = "spec.dataSchema.";
    private static final Expr NULL = Expr.nullOf(DataType.STRING);

    private final DataSchema schema;
    private final Function<String, Optional<Map<String, String>>> lookups;
    private final boolean readsTable;
    private final @Nullable InputRollup rollup;
    private final long now = System.currentTimeMillis();
    private final Granularity segmentGranularity;
    private final Granularity queryGranularity;
    private final List<Interval> intervals = new ArrayList<>();
    private final Map<String, DruidExpression> transforms = new LinkedHashMap<>();
    private final Set<String> inputFields = new LinkedHashSet<>();
    private final Set<MetricInput> metricInputs = new LinkedHashSet<>();

    /**
     * A field that a metric reads.
     *
     * @param type what its values must be, or null for whatever they are
     */
    public record MetricInput(String field, @Nullable DataType type) {}

    /** What the transforms compute, in the order of the spec, and which rows are kept. */
    public record Transformation(List<Expr> outputs, Expr filter) {}

    public LoadPlan(DataSchema schema, Function<String, Optional<Map<String, String>>> lookups) {
        this(schema, lookups, false);
    }

    /** @param readsTable whether the input is a stored table, whose columns may themselves be metrics */
    public LoadPlan(DataSchema schema, Function<String, Optional<Map<String, String>>> lookups, boolean readsTable) {
        this.readsTable = readsTable;
        this.schema = schema;
        this.lookups = lookups;
        DataSchema.GranularitySpec granularity = schema.granularity();
        segmentGranularity = granularity(granularity.segment(), "segmentGranularity");
        queryGranularity = granularity(granularity.query(), "queryGranularity");
        for (String interval : granularity.intervals()) {
            Clause clause = text(interval, "granularitySpec.intervals");
            intervals.add(clause.parse(Intervals::parse));
            if (intervals.getLast().start() == intervals.getLast().end()) {
                throw clause.invalid("[" + interval + "] holds no time. An interval stops short of its end");
            }
        }
        for (DataSchema.Transform transform : schema.transforms()) {
            transforms.put(transform.name(), expression(transform).parse(DruidExpression::parse));
        }
        // Lowering once over nulls finds the mistakes that no input can mend, and the fields that are read.
        transformation(field -> {
            inputFields.add(field);
            return NULL;
        }, Expr.nullOf(DataType.LONG));
        metrics(input -> {
            metricInputs.add(input);
            return NULL;
        }, Expr.nullOf(DataType.LONG));
        combiningAggregators();
        rollup = schema.rollupSql() == null ? null : new InputRollup(schema.rollupSql(), lookups);
    }

    /** Refuses a schema that no input could make work. Its lookups need exist only when it runs. */
    public static void check(DataSchema schema) {
        var _ = new LoadPlan(schema, Caller.current().checkingLookups(_ -> Optional.of(Map.of())));
    }

    public DataSchema schema() {
        return schema;
    }

    /** Null unless the schema has a {@code rollupSql}. */
    public @Nullable InputRollup rollup() {
        return rollup;
    }

    public Granularity segmentGranularity() {
        return segmentGranularity;
    }

    public Granularity queryGranularity() {
        return queryGranularity;
    }

    /** Condensed. All of time, where the spec names none. */
    public List<Interval> intervals() {
        return intervals.isEmpty() ? List.of(Interval.ETERNITY) : Interval.condense(intervals);
    }

    /** The names of the transforms, in order. */
    public Set<String> transformNames() {
        return Collections.unmodifiableSet(transforms.keySet());
    }

    /** The input fields that the transforms and the filter read. */
    public List<String> transformInputs() {
        return List.copyOf(inputFields);
    }

    /** The fields, from the input or from a transform, that the metrics read. */
    public List<MetricInput> metricInputs() {
        return List.copyOf(metricInputs);
    }

    /** As in Druid, a transform sees only the input, while the filter sees the transforms too. */
    public Transformation transformation(Function<String, Expr> fields, Expr time) {
        Scope input = scope(fields, time);
        List<Expr> outputs = new ArrayList<>();
        for (DataSchema.Transform transform : schema.transforms()) {
            DruidExpression parsed = Objects.requireNonNull(transforms.get(transform.name()));
            outputs.add(expression(transform).blame(() -> parsed.bind(input)));
        }
        Clause filter = Clause.of(schema.filter(), PATH + "transformSpec.filter");
        Scope transformed = input.with(List.copyOf(transforms.keySet()), outputs);
        return new Transformation(outputs, filter.isPresent() ? Filters.lower(filter, transformed) : Expr.Literal.TRUE);
    }

    /** One aggregator for each stored column: every metric, and after a first or last, the time of its event. */
    public List<Aggregator> metrics(Function<MetricInput, Expr> fields, Expr eventTime) {
        List<Aggregator> columns = new ArrayList<>();
        for (DataSchema.Metric metric : schema.metrics()) {
            Aggregator aggregator = lower(aggregator(metric), metric.name(), fields, eventTime);
            columns.add(aggregator);
            AggregateCall call = aggregator.call();
            if (call.function().equals("first") || call.function().equals("last")) {
                String extreme = call.function().equals("first") ? "min" : "max";
                columns.add(new Aggregator(
                        Field.eventTimeOf(metric.name()).name(),
                        Aggregates.call(extreme, call.arguments().get(1)).withFilter(call.filter()),
                        UnaryOperator.identity(),
                        UnaryOperator.identity()));
            }
        }
        return columns;
    }

    /** By metric, the JSON of the aggregator that merges its stored values. */
    public Map<String, Map<String, Object>> combiningAggregators() {
        Map<String, Map<String, Object>> aggregators = new LinkedHashMap<>();
        schema.metrics().forEach(metric -> aggregators.put(metric.name(), Aggregators.combining(aggregator(metric))));
        return aggregators;
    }

    /** A metric's filter sees fields as they are, even the one that the metric itself reads as a number. */
    private Aggregator lower(Clause metric, String name, Function<MetricInput, Expr> fields, Expr time) {
        if (!metric.type().equals("filtered")) {
            Scope typed = scope(field -> fields.apply(new MetricInput(field, inputType(metric, field))), time);
            Aggregator lowered = Aggregators.lower(metric, typed);
            return new Aggregator(name, lowered.call(), lowered.storer(), lowered.finalizer());
        }
        Aggregator inner = lower(metric.get("aggregator"), name, fields, time);
        Scope raw = scope(field -> fields.apply(new MetricInput(field, null)), time);
        Expr filter =
                Functions.and(List.of(inner.call().filter(), Filters.lower(metric.get("filter").required(), raw)));
        return new Aggregator(name, inner.call().withFilter(filter), inner.storer(), inner.finalizer());
    }

    /** Reading a field as the number that it must be refuses text that a cast would quietly make null. */
    private @Nullable DataType inputType(Clause aggregator, String field) {
        String type = aggregator.type();
        if (!field.equals(aggregator.get("fieldName").textOrNull())) {
            return null;
        }
        if (type.startsWith("long")) {
            return DataType.LONG;
        }
        boolean quantiles = Stream.of("quantiles", "Kll", "approxHistogram").anyMatch(type::startsWith);
        if ((quantiles && !readsTable) || type.startsWith("double") || type.startsWith("float")) {
            return DataType.DOUBLE;
        }
        return type.startsWith("string") ? DataType.STRING : null;
    }

    private Scope scope(Function<String, Expr> fields, Expr time) {
        return new Scope() {
            @Override
            public Expr column(String name) {
                return name.equals(Field.TIME.name()) ? time : fields.apply(name);
            }

            @Override
            public Optional<Expr> companion(String name) {
                return readsTable && new Field(name, DataType.LONG).hidden()
                        ? Optional.of(Functions.cast(fields.apply(name), DataType.LONG))
                        : Optional.empty();
            }

            @Override
            public Optional<Map<String, String>> lookup(String name) {
                return lookups.apply(name);
            }

            @Override
            public long now() {
                return now;
            }
        };
    }

    private static Granularity granularity(JsonNode json, String key) {
        return Granularities.parse(Clause.of(json, PATH + "granularitySpec." + key));
    }

    private static Clause aggregator(DataSchema.Metric metric) {
        return Clause.of(metric.aggregator(), PATH + "metricsSpec[" + metric.name() + "]");
    }

    private static Clause expression(DataSchema.Transform transform) {
        return text(transform.expression(), "transformSpec.transforms[" + transform.name() + "].expression");
    }

    private static Clause text(String text, String path) {
        return Clause.of(JsonNodeFactory.instance.stringNode(text), PATH + path);
    }
}
