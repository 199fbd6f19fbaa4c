package dev.rowan.segments.sink;

import dev.rowan.engine.operator.sort.RowOrder;
import dev.rowan.engine.plan.SortKey;
import dev.rowan.engine.segment.SegmentWriter;
import dev.rowan.engine.table.ColumnRange;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** What was written to a segment file. */
public record SegmentFile(long minTime, long maxTime, int rows, long bytes, List<ColumnRange> ranges) {
    /** Sorts the rows and writes them. Beside the pieces, it holds the sort keys and one column at a time. */
    static SegmentFile write(
            Supplier<SegmentWriter> target,
            RowLayout.Snapshot layout,
            List<Piece> pieces,
            boolean byDimensions,
            List<String> ranged,
            Runnable checkpoint) {
        Concatenation rows = new Concatenation(pieces);
        List<Field> fields = layout.fields();
        Batch keys = rows.batch(fields);
        LongVector times = (LongVector) keys.column(0);
        int size = times.size();
        int[] order = !byDimensions && isAscending(times)
                ? null
                : RowOrder.of(keys, sortKeys(layout, byDimensions), checkpoint);
        List<ColumnRange> ranges = new ArrayList<>();
        try (SegmentWriter writer = target.get()) {
            for (int column = 0; column < fields.size(); column++) {
                checkpoint.run();
                boolean isKey = column == 0 || (byDimensions && column < layout.keyCount());
                Vector values = isKey ? keys.column(column) : rows.column(fields.get(column));
                if (ranged.contains(fields.get(column).name())) {
                    ColumnRange.of(fields.get(column), values).ifPresent(ranges::add);
                }
                writer.add(fields.get(column), order == null ? values : values.gather(order, size, Scratch.HEAP));
            }
            long minTime = times.values()[order == null ? 0 : order[0]];
            long maxTime = times.values()[order == null ? size - 1 : order[size - 1]];
            return new SegmentFile(minTime, maxTime, size, writer.finish(), ranges);
        }
    }

    private static List<SortKey> sortKeys(RowLayout.Snapshot layout, boolean byDimensions) {
        return IntStream.range(0, byDimensions ? layout.keyCount() : 1)
                .filter(key -> !layout.fields().get(key).type().equals(DataType.JSON))
                .mapToObj(key -> SortKey.of(key, false))
                .toList();
    }

    private static boolean isAscending(LongVector times) {
        long[] values = times.values();
        for (int row = 1; row < times.size(); row++) {
            if (values[row] < values[row - 1]) {
                return false;
            }
        }
        return true;
    }
}
