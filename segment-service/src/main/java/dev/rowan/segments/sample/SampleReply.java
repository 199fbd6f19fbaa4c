package dev.rowan.segments.sample;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.rowan.connectors.read.ReadSchema;
import dev.rowan.connectors.read.RecordSource;
import dev.rowan.contracts.spec.DataSchema;
import dev.rowan.contracts.spec.Dimension;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import dev.rowan.segments.ingest.RowPreview;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The sampler's answer, in Druid's shape. {@code proposal} is Rowan's own. */
@JsonInclude(JsonInclude.Include.NON_NULL)
record SampleReply(
        int numRowsRead,
        int numRowsIndexed,
        List<DimensionSchema> logicalDimensions,
        List<DimensionSchema> physicalDimensions,
        List<ColumnSchema> logicalSegmentSchema,
        List<Map<String, Object>> data,
        @Nullable Proposal proposal) {
    record DimensionSchema(String type, String name, String multiValueHandling, boolean createBitmapIndex) {}

    record ColumnSchema(String name, String type) {}

    /** @param spec the whole task, ready to submit once there are no questions */
    record Proposal(JsonNode spec, List<Doubts.Doubt> questions, List<Doubts.Doubt> notes) {}

    /** Reads the input's first rows twice: as they are, and as the schema would store them. */
    static SampleReply preview(
            DataSchema schema,
            Function<ReadSchema, RecordSource> reader,
            int rows,
            Function<String, Optional<Map<String, String>>> lookups,
            @Nullable Proposal proposal,
            Execution execution) {
        RowPreview preview = new RowPreview(schema, lookups, execution);
        RawSample input = new RawSample(reader, rows, execution);
        FirstRecords.read(reader.apply(preview.readSchema()), input.size(), execution, (records, count) -> {
            preview.add(records, count);
            return true;
        });
        return of(schema, input, preview, proposal);
    }

    private static SampleReply of(DataSchema schema, RawSample input, RowPreview preview, @Nullable Proposal proposal) {
        List<Map<String, Object>> data = new ArrayList<>();
        int read = 0;
        int indexed = 0;
        for (RowPreview.Outcome outcome : preview.outcomes()) {
            Map<String, Object> entry = new LinkedHashMap<>(Map.of("input", input.record(outcome.record())));
            if (outcome.error() == null) {
                entry.put("parsed", outcome.row());
                indexed += outcome.count();
            } else {
                entry.put("unparseable", true);
                entry.put("error", outcome.error());
            }
            read += outcome.count();
            data.add(entry);
        }
        Map<String, Dimension> declared = new HashMap<>();
        schema.dimensions().declared().forEach(dimension -> declared.put(dimension.name(), dimension));
        List<DimensionSchema> logical = new ArrayList<>();
        List<DimensionSchema> physical = new ArrayList<>();
        for (Field field : preview.dimensions()) {
            Dimension dimension =
                    declared.getOrDefault(field.name(), schema.dimensions().discovered(field.name()));
            logical.add(describe(dimension, field.type()));
            physical.add(describe(dimension, dimension.type()));
        }
        List<ColumnSchema> columns =
                preview.fields().stream().map(field -> new ColumnSchema(field.name(), field.type().druidName()))
                        .toList();
        return new SampleReply(read, indexed, logical, physical, columns, data, proposal);
    }

    private static DimensionSchema describe(Dimension dimension, @Nullable DataType type) {
        String name = type == null ? "auto" : switch (type.kind()) {
            case LONG, FLOAT, DOUBLE, STRING, MULTI_STRING -> type.druidName().toLowerCase(Locale.ROOT);
            case JSON -> "json";
            case ARRAY, SKETCH -> "auto";
        };
        return new DimensionSchema(name, dimension.name(), dimension.lists().name(), type == null || !type.isNumeric());
    }
}
