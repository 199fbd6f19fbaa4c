package dev.rowan.segments.sample;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowan.connectors.format.RecordSources;
import dev.rowan.connectors.read.ColumnRequest;
import dev.rowan.connectors.read.ReadSchema;
import dev.rowan.connectors.source.InputFile;
import dev.rowan.contracts.spec.InputFormatSpec;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.ArrayVector;
import dev.rowan.engine.vector.Dictionary;
import dev.rowan.engine.vector.DictionaryPage;
import dev.rowan.engine.vector.StringVector;
import dev.rowan.engine.vector.Vector;
import it.unimi.dsi.fastutil.longs.LongOpenHashSet;
import it.unimi.dsi.fastutil.longs.LongSet;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.LongAdder;

/**
 * Reads some columns of a whole text input, and keeps one value of each shape. Values of one shape differ only in
 * digits that cannot change how they are read, so a guess that holds for those kept holds for every row.
 */
final class UnusualValues {
    /** Numbers and times come in fewer shapes, so a column with this many has been shown to be text. */
    private static final int MAX_SHAPES = 10_000;
    private static final int KEPT_BYTES = 512;
    private static final byte[] MAX_LONG = String.valueOf(Long.MAX_VALUE).getBytes(UTF_8);
    private static final long MIXER = 0x9E3779B97F4A7C15L;

    private final Map<String, Map<Long, String>> byShape = new ConcurrentHashMap<>();
    private final LongAdder rows = new LongAdder();
    private boolean complete = true;

    private static final class OutOfTime extends RuntimeException {}

    /** @param deadline by {@link System#nanoTime} */
    UnusualValues(
            List<InputFile> files, InputFormatSpec format, List<String> columns, long deadline, Execution execution) {
        ReadSchema schema = new ReadSchema(
                RawSample.NO_TIME,
                List.of(),
                field -> columns.contains(field) ? ColumnRequest.of(field, DataType.STRING) : null);
        try {
            RecordSources.of(files, format, schema).read(execution, () -> records -> {
                if (System.nanoTime() - deadline > 0) {
                    throw new OutOfTime();
                }
                records.columns().forEach((request, column) -> add(request.field(), column.values()));
                rows.add(records.size());
            });
        } catch (OutOfTime _) {
            complete = false;
        }
    }

    private void add(String column, Vector values) {
        Dictionary texts = ((StringVector) (values instanceof ArrayVector lists ? lists.elements() : values))
                .dictionary();
        Map<Long, String> kept = byShape.computeIfAbsent(column, _ -> new ConcurrentSkipListMap<>());
        LongSet seen = new LongOpenHashSet();
        for (int id = Dictionary.NULL_ID + 1; id < texts.size(); id++) {
            DictionaryPage page = texts.page(id);
            int length = Math.min(page.length(id), KEPT_BYTES);
            long shape = shapeOf(page.bytes(), page.start(id), page.start(id) + length);
            if (seen.add(shape) && kept.size() < MAX_SHAPES) {
                kept.putIfAbsent(shape, new String(page.bytes(), page.start(id), length, UTF_8));
            }
        }
    }

    /** A hash in which a run of digits counts by its length, by a leading zero, and by whether a long holds it. */
    private static long shapeOf(byte[] text, int from, int to) {
        long shape = 1;
        for (int at = from; at < to; ) {
            int start = at;
            while (at < to && text[at] >= '0' && text[at] <= '9') {
                at++;
            }
            long part;
            if (at == start) {
                part = text[at++] & 0xFF;
            } else {
                boolean tooLarge = at - start == MAX_LONG.length
                        && Arrays.compare(text, start, at, MAX_LONG, 0, MAX_LONG.length) > 0;
                part = (long) (at - start) << Byte.SIZE | (text[start] == '0' ? 1 : 0) | (tooLarge ? 2 : 0);
            }
            shape = Long.rotateLeft((shape ^ part) * MIXER, Integer.SIZE);
        }
        return shape;
    }

    List<String> of(String column) {
        return List.copyOf(byShape.getOrDefault(column, Map.of()).values());
    }

    /** Whether the time sufficed to read every row. */
    boolean isComplete() {
        return complete;
    }

    long rowsRead() {
        return rows.sum();
    }
}
