package dev.rowan.query.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowan.engine.exec.BatchConsumer;
import dev.rowan.engine.plan.PlanExecutor;
import dev.rowan.engine.type.JsonValues;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Vector;
import dev.rowan.planner.sql.PlannedQuery;
import dev.rowan.planner.sql.ResultColumn;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** Streams a result in one of Druid's formats. */
final class ResultWriter implements BatchConsumer {
    private static final int FLUSH_BYTES = 64 << 10;

    private final List<ResultColumn> columns;
    private final ResultOptions options;
    private final OutputStream target;
    private final TextBuffer out = new TextBuffer();
    private final CellWriter[] cells;
    /** What comes before each column's value: a bracket or a comma, and in an object its name. */
    private final byte[][] prefixes;
    private final byte[] rowEnd;
    private boolean first = true;
    private int rowStart;

    private ResultWriter(PlannedQuery query, ResultOptions options, OutputStream target) {
        this.columns = query.columns();
        this.options = options;
        this.target = target;
        this.cells = new CellWriter[columns.size()];
        this.prefixes = new byte[columns.size()][];
        ResultFormat format = options.format();
        String brackets = format.hasObjects() ? "{}" : "[]";
        boolean csv = format == ResultFormat.CSV;
        List<String> keys = query.distinctNames();
        for (int i = 0; i < cells.length; i++) {
            cells[i] = new CellWriter(columns.get(i), options, query.zone(), out);
            out.put(i > 0 ? "," : csv ? "" : brackets.substring(0, 1));
            if (format.hasObjects()) {
                cells[i].writeText(keys.get(i));
                out.put(':');
            }
            prefixes[i] = out.take();
        }
        this.rowEnd = ((csv ? "" : brackets.substring(1)) + (format.hasLines() ? "\n" : "")).getBytes(UTF_8);
    }

    /** The end of the result is written only if the plan has run to its end. */
    static void write(PlannedQuery query, PlanExecutor executor, ResultOptions options, OutputStream target)
            throws IOException {
        ResultWriter writer = new ResultWriter(query, options, target);
        boolean lines = options.format().hasLines();
        writer.out.put(lines ? "" : "[");
        if (options.header()) {
            writer.writeHeader();
        }
        executor.execute(query.plan(), writer);
        writer.out.put(lines ? "\n" : "]\n");
        writer.out.drainTo(target);
    }

    private void writeHeader() {
        if (options.format().hasObjects()) {
            writeRow(column -> out.put(JsonValues.writeUtf8(typesOf(columns.get(column)))));
            return;
        }
        writeRow(column -> cells[column].writeText(columns.get(column).name()));
        if (options.typesHeader()) {
            writeRow(column -> cells[column].writeText(columns.get(column).type().druidName()));
        }
        if (options.sqlTypesHeader()) {
            writeRow(column -> cells[column].writeText(columns.get(column).sqlType().getName()));
        }
    }

    private @Nullable Map<String, String> typesOf(ResultColumn column) {
        Map<String, String> types = new LinkedHashMap<>();
        if (options.typesHeader()) {
            types.put("type", column.type().druidName());
        }
        if (options.sqlTypesHeader()) {
            types.put("sqlType", column.sqlType().getName());
        }
        return types.isEmpty() ? null : types;
    }

    private void writeRow(IntConsumer cell) {
        startRow();
        for (int column = 0; column < cells.length; column++) {
            out.put(prefixes[column]);
            cell.accept(column);
        }
        endRow();
    }

    @Override
    public boolean accept(Batch batch) {
        Vector[] vectors = batch.columns().toArray(Vector[]::new);
        for (int row = 0; row < batch.size(); row++) {
            startRow();
            for (int column = 0; column < cells.length; column++) {
                out.put(prefixes[column]);
                cells[column].write(vectors[column], row);
            }
            endRow();
            if (out.size() >= FLUSH_BYTES) {
                flush();
            }
        }
        return true;
    }

    private void startRow() {
        if (!first && !options.format().hasLines()) {
            out.put(',');
        }
        first = false;
        rowStart = out.size();
    }

    private void endRow() {
        if (out.size() == rowStart) {
            // A CSV row of one empty field must not look like the blank line that ends the result.
            out.put("\"\"");
        }
        out.put(rowEnd);
    }

    private void flush() {
        try {
            out.drainTo(target);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
