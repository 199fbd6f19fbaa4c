package dev.rowan.segments.sample;

import dev.rowan.connectors.format.RecordSources;
import dev.rowan.connectors.read.ColumnRequest;
import dev.rowan.connectors.read.ReadSchema;
import dev.rowan.connectors.read.RecordSource;
import dev.rowan.connectors.read.Records;
import dev.rowan.connectors.read.TimestampFormat;
import dev.rowan.connectors.source.InputFile;
import dev.rowan.contracts.spec.DataSchema;
import dev.rowan.contracts.spec.InputFormatSpec;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.exec.Execution;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The first records of an input as the format gives them, before any spec has had a say. */
final class RawSample {
    /** Names no field, so that every record has the time that stands in for a missing one. */
    static final String NO_TIME_COLUMN = "(no time column)";

    static final TimestampFormat NO_TIME = new TimestampFormat(new DataSchema.Timestamp(NO_TIME_COLUMN, "auto", 0L));
    private static final int MAX_VALUES = 1_000_000;

    private final Map<String, List<@Nullable Object>> columns = new LinkedHashMap<>();
    private final Set<String> timeFields;
    private int size;
    private @Nullable String firstProblem;

    RawSample(List<InputFile> files, InputFormatSpec format, int maxRows, Execution execution) {
        this(schema -> RecordSources.of(files, format, schema), maxRows, execution);
    }

    RawSample(Function<ReadSchema, RecordSource> input, int maxRows, Execution execution) {
        RecordSource source = input.apply(new ReadSchema(NO_TIME, List.of(), field -> {
            columns.computeIfAbsent(field, _ -> new ArrayList<>());
            return ColumnRequest.of(field, null);
        }));
        FirstRecords.read(source, maxRows, execution, this::add);
        timeFields = source.timeFields();
    }

    private boolean add(Records records, int count) {
        for (int row = 0; row < count && firstProblem == null; row++) {
            String reason = records.problems().reason(row);
            firstProblem = reason == null ? null : "Cannot read " + records.places().apply(row) + ": " + reason;
        }
        records.columns().forEach((request, column) -> {
            List<@Nullable Object> values = columns.computeIfAbsent(request.field(), _ -> new ArrayList<>());
            values.addAll(Collections.nCopies(size - values.size(), null));
            IntStream.range(0, count).forEach(row -> values.add(column.values().get(row)));
        });
        size += count;
        return (long) size * columns.size() < MAX_VALUES;
    }

    /** Values from beyond the first records, which then count among the column's. */
    void addValues(String name, List<String> values) {
        columns.computeIfAbsent(name, _ -> new ArrayList<>()).addAll(values);
    }

    int size() {
        return size;
    }

    /** In the order of the input. */
    List<String> names() {
        return List.copyOf(columns.keySet());
    }

    /** Those that are neither null nor blank. */
    List<Object> values(String name) {
        List<Object> present = new ArrayList<>();
        for (Object value : columns.getOrDefault(name, List.of())) {
            if (value != null && !(value instanceof String text && text.isBlank())) {
                present.add(value);
            }
        }
        return present;
    }

    Map<String, @Nullable Object> record(int row) {
        Map<String, @Nullable Object> record = new LinkedHashMap<>();
        columns.forEach((name, values) -> record.put(name, row < values.size() ? values.get(row) : null));
        return record;
    }

    /** Whether the format itself says that the field is a date or a timestamp. */
    boolean isDeclaredTime(String name) {
        return timeFields.contains(name);
    }

    /** Refuses an input from which nothing can be learned. */
    void requireValues() {
        if (columns.values().stream().flatMap(List::stream).allMatch(Objects::isNull)) {
            throw RowanException.invalid("%s", Objects.requireNonNullElse(firstProblem, "The input has no rows"));
        }
    }
}
