package dev.rowan.engine.group;

import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Scratch;
import java.util.Arrays;
import java.util.List;

/**
 * Where each key lies in a row of words. A number takes a word and a null bit; any other value takes 32 bits for its
 * id. The null bits and ids share words, which come after the numbers.
 */
final class KeyLayout {
    private final int[] valueWords;
    private final int[] tagWords;
    private final int[] tagShifts;
    private final int numberCount;
    private final int width;

    KeyLayout(List<DataType> types) {
        valueWords = new int[types.size()];
        tagWords = new int[types.size()];
        tagShifts = new int[types.size()];
        int numbers = 0;
        for (DataType type : types) {
            numbers += type.isNumeric() ? 1 : 0;
        }
        numberCount = numbers;
        int idBit = numbers * Long.SIZE;
        int nullBit = idBit + (types.size() - numbers) * Integer.SIZE;
        for (int key = 0, word = 0; key < types.size(); key++) {
            int bit = types.get(key).isNumeric() ? nullBit++ : idBit;
            if (types.get(key).isNumeric()) {
                valueWords[key] = word++;
            } else {
                idBit += Integer.SIZE;
            }
            tagWords[key] = bit / Long.SIZE;
            tagShifts[key] = bit % Long.SIZE;
        }
        width = Math.max(1, Math.ceilDiv(nullBit, Long.SIZE));
    }

    int width() {
        return width;
    }

    /** Words for this many rows, ready for {@link #putNumbers} and {@link #putIds}. */
    long[][] newWords(int wordCount, int rows, Scratch scratch) {
        long[][] words = new long[wordCount][];
        for (int word = numberCount; word < wordCount; word++) {
            words[word] = scratch.longs(rows);
            Arrays.fill(words[word], 0, rows, 0);
        }
        return words;
    }

    void putNumbers(int key, LongVector numbers, long[][] words, Scratch scratch) {
        long[] values = numbers.values();
        byte[] nulls = numbers.nulls();
        if (nulls == null) {
            words[valueWords[key]] = values;
            return;
        }
        long[] cleaned = scratch.longs(numbers.size());
        long[] tags = words[tagWords[key]];
        int shift = tagShifts[key];
        for (int row = 0; row < numbers.size(); row++) {
            cleaned[row] = values[row] & (nulls[row] - 1L);
            tags[row] |= (long) nulls[row] << shift;
        }
        words[valueWords[key]] = cleaned;
    }

    void putIds(int key, int[] ids, int rows, long[][] words) {
        long[] tags = words[tagWords[key]];
        int shift = tagShifts[key];
        for (int row = 0; row < rows; row++) {
            tags[row] |= (ids[row] & 0xFFFFFFFFL) << shift;
        }
    }

    LongVector numbers(int key, KeyIndex index, int from, int count, Scratch scratch) {
        long[] values = scratch.longs(count);
        for (int i = 0; i < count; i++) {
            values[i] = index.keys[(from + i) * index.width + valueWords[key]];
        }
        if (tagWords[key] >= index.width) {
            return new LongVector(values, null, count);
        }
        byte[] nulls = scratch.bytes(count);
        int anyNull = 0;
        for (int i = 0; i < count; i++) {
            nulls[i] = (byte) (index.keys[(from + i) * index.width + tagWords[key]] >>> tagShifts[key] & 1);
            anyNull |= nulls[i];
        }
        return new LongVector(values, anyNull == 0 ? null : nulls, count);
    }

    int[] ids(int key, KeyIndex index, int from, int count, Scratch scratch) {
        int[] ids = scratch.ints(count);
        for (int i = 0; i < count; i++) {
            ids[i] = (int) (index.keys[(from + i) * index.width + tagWords[key]] >>> tagShifts[key]);
        }
        return ids;
    }

    /** The words that rows need for as long as no number has been null. */
    int widthWithoutNulls() {
        return Math.max(1, numberCount + Math.ceilDiv(tagWords.length - numberCount, 2));
    }
}
