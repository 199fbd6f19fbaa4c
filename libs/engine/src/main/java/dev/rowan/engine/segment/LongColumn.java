package dev.rowan.engine.segment;

import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Summary;
import org.jspecify.annotations.Nullable;

public record LongColumn(NullBits nulls, PackedLongs values) implements StoredColumn {
    /** Numbers spread wider than this are measures or unique ids, on which an index does not pay. */
    private static final int MAX_INDEXED_SPAN = 1 << 20;

    static BitmapIndexBuilder.@Nullable Source write(SectionWriter out, LongVector longs) {
        NullBits.write(out, longs.nulls(), longs.size());
        PackedLongsWriter.write(out, longs);
        LongVector bounded = longs.withExactBounds();
        long min = bounded.min();
        if (longs.size() == 0 || Long.compareUnsigned(bounded.max() - min, MAX_INDEXED_SPAN) >= 0) {
            return null;
        }
        int[] codes = new int[longs.size()];
        for (int row = 0; row < codes.length; row++) {
            codes[row] = longs.isNull(row) ? 0 : (int) (longs.values()[row] - min) + 1;
        }
        return new BitmapIndexBuilder.Source(codes, (int) (bounded.max() - min) + 2, min - 1, null);
    }

    @Override
    public LongVector read(Rows rows, Scratch scratch) {
        return values.read(rows, nulls.read(rows, scratch), scratch);
    }

    @Override
    public @Nullable Summary summary(Rows rows) {
        return values.summary(rows, nulls, 1);
    }
}
