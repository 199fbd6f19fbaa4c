package dev.rowan.connectors.fields;

import dev.rowan.connectors.read.Column;
import dev.rowan.connectors.read.ColumnRequest;
import dev.rowan.connectors.read.Problems;
import dev.rowan.connectors.read.ReadSchema;
import dev.rowan.connectors.read.Records;
import dev.rowan.contracts.spec.FlattenSpec;
import dev.rowan.engine.vector.LongVector;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns the fields that a file has into the columns that a load asks for. Any number of threads may use it. */
public final class FieldPlan {
    private final ReadSchema schema;
    private final boolean discoversRoots;
    private final Map<String, FlatField> flats = new LinkedHashMap<>();
    private final Set<String> named = new HashSet<>();

    public FieldPlan(ReadSchema schema, FlattenSpec flatten) {
        this.schema = schema;
        discoversRoots = flatten.useFieldDiscovery();
        named.add(schema.timestamp().column());
        schema.columns().forEach(request -> named.add(request.field()));
        for (FlattenSpec.Flat flat : flatten.fields()) {
            FlatField field = new FlatField(flat);
            if (named.contains(flat.name()) || schema.discovery().apply(flat.name()) != null) {
                flats.put(flat.name(), field);
            }
        }
    }

    /** Those that some file must have. A flattened one may well lead nowhere. */
    public List<String> requiredFields() {
        return schema.requiredFields().stream().filter(field -> !flats.containsKey(field)).toList();
    }

    /** Whether a field of the file has to be decoded. */
    public boolean reads(String field) {
        return named.contains(field)
                || discovered(field) != null
                || flats.values().stream().anyMatch(flat -> flat.root() == null || field.equals(flat.root()));
    }

    /** @param folders what a record has where its file gives it no value: one for all, or one for each */
    public Records records(long order, FieldBatch batch, Map<String, FieldValues> folders) {
        return records(order, batch, folders, new Problems());
    }

    /** @param problems those that are known already */
    public Records records(long order, FieldBatch batch, Map<String, FieldValues> folders, Problems problems) {
        Map<String, FieldValues> fields = complete(batch.fields(), batch.size(), folders);
        LongVector times = times(fields, batch.size(), problems);
        return new Records(order, times, columns(fields, batch.size(), problems), problems, batch.places());
    }

    Collection<FlatField> flats() {
        return flats.values();
    }

    Map<String, FieldValues> complete(Map<String, FieldValues> own, int size, Map<String, FieldValues> folders) {
        Map<String, FieldValues> fields = new LinkedHashMap<>();
        flats.forEach((name, flat) -> fields.put(name, flat.compute(own, size)));
        own.forEach(fields::putIfAbsent);
        folders.forEach((name, folder) ->
                fields.merge(name, folder.values().size() == size ? folder : folder.repeat(size), FieldValues::orElse));
        return fields;
    }

    LongVector times(Map<String, FieldValues> fields, int size, Problems problems) {
        return FieldTimes.read(fields.get(schema.timestamp().column()), size, schema.timestamp(), problems);
    }

    Map<ColumnRequest, Column> columns(Map<String, FieldValues> fields, int size, Problems problems) {
        List<ColumnRequest> requests = new ArrayList<>(schema.columns());
        for (String field : fields.keySet()) {
            ColumnRequest request = discovered(field);
            if (request != null) {
                requests.add(request);
            }
        }
        Map<ColumnRequest, Column> columns = new LinkedHashMap<>();
        for (int i = 0; i < requests.size(); i++) {
            ColumnRequest request = requests.get(i);
            FieldValues values = fields.get(request.field());
            if (values != null && !IntStream.range(0, size).allMatch(values.values()::isNull)) {
                columns.put(request, values.read(request,
                        (row, value, complaint) -> problems.badValue(row, request.field(), value, complaint)));
            } else if (i < schema.columns().size() && request.type() != null) {
                columns.put(request, Column.ofNulls(request.type(), size));
            }
        }
        return columns;
    }

    private @Nullable ColumnRequest discovered(String field) {
        return discoversRoots || flats.containsKey(field) ? schema.discovery().apply(field) : null;
    }
}
