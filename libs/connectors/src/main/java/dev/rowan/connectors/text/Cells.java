package dev.rowan.connectors.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowan.connectors.read.InputValues;
import dev.rowan.connectors.read.UnreadableValue;
import dev.rowan.contracts.spec.InputFormatSpec;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.type.JsonValues;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where one field's values are in a block, for a window of rows. */
final class Cells {
    /** Few enough rows that their text is still in the processor's cache when it is converted. */
    static final int WINDOW = 256;

    static final byte NULL = 0;
    /** Characters without quotes or escapes. */
    static final byte TEXT = 1;
    /** A JSON number or boolean, not yet checked. */
    static final byte TOKEN = 2;
    /** A JSON object or array, not yet checked. */
    static final byte NESTED = 3;

    final byte[] kinds = new byte[WINDOW];
    final int[] starts = new int[WINDOW];
    final int[] ends = new int[WINDOW];
    final Block block;
    /** What parts the values of a list within text. Empty where text is never a list. */
    final byte[] listDelimiter;
    final boolean parsesNumbers;
    private @Nullable JsonCompactor compactor;

    Cells(Block block, InputFormatSpec format) {
        this.block = block;
        listDelimiter = (format instanceof InputFormatSpec.Delimited csv ? csv.listDelimiter() : "").getBytes(UTF_8);
        parsesNumbers = format instanceof InputFormatSpec.Delimited csv && csv.parseNumbers();
    }

    void set(int row, byte kind, int start, int end) {
        kinds[row] = kind;
        starts[row] = start;
        ends[row] = end;
    }

    String text(int row) {
        return kinds[row] == NULL ? "" : block.text(starts[row], ends[row]);
    }

    /** Where the list element that starts here ends. */
    int elementEnd(int start, int end) {
        return listDelimiter.length > 0 && block.has(listDelimiter[0])
                ? ByteSearch.indexOf(block.bytes, start, end, listDelimiter)
                : end;
    }

    /** The boxed value, for the cases that have no fast path. */
    @Nullable Object value(int row) {
        if (kinds[row] == NULL) {
            return null;
        }
        if (kinds[row] == TEXT) {
            return textValue(starts[row], ends[row]);
        }
        if (kinds[row] == TOKEN && (is(row, "true") || is(row, "false"))) {
            return is(row, "true");
        }
        if (kinds[row] == NESTED) {
            compactor = compactor == null ? new JsonCompactor(block) : compactor;
            Object compact = compactor.object(starts[row], ends[row]);
            if (compact != null) {
                return compact;
            }
        }
        try {
            return JsonValues.parse(block.bytes, starts[row], ends[row]);
        } catch (RowanException e) {
            throw new UnreadableValue("cannot be read. " + e.getMessage());
        }
    }

    private boolean is(int row, String word) {
        boolean same = ends[row] - starts[row] == word.length();
        for (int i = 0; same && i < word.length(); i++) {
            same = block.bytes[starts[row] + i] == word.charAt(i);
        }
        return same;
    }

    private Object textValue(int start, int end) {
        List<Object> elements = new ArrayList<>(1);
        for (int at = start; at <= end; ) {
            int stop = elementEnd(at, end);
            String text = block.text(at, stop);
            Number number = parsesNumbers ? InputValues.parseNumber(text) : null;
            elements.add(number == null ? text : number);
            at = stop + Math.max(listDelimiter.length, 1);
        }
        return elements.size() == 1 ? elements.getFirst() : elements;
    }
}
