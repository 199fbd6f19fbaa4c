package dev.rowan.connectors.text;

import dev.rowan.connectors.read.Column;
import dev.rowan.connectors.read.ColumnRequest;
import dev.rowan.connectors.read.Problems;
import dev.rowan.contracts.spec.Dimension;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.ArrayVector;
import dev.rowan.engine.vector.Dictionary;
import dev.rowan.engine.vector.StringVector;
import it.unimi.dsi.fastutil.ints.IntArrayList;
import it.unimi.dsi.fastutil.ints.IntArrays;
import java.util.Arrays;
import java.util.List;

/** Strings. The column becomes multi-value at its first list. */
final class StringDecoder extends Decoder {
    private final TextIds texts;
    /** An id for each row, or for a list the complement of its place in {@link #lists}. */
    private int[] ids;
    /** Each list's length, followed by its ids. */
    private final IntArrayList lists = new IntArrayList();

    StringDecoder(ColumnRequest request, Cells cells, Problems problems, int expectedRows) {
        super(request, cells, problems);
        texts = new TextIds(cells);
        ids = new int[expectedRows];
    }

    @Override
    void decode(int base, int count) {
        if (base + count > ids.length) {
            ids = Arrays.copyOf(ids, capacity(ids.length, base + count));
        }
        byte[] bytes = cells.block.bytes;
        for (int row = 0; row < count; row++) {
            if (cells.kinds[row] == Cells.TEXT) {
                int id = texts.of(bytes, cells.starts[row], cells.ends[row]);
                ids[base + row] = id == TextIds.LIST ? splitText(row) : id;
            } else if (cells.kinds[row] != Cells.NULL) {
                ids[base + row] = decodeJson(base, row);
            }
        }
    }

    private int splitText(int row) {
        int list = startList();
        for (int at = cells.starts[row]; at <= cells.ends[row]; ) {
            int end = cells.elementEnd(at, cells.ends[row]);
            lists.add(texts.of(cells.block.bytes, at, end));
            at = end + cells.listDelimiter.length;
        }
        return endList(list);
    }

    private int decodeJson(int base, int row) {
        byte[] bytes = cells.block.bytes;
        int start = cells.starts[row];
        if (bytes[start] == '[') {
            int list = startList();
            if (!addPlainStrings(bytes, start + 1, cells.ends[row] - 1)) {
                lists.size(list + 1);
                if (convert(base, row, DataType.MULTI_STRING) instanceof List<?> values) {
                    values.forEach(value -> lists.add(texts.pool.intern((String) value)));
                }
            }
            return endList(list);
        }
        // A whole number is its own text. Other numbers are written afresh, so 1.50 and 1.5 are one value.
        return Numerals.parseLong(bytes, start, cells.ends[row]) != Numerals.NOT_A_LONG || isLongInteger(row)
                ? texts.of(bytes, start, cells.ends[row])
                : texts.pool.intern((String) convert(base, row, DataType.STRING));
    }

    /** Ids too large for a long must keep all their digits. */
    private boolean isLongInteger(int row) {
        int start = cells.starts[row] + (cells.block.bytes[cells.starts[row]] == '-' ? 1 : 0);
        int at = start;
        while (at < cells.ends[row] && Character.isDigit(cells.block.bytes[at])) {
            at++;
        }
        return at > start && at == cells.ends[row];
    }

    /** The fast path for the inside of a JSON array: strings without escapes. */
    private boolean addPlainStrings(byte[] bytes, int from, int to) {
        for (int at = JsonText.skipSpace(bytes, from); bytes[at] == '"'; at = JsonText.skipSpace(bytes, at + 1)) {
            int end = ByteSearch.orLineEnd(bytes, at + 1, (byte) '"', (byte) '\\');
            if (bytes[end] != '"') {
                return false;
            }
            lists.add(texts.of(bytes, at + 1, end));
            at = JsonText.skipSpace(bytes, end + 1);
            if (bytes[at] != ',') {
                return at == to && bytes[at] == ']';
            }
        }
        return from == to && bytes[to] == ']';
    }

    private int startList() {
        lists.add(0);
        return lists.size() - 1;
    }

    private int endList(int list) {
        int[] values = lists.elements();
        int end = lists.size();
        if (request.lists() != Dimension.MultiValueHandling.ARRAY) {
            IntArrays.quickSort(values, list + 1, end, this::compare);
        }
        if (request.lists() == Dimension.MultiValueHandling.SORTED_SET) {
            end = Math.min(list + 2, end);
            for (int at = end; at < lists.size(); at++) {
                if (values[at] != values[end - 1]) {
                    values[end++] = values[at];
                }
            }
        }
        lists.size(end == list + 2 && values[list + 1] == Dictionary.NULL_ID ? list + 1 : end);
        values[list] = lists.size() - list - 1;
        return ~list;
    }

    private int compare(int first, int second) {
        Dictionary dictionary = texts.pool.dictionary();
        return first == Dictionary.NULL_ID || second == Dictionary.NULL_ID
                ? Integer.compare(first, second)
                : dictionary.compare(first, dictionary, second);
    }

    @Override
    Column finish(int size) {
        if (lists.isEmpty()) {
            return new Column(DataType.STRING, new StringVector(ids, texts.pool.dictionary(), size));
        }
        IntArrayList elements = new IntArrayList(lists.size());
        int[] offsets = new int[size + 1];
        byte[] nulls = new byte[size];
        for (int row = 0; row < size; row++) {
            if (ids[row] < 0) {
                elements.addElements(elements.size(), lists.elements(), ~ids[row] + 1, lists.getInt(~ids[row]));
            } else if (ids[row] != Dictionary.NULL_ID) {
                elements.add(ids[row]);
            }
            offsets[row + 1] = elements.size();
            nulls[row] = (byte) (offsets[row] == elements.size() ? 1 : 0);
        }
        StringVector strings = new StringVector(elements.elements(), texts.pool.dictionary(), elements.size());
        return new Column(DataType.MULTI_STRING, new ArrayVector(offsets, strings, nulls, size));
    }
}
