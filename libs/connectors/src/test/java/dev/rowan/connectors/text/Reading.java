package dev.rowan.connectors.text;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.connectors.format.RecordSources;
import dev.rowan.connectors.read.Column;
import dev.rowan.connectors.read.ColumnRequest;
import dev.rowan.connectors.read.ReadSchema;
import dev.rowan.connectors.read.RecordSource;
import dev.rowan.connectors.read.Records;
import dev.rowan.connectors.read.TimestampFormat;
import dev.rowan.connectors.source.InputFile;
import dev.rowan.contracts.spec.DataSchema;
import dev.rowan.contracts.spec.InputFormatSpec;
import dev.rowan.engine.exec.Engine;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.MemoryBudget;
import dev.rowan.engine.vector.Batch;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;

/** What a source gave: each readable record as its time and values, and each other one as its place and reason. */
public record Reading(List<List<Object>> rows, List<String> problems) {
    static final InputFormatSpec JSON = new InputFormatSpec.Json();
    static final InputFormatSpec CSV = new InputFormatSpec.Delimited(",", "|", true, List.of(), 0, false);

    static Reading of(InputFormatSpec format, String text, ColumnRequest... columns) {
        return of(format, List.of(InputFile.of("in", text.getBytes(UTF_8))), 1 << 20, columns);
    }

    public static Reading of(InputFormatSpec format, List<InputFile> files, int blockBytes, ColumnRequest... columns) {
        TimestampFormat time = new TimestampFormat(new DataSchema.Timestamp("ts", "auto", null));
        RecordSource source = RecordSources.of(files, format, new ReadSchema(time, List.of(columns), _ -> null));
        Map<Long, Reading> batches = new ConcurrentSkipListMap<>();
        MemoryBudget memory = new MemoryBudget(blockBytes * 96L, Long.MAX_VALUE);
        try (Engine engine = new Engine(Path.of("unused"), 3, memory, Batch.MAX_ROWS);
                Execution execution = engine.start()) {
            source.read(execution, () -> records -> batches.put(records.order(), of(records, columns)));
        }
        assertThat(source.bytesRead()).isEqualTo(source.totalBytes());
        return new Reading(
                batches.values().stream().flatMap(batch -> batch.rows.stream()).toList(),
                batches.values().stream().flatMap(batch -> batch.problems.stream()).toList());
    }

    private static Reading of(Records records, ColumnRequest... columns) {
        Reading reading = new Reading(new ArrayList<>(), new ArrayList<>());
        for (int row = 0; row < records.size(); row++) {
            if (records.problems().reason(row) != null) {
                reading.problems.add(records.places().apply(row) + ": " + records.problems().reason(row));
                continue;
            }
            List<Object> values = new ArrayList<>(List.of(records.times().get(row)));
            for (ColumnRequest request : columns) {
                Column column = records.columns().get(request);
                values.add(column == null ? null : column.values().get(row));
            }
            reading.rows.add(values);
        }
        return reading;
    }

    public static List<Object> row(Object... values) {
        return Arrays.asList(values);
    }
}
