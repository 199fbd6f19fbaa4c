package dev.rowan.engine.segment;

import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.ArrayVector;
import dev.rowan.engine.vector.Scratch;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Lists: the offset of each row's first element and of the end, and then all elements as a column of their own. */
public record ArrayColumn(NullBits nulls, PackedLongs offsets, StoredColumn elements) implements StoredColumn {
    static BitmapIndexBuilder.@Nullable Source write(SectionWriter out, DataType type, ArrayVector lists) {
        NullBits.write(out, lists.nulls(), lists.size());
        PackedLongsWriter.writeInts(out, lists.offsets(), lists.size() + 1);
        BitmapIndexBuilder.Source source = ColumnCodec.write(out, type.elementOrSelf(), lists.elements());
        if (source == null || !type.equals(DataType.MULTI_STRING)) {
            return null;
        }
        int[] rowOfElement = new int[lists.elements().size()];
        for (int row = 0; row < lists.size(); row++) {
            Arrays.fill(rowOfElement, lists.offsets()[row], lists.offsets()[row + 1], row);
        }
        return new BitmapIndexBuilder.Source(source.codes(), source.codeCount(), source.origin(), rowOfElement);
    }

    @Override
    public ArrayVector read(Rows rows, Scratch scratch) {
        int count = rows.count();
        int[] starts = offsets.readInts(rows, scratch);
        int[] ends = offsets.readInts(rows.following(scratch), scratch);
        int[] batchOffsets = scratch.ints(count + 1);
        batchOffsets[0] = 0;
        for (int row = 0; row < count; row++) {
            batchOffsets[row + 1] = batchOffsets[row] + ends[row] - starts[row];
        }
        Rows elementRows = Rows.range(count == 0 ? 0 : starts[0], batchOffsets[count]);
        if (rows.list() != null) {
            int[] list = scratch.ints(batchOffsets[count]);
            for (int row = 0, at = 0; row < count; row++) {
                for (int element = starts[row]; element < ends[row]; element++) {
                    list[at++] = element;
                }
            }
            elementRows = Rows.of(list, batchOffsets[count]);
        }
        return new ArrayVector(batchOffsets, elements.read(elementRows, scratch), nulls.read(rows, scratch), count);
    }
}
