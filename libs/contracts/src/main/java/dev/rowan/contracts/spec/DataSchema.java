package dev.rowan.contracts.spec;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.time.Instants;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.JsonNodeFactory;

/**
 * How input records become a table's rows.
 *
 * @param filter Druid's filter JSON, for the rows to keep after the transforms
 */
public record DataSchema(
        String table,
        Timestamp timestamp,
        DimensionsSpec dimensions,
        List<Metric> metrics,
        GranularitySpec granularity,
        List<Transform> transforms,
        @Nullable JsonNode filter,
        @Nullable Deduplication deduplication,
        @Nullable RollupSql rollupSql) {
    private static final int MAX_NAME_LENGTH = 255;
    private static final int MAX_FILTER_DEPTH = 100;

    /**
     * Where a record's time is, and how it is written.
     *
     * @param missingValue the time of a record that has none, in epoch milliseconds
     */
    public record Timestamp(String column, String format, @Nullable Long missingValue) {
        private static final Set<String> NAMED = Set.of("auto", "iso", "millis", "micro", "nano", "posix", "ruby");

        /** Whether the format is a Joda-Time pattern and not a name. */
        public boolean isPattern() {
            return !NAMED.contains(format.toLowerCase(Locale.ROOT));
        }
    }

    /** A column that an aggregator, given as Druid's JSON, computes. */
    public record Metric(String name, JsonNode aggregator) {}

    /** A field computed by a Druid expression. It hides any input field of the same name. */
    public record Transform(String name, String expression) {}

    /** The granularities are Druid's JSON, and no intervals stands for all of time. */
    public record GranularitySpec(JsonNode segment, JsonNode query, boolean rollup, List<String> intervals) {}

    static DataSchema parse(SpecObject schema) {
        schema.refuse("parser", "Use timestampSpec, dimensionsSpec and ioConfig.inputFormat.")
                .allow("""
                        dataSource timestampSpec dimensionsSpec metricsSpec granularitySpec transformSpec parser
                        projections deduplicateBy deduplicateWindow rollupSql
                        """);
        SpecObject transforms = schema.objectOrEmpty("transformSpec").allow("transforms filter");
        DataSchema parsed = new DataSchema(
                tableName(schema),
                timestamp(schema.object("timestampSpec")),
                DimensionsSpec.parse(schema.objectOrEmpty("dimensionsSpec")),
                schema.objects("metricsSpec").stream().map(DataSchema::metric).toList(),
                granularity(schema.objectOrEmpty("granularitySpec")),
                transforms.objects("transforms").stream().map(DataSchema::transform).toList(),
                transforms.node("filter"),
                Deduplication.parse(schema),
                null);
        checkFilter(transforms, "filter", 0);
        checkNames(transforms, "transforms", parsed.transforms.stream().map(Transform::name));
        checkColumns(schema, parsed.dimensions, parsed.metrics);
        return schema.has("rollupSql") ? parsed.rolledUpBy(schema) : parsed;
    }

    static void checkColumns(SpecObject schema, DimensionsSpec dimensions, List<Metric> metrics) {
        checkNames(schema, "dimensionsSpec", dimensions.declared().stream().map(Dimension::name));
        checkNames(schema, "metricsSpec", Stream.of(
                Stream.of(Field.TIME.name()),
                dimensions.declared().stream().map(Dimension::name),
                metrics.stream().map(Metric::name)).flatMap(names -> names));
    }

    /** The dimensions become the query's input, and are not stored themselves. */
    private DataSchema rolledUpBy(SpecObject schema) {
        if (!metrics.isEmpty()) {
            throw schema.invalid("metricsSpec", "cannot be given together with rollupSql. Put its aggregates there");
        }
        DimensionsSpec none = new DimensionsSpec(List.of(), Set.of(), DimensionsSpec.Discovery.NONE);
        GranularitySpec merged =
                new GranularitySpec(granularity.segment(), granularity.query(), true, granularity.intervals());
        return new DataSchema(table, timestamp, none, metrics, merged, transforms, filter, deduplication,
                new RollupSql(schema.text("rollupSql"), dimensions));
    }

    /** For a load whose input is a table's own rows. */
    public static DataSchema ofStoredRows(
            String table, List<Dimension> dimensions, List<Metric> metrics, GranularitySpec granularity,
            @Nullable JsonNode filter) {
        return new DataSchema(
                table,
                new Timestamp(Field.TIME.name(), "millis", null),
                new DimensionsSpec(dimensions, Set.of(), DimensionsSpec.Discovery.NONE),
                metrics,
                granularity,
                List.of(),
                filter,
                null,
                null);
    }

    /** @param aggregators as a segment's schema has them */
    public static List<Metric> metricsOf(Map<String, Map<String, Object>> aggregators) {
        return aggregators.entrySet().stream()
                .map(metric -> new Metric(metric.getKey(), JsonMapper.shared().valueToTree(metric.getValue())))
                .toList();
    }

    private static Timestamp timestamp(SpecObject spec) {
        spec.allow("column format missingValue");
        Timestamp timestamp = new Timestamp(
                spec.text("column", "timestamp"),
                spec.text("format", "auto"),
                spec.has("missingValue")
                        ? spec.parse("missingValue", text -> Instants.checked(Instants.parse(text)))
                        : null);
        if (timestamp.isPattern()) {
            spec.parse("format", Instants::pattern);
        }
        return timestamp;
    }

    /** Refuses a name that no table may have. */
    public static String checkedTableName(String name) {
        return tableName(new SpecObject(JsonNodeFactory.instance.objectNode().put("dataSource", name), ""));
    }

    private static String tableName(SpecObject schema) {
        String name = schema.name("dataSource");
        boolean hasOddCharacter = name.chars()
                .anyMatch(c -> c == '/' || Character.isISOControl(c) || (c != ' ' && Character.isWhitespace(c)));
        if (hasOddCharacter || name.startsWith(".") || name.length() > MAX_NAME_LENGTH) {
            throw schema.invalid("dataSource", "must have at most " + MAX_NAME_LENGTH
                    + " characters, no slash or control character, and no dot at its start");
        }
        return name;
    }

    private static void checkNames(SpecObject owner, String key, Stream<String> names) {
        Set<String> seen = new HashSet<>();
        names.forEach(name -> {
            if (!seen.add(name)) {
                throw owner.invalid(key, "makes a second column named [" + name + "]");
            }
            if (new Field(name, DataType.LONG).hidden()) {
                throw owner.invalid(key, "uses the reserved name [" + name + "]");
            }
        });
        if (seen.size() > DimensionsSpec.MAX_COLUMNS) {
            throw owner.invalid(key, "makes more than " + DimensionsSpec.MAX_COLUMNS + " columns");
        }
    }

    /** A query ignores a filter's unknown keys. In a load, a misspelt one could drop every row. */
    static void checkFilter(SpecObject owner, String key, int depth) {
        if (depth > MAX_FILTER_DEPTH) {
            throw RowanException.invalid("A filter is nested more than %d deep", MAX_FILTER_DEPTH);
        }
        List<SpecObject> filters = owner.json().path(key).isObject() ? List.of(owner.object(key)) : owner.objects(key);
        for (SpecObject filter : filters) {
            filter.allow("""
                    type field fields dimension dimensions column value values sortedValues matchValueType matchValue
                    elementMatchValueType elementMatchValue lower upper lowerStrict upperStrict lowerOpen upperOpen
                    ordering alphaNumeric pattern escape query intervals expression extractionFn filterTuning function
                    bound bloomKFilter
                    """);
            checkFilter(filter, "field", depth + 1);
            checkFilter(filter, "fields", depth + 1);
        }
    }

    static Metric metric(SpecObject metric) {
        boolean filtered = metric.text("type").equals("filtered");
        metric.allow(filtered ? "type name aggregator filter" : """
                type name fieldName expression timeColumn maxStringBytes aggregateMultipleValues fields fieldNames
                byRow round isInputHyperUnique lgK tgtHllType stringEncoding shouldFinalize size isInputThetaSketch
                errorBoundsStdDev k maxStreamLength estimator inputType
                """);
        checkFilter(metric, "filter", 0);
        String name = filtered ? metric.text("name", metric(metric.object("aggregator")).name()) : metric.name("name");
        return new Metric(name, metric.json());
    }

    private static Transform transform(SpecObject transform) {
        transform.allow("type name expression").choice("type", "expression", "expression");
        return new Transform(transform.name("name"), transform.text("expression"));
    }

    private static GranularitySpec granularity(SpecObject spec) {
        spec.allow("type segmentGranularity queryGranularity rollup intervals").choice("type", "uniform", "uniform");
        return new GranularitySpec(
                granularity(spec, "segmentGranularity", "day"),
                granularity(spec, "queryGranularity", "none"),
                spec.flag("rollup", true),
                spec.texts("intervals"));
    }

    static JsonNode granularity(SpecObject spec, String key, String otherwise) {
        return spec.json().path(key).isObject()
                ? spec.object(key).allow("type period timeZone origin duration").json()
                : JsonNodeFactory.instance.stringNode(spec.text(key, otherwise));
    }
}
