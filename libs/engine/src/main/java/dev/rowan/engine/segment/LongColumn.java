package dev.rowan.engine.segment;

import dev.rowan.engine.vector.Alike;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Summary;
import org.jspecify.annotations.Nullable;

public record LongColumn(NullBits nulls, PackedLongs values) implements StoredColumn {
    /** Numbers spread wider than this are measures or unique ids, on which an index does not pay. */
    private static final int MAX_INDEXED_SPAN = 1 << 20;

    /** Stand-ins pay while at most one block in this many has to be read after all. */
    private static final int MIXED_SHARE = 4;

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
    public @Nullable LongVector coarse(Rows rows, Alike alike, Scratch scratch) {
        if (nulls.any()) {
            return null;
        }
        int firstBlock = rows.first() >>> PackedLongs.BLOCK_BITS;
        int lastBlock = rows.last() >>> PackedLongs.BLOCK_BITS;
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        int mixedBlocks = 0;
        for (int block = firstBlock; block <= lastBlock; block++) {
            min = Math.min(min, values.min(block));
            max = Math.max(max, values.max(block));
            mixedBlocks += alike.test(values.min(block), values.max(block)) ? 0 : 1;
        }
        if (alike.test(min, max)) {
            return new LongVector(new long[] {min}, null, 1, min, min);
        }
        if (mixedBlocks * MIXED_SHARE > lastBlock - firstBlock) {
            return null;
        }
        long[] standIns = scratch.longs(rows.count());
        for (int from = 0, to; from < rows.count(); from = to) {
            int block = rows.get(from) >>> PackedLongs.BLOCK_BITS;
            to = rows.endOfBlock(from);
            boolean uniform = alike.test(values.min(block), values.max(block));
            for (int i = from; i < to; i++) {
                standIns[i] = uniform ? values.min(block) : values.get(rows.get(i));
            }
        }
        return new LongVector(standIns, null, rows.count(), min, max);
    }

    @Override
    public @Nullable Summary summary(Rows rows) {
        return values.summary(rows, nulls, 1);
    }
}
