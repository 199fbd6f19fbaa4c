package dev.rowan.segments.ingest;

import dev.rowan.connectors.read.Column;
import dev.rowan.connectors.read.ColumnRequest;
import dev.rowan.connectors.read.ReadSchema;
import dev.rowan.connectors.read.TimestampFormat;
import dev.rowan.contracts.spec.DataSchema;
import dev.rowan.contracts.spec.Deduplication;
import dev.rowan.contracts.spec.DimensionsSpec;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import dev.rowan.planner.ingest.LoadPlan;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedSet;
import java.util.stream.Stream;

/** Decides which fields a load reads and how, and which of them it stores as dimensions. */
final class ColumnPlan {
    private final LoadPlan plan;
    private final DimensionsSpec dimensions;
    /** How the stored columns and the metrics want their fields, be those from the input or from a transform. */
    private final Set<ColumnRequest> wanted = new LinkedHashSet<>();
    private final Set<ColumnRequest> read = new LinkedHashSet<>();
    private final Set<String> notDiscovered = new HashSet<>();
    private final List<ColumnRequest> idColumns;
    private final EmptyFields emptyFields = new EmptyFields();

    ColumnPlan(LoadPlan plan) {
        this.plan = plan;
        dimensions = plan.schema().dimensions();
        dimensions.declared().forEach(dimension -> wanted.add(ColumnRequest.of(dimension)));
        if (plan.rollup() != null) {
            plan.rollup().dimensions().forEach(dimension -> wanted.add(ColumnRequest.of(dimension)));
        }
        plan.metricInputs().forEach(input -> wanted.add(requestOf(input)));
        wanted.stream().filter(request -> !plan.transformNames().contains(request.field())).forEach(read::add);
        plan.transformInputs().forEach(field -> read.add(raw(field)));
        idColumns = idColumns(plan.schema());
        idColumns.stream()
                .filter(id -> !plan.transformNames().contains(id.field()) && !id.field().equals(Field.TIME.name()))
                .forEach(read::add);
        emptyFields.expect(read);

        wanted.forEach(request -> notDiscovered.add(request.field()));
        plan.schema().metrics().forEach(metric -> notDiscovered.add(metric.name()));
        notDiscovered.addAll(dimensions.exclusions());
        notDiscovered.addAll(List.of(Field.TIME.name(), plan.schema().timestamp().column(), ""));
    }

    /** An id is read as text, in which no number loses digits, unless it is stored as text or a long anyway. */
    private static List<ColumnRequest> idColumns(DataSchema schema) {
        Deduplication rule = schema.deduplication();
        return (rule == null ? List.<String>of() : rule.columns()).stream()
                .map(name -> schema.dimensions().declared().stream()
                        .filter(dimension -> dimension.name().equals(name))
                        .filter(dimension -> DataType.LONG.equals(dimension.type())
                                || DataType.STRING.equals(dimension.type()))
                        .map(ColumnRequest::of)
                        .findAny()
                        .orElseGet(() -> ColumnRequest.of(name, DataType.STRING)))
                .toList();
    }

    /** The columns that identify these rows' events. */
    List<Column> idsOf(InputRows rows) {
        return idColumns.stream()
                .map(id -> id.field().equals(Field.TIME.name())
                        ? new Column(DataType.LONG, rows.times())
                        : Objects.requireNonNullElseGet(
                                rows.columns().get(id), () -> Column.ofNulls(DataType.LONG, rows.size())))
                .toList();
    }

    static ColumnRequest requestOf(LoadPlan.MetricInput input) {
        return ColumnRequest.of(input.field(), input.type());
    }

    /** A field as expressions see it. */
    static ColumnRequest raw(String field) {
        return ColumnRequest.of(field, null);
    }

    LoadPlan plan() {
        return plan;
    }

    ReadSchema readSchema() {
        return new ReadSchema(new TimestampFormat(plan.schema().timestamp()), List.copyOf(read), field -> {
            if (!isDiscovered(field)) {
                return null;
            }
            if (new Field(field, DataType.STRING).hidden()) {
                throw RowanException.invalid("The field name [%s] is reserved. List it in dimensionExclusions", field);
            }
            // A field that a transform hides is read only to learn that it is there.
            ColumnRequest request = plan.transformNames().contains(field) ? raw(field) : discovered(field);
            return read.contains(request) ? null : request;
        });
    }

    /** The ways in which a transform's result is needed. As in Druid, it is discovered only if it hides a field. */
    List<ColumnRequest> usesOf(String transform, Set<ColumnRequest> present) {
        boolean hides = isDiscovered(transform) && (present.contains(raw(transform)) || read.contains(raw(transform)));
        return Stream.concat(hides ? Stream.of(discovered(transform)) : wanted.stream(), idColumns.stream())
                .filter(request -> request.field().equals(transform))
                .distinct()
                .toList();
    }

    /** The dimensions among these columns: the declared ones in order, and then the discovered ones. */
    List<ColumnRequest> dimensionsAmong(Set<ColumnRequest> present) {
        return Stream.concat(
                dimensions.declared().stream().map(ColumnRequest::of).filter(present::contains),
                present.stream().filter(request ->
                        isDiscovered(request.field()) && request.equals(discovered(request.field())))).toList();
    }

    void noteValues(Map<ColumnRequest, Column> columns) {
        emptyFields.note(columns);
    }

    SortedSet<String> emptyFields() {
        return emptyFields.names();
    }

    boolean isDiscovered(String field) {
        return dimensions.discovery() != DimensionsSpec.Discovery.NONE && !notDiscovered.contains(field);
    }

    private ColumnRequest discovered(String field) {
        return ColumnRequest.of(dimensions.discovered(field));
    }
}
