package dev.rowan.connectors.text;

import dev.rowan.connectors.read.Column;
import dev.rowan.connectors.read.ColumnRequest;
import dev.rowan.connectors.read.Problems;
import dev.rowan.connectors.read.ReadSchema;
import dev.rowan.connectors.read.Records;
import dev.rowan.contracts.spec.DimensionsSpec;
import dev.rowan.contracts.spec.InputFormatSpec;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.type.DataType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * Makes one batch from the start of a block. It tokenizes a window of records, and then converts the window column by
 * column, so that each inner loop does one thing.
 */
final class RecordsBuilder {
    private static final int MAX_ROWS = 1 << 18;
    /** Bounds a batch of wide, sparse records, whose nulls take memory that their text did not. */
    private static final int MAX_VALUES = 1 << 21;
    private static final int PRESIZED_COLUMNS = 32;

    final Block block;

    private final ReadSchema schema;
    private final InputFormatSpec format;
    private final Problems problems = new Problems();
    private final Map<String, Cells> fields = new HashMap<>();
    private final List<Decoder> decoders = new ArrayList<>();
    private final Set<String> offered = new HashSet<>();
    private final Cells skipped;
    private final TimeDecoder times;
    private final int expectedRows;
    private int[] recordStarts;
    private int size;
    /** By the reason, the values of fields that cannot be taken. Each costs its record, where a file would fail. */
    private final Map<String, Cells> refused = new HashMap<>();
    /** Whether a record has used up the columns, so that the next needs a batch of its own. */
    private boolean crowded;

    RecordsBuilder(Block block, ReadSchema schema, InputFormatSpec format) {
        this.block = block;
        this.schema = schema;
        this.format = format;
        expectedRows = Math.min(block.lineFeeds + 1, Math.min(MAX_ROWS, MAX_VALUES / (schema.columns().size() + 1)));
        recordStarts = new int[expectedRows + Cells.WINDOW];
        skipped = new Cells(block, format);
        times = new TimeDecoder(schema.timestamp(), cellsOf(schema.timestamp().column()), problems, expectedRows);
        schema.columns().forEach(request -> addDecoder(request, expectedRows));
    }

    /** Where a tokenizer puts the values of a field that it has met. */
    Cells field(String name) {
        try {
            return discover(name);
        } catch (RowanException e) {
            if (!block.holdsMessages) {
                throw e;
            }
            crowded |= decoders.size() - schema.columns().size() >= DimensionsSpec.MAX_COLUMNS;
            return refused.computeIfAbsent(e.getMessage(), _ -> new Cells(block, format));
        }
    }

    private Cells discover(String name) {
        ColumnRequest discovered = offered.add(name) ? schema.discovery().apply(name) : null;
        if (discovered != null) {
            if (decoders.size() - schema.columns().size() >= DimensionsSpec.MAX_COLUMNS) {
                throw block.failure(block.from, "the input has more than " + DimensionsSpec.MAX_COLUMNS
                        + " fields. List the dimensions, or keep the fields in one json column");
            }
            addDecoder(discovered, decoders.size() < PRESIZED_COLUMNS ? expectedRows : 0);
        }
        return fields.getOrDefault(name, skipped);
    }

    /** Where values that nobody reads go. */
    Cells skipped() {
        return skipped;
    }

    /** Gives up on a row of the current window. */
    void reject(int row, String reason) {
        problems.badRecord(size + row, reason);
    }

    boolean isRejected(int row) {
        return problems.isBadRecord(size + row);
    }

    /** Hands over the batch, and moves the block's start past its records. */
    void parse(Tokenizer.Factory tokenizers, Consumer<Records> consumer) {
        Tokenizer tokenizer = tokenizers.create(this);
        int invalidByte = block.nextInvalidByte(block.from, block.to);
        int at = tokenizer.skipToRecord(block.from);
        while (at < block.to && !crowded && size < MAX_ROWS && (long) size * (decoders.size() + 1) < MAX_VALUES) {
            if (size + Cells.WINDOW > recordStarts.length) {
                recordStarts = Arrays.copyOf(recordStarts, 2 * recordStarts.length);
            }
            int count = 0;
            for (; count < Cells.WINDOW && at < block.to && !crowded; count++) {
                recordStarts[size + count] = at;
                at = tokenizer.read(at, count);
                if (at > invalidByte) {
                    reject(count, block.describeInvalidByte(invalidByte));
                    invalidByte = block.nextInvalidByte(at, block.to);
                }
                at = tokenizer.skipToRecord(at);
            }
            decodeWindow(count);
        }
        if (size > 0) {
            consumer.accept(build());
        }
        block.from = at;
    }

    private void decodeWindow(int count) {
        refused.forEach((reason, cells) -> {
            IntStream.range(0, count).filter(row -> cells.kinds[row] != Cells.NULL).forEach(row -> reject(row, reason));
            Arrays.fill(cells.kinds, Cells.NULL);
        });
        for (int row = 0; row < count && !problems.isEmpty(); row++) {
            if (problems.isBadRecord(size + row)) {
                for (Cells cells : fields.values()) {
                    cells.kinds[row] = Cells.NULL;
                }
            }
        }
        times.decode(size, count);
        for (Decoder decoder : decoders) {
            decoder.decode(size, count);
        }
        for (Cells cells : fields.values()) {
            Arrays.fill(cells.kinds, Cells.NULL);
        }
        block.freeSpare();
        size += count;
    }

    private Records build() {
        Map<ColumnRequest, Column> columns = new LinkedHashMap<>();
        for (int i = 0; i < decoders.size(); i++) {
            Decoder decoder = decoders.get(i);
            Column column = decoder.finish(size);
            boolean declared = i < schema.columns().size() && decoder.request.type() != null;
            if (declared || IntStream.range(0, size).anyMatch(row -> !column.values().isNull(row))) {
                columns.put(decoder.request, column);
            }
        }
        return new Records(block.order, times.finish(size), columns, problems, row -> block.place(recordStarts[row]));
    }

    private Cells cellsOf(String name) {
        return fields.computeIfAbsent(name, _ -> new Cells(block, format));
    }

    private void addDecoder(ColumnRequest request, int rows) {
        Cells cells = cellsOf(request.field());
        DataType type = request.type();
        decoders.add(type == null ? new UntypedDecoder(request, cells, problems, rows) : switch (type.kind()) {
            case LONG -> new LongDecoder(request, cells, problems, rows);
            case FLOAT, DOUBLE -> new DoubleDecoder(request, type, cells, problems, rows);
            case STRING, MULTI_STRING -> new StringDecoder(request, cells, problems, rows);
            case ARRAY, JSON, SKETCH -> new BoxedDecoder(request, type, cells, problems);
        });
    }
}
