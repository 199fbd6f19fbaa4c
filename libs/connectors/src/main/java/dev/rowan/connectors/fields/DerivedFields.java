package dev.rowan.connectors.fields;

import dev.rowan.connectors.read.Column;
import dev.rowan.connectors.read.ColumnRequest;
import dev.rowan.connectors.read.Problems;
import dev.rowan.connectors.read.ReadSchema;
import dev.rowan.connectors.read.Records;
import dev.rowan.connectors.read.TimestampFormat;
import dev.rowan.contracts.spec.DataSchema;
import dev.rowan.contracts.spec.FlattenSpec;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.LongVector;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Adds the fields of a flattenSpec, of Hive-style folders and of Kafka's records to records of text. All other fields
 * keep the parser's direct path from bytes to columns.
 */
public final class DerivedFields {
    /** Has the parser leave the time alone. */
    public static final TimestampFormat NO_TIME = new TimestampFormat(new DataSchema.Timestamp("\0", "millis", 0L));

    private final ReadSchema schema;
    private final FlattenSpec flatten;
    private final Set<String> derived = new HashSet<>();
    private final Set<ColumnRequest> roots = new LinkedHashSet<>();
    private final Predicate<String> supplied;
    private final boolean needsWholeRecords;
    private final FieldPlan plan;

    public DerivedFields(List<String> files, FlattenSpec flatten, ReadSchema schema) {
        this(files.stream().flatMap(file -> HiveFolders.of(file).keySet().stream())
                .collect(Collectors.toSet())::contains,
                flatten, schema);
    }

    /** @param supplied the fields that may come from outside the text */
    public DerivedFields(Predicate<String> supplied, FlattenSpec flatten, ReadSchema schema) {
        this.supplied = supplied;
        this.schema = schema;
        this.flatten = flatten;
        Collection<FlatField> flats = new FieldPlan(schema, flatten).flats();
        for (FlatField flat : flats) {
            derived.add(flat.name());
            String root = flat.root();
            if (root != null) {
                roots.add(boxed(root));
            }
        }
        needsWholeRecords = flats.stream().anyMatch(flat -> flat.root() == null);
        plan = new FieldPlan(new ReadSchema(
                schema.timestamp(),
                schema.columns().stream().filter(request -> isDerived(request.field())).toList(),
                field -> isDerived(field) ? schema.discovery().apply(field) : null), flatten);
    }

    /** What to ask of the parser. */
    public ReadSchema parsed() {
        Stream<ColumnRequest> direct = schema.columns().stream().filter(request -> !isDerived(request.field()));
        return new ReadSchema(
                isDerived(schema.timestamp().column()) ? NO_TIME : schema.timestamp(),
                Stream.concat(direct, roots.stream()).distinct().toList(),
                field -> {
                    if (isDerived(field)) {
                        return roots.contains(boxed(field)) ? null : boxed(field);
                    }
                    return flatten.useFieldDiscovery() ? schema.discovery().apply(field) : null;
                });
    }

    public Records complete(Records parsed, String file) {
        return complete(parsed, HiveFolders.of(file));
    }

    /** @param outside the supplied fields, each with one value or with one for each record */
    public Records complete(Records parsed, Map<String, FieldValues> outside) {
        if (derived.isEmpty() && outside.isEmpty() && !hasSupplied(parsed)) {
            return parsed;
        }
        Map<String, FieldValues> inputs = new LinkedHashMap<>();
        Map<ColumnRequest, Column> direct = new LinkedHashMap<>();
        parsed.columns().forEach((request, column) -> {
            boolean isInput = isDerived(request.field()) || roots.contains(request);
            if (isInput) {
                inputs.put(request.field(), new FieldValues(column.type(), column.values()));
            }
            if (!isInput || (!isDerived(request.field()) && schema.columns().contains(request))) {
                direct.put(request, column);
            }
        });
        Map<String, FieldValues> fields = plan.complete(inputs, parsed.size(), outside);
        Problems problems = parsed.problems();
        LongVector times =
                isDerived(schema.timestamp().column()) ? plan.times(fields, parsed.size(), problems) : parsed.times();
        // As in Druid, flattened fields are discovered before the record's own.
        Map<ColumnRequest, Column> columns = new LinkedHashMap<>(flatten.fields().isEmpty() ? direct : Map.of());
        columns.putAll(plan.columns(fields, parsed.size(), problems));
        columns.putAll(direct);
        return new Records(parsed.order(), times, columns, problems, parsed.places());
    }

    private boolean isDerived(String field) {
        return needsWholeRecords || derived.contains(field) || supplied.test(field);
    }

    private boolean hasSupplied(Records parsed) {
        return supplied.test(schema.timestamp().column())
                || Stream.concat(schema.columns().stream(), parsed.columns().keySet().stream())
                        .anyMatch(request -> supplied.test(request.field()));
    }

    private static ColumnRequest boxed(String field) {
        return ColumnRequest.of(field, DataType.JSON);
    }
}
