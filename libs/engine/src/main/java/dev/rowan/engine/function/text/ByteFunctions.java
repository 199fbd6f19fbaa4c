package dev.rowan.engine.function.text;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Arguments;
import dev.rowan.engine.function.FunctionRegistry;
import dev.rowan.engine.function.Parameter;
import dev.rowan.engine.function.Signature;
import dev.rowan.engine.function.Utf8;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Dictionary;
import dev.rowan.engine.vector.DictionaryPage;
import dev.rowan.engine.vector.HeapDictionary;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Nulls;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.StringVector;
import dev.rowan.engine.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The string functions that only measure, cut, search or join, and so never decode their arguments. */
final class ByteFunctions {
    private static final Signature TEXT_AND_LENGTH = Signature.of(DataType.STRING, Parameter.TEXT, Parameter.WHOLE);

    private ByteFunctions() {}

    static void register(FunctionRegistry registry) {
        Signature substring =
                Signature.of(DataType.STRING, Parameter.TEXT, Parameter.WHOLE, Parameter.WHOLE.optional(-1L));
        registry.kernel("strlen", Signature.of(DataType.LONG, Parameter.TEXT), ByteFunctions::length);
        registry.add("concat", new TextFunction(ByteFunctions::bindConcat, ByteFunctions::concat));
        registry.add("substring", new TextFunction(substring, ByteFunctions::substring));
        registry.add("replace", new TextFunction(
                Signature.of(DataType.STRING, Parameter.TEXT, Parameter.TEXT, Parameter.TEXT), ByteFunctions::replace));
        registry.add("left", new TextFunction(TEXT_AND_LENGTH, ByteFunctions::left));
        registry.add("right", new TextFunction(TEXT_AND_LENGTH, ByteFunctions::right));
        registry.add("utf8_prefix", new TextFunction(TEXT_AND_LENGTH, ByteFunctions::prefixWithinBytes));
    }

    private static Vector length(Vector[] arguments, int size, Scratch scratch) {
        StringVector strings = (StringVector) arguments[0];
        long[] lengths = scratch.longs(size);
        long longest = 0;
        for (int row = 0; row < size; row++) {
            int id = strings.ids()[row];
            DictionaryPage page = strings.dictionary().page(id);
            lengths[row] = Utf8.units(page.bytes(), page.start(id), page.end(id));
            longest = Math.max(longest, lengths[row]);
        }
        return new LongVector(lengths, Nulls.of(strings, scratch), size, 0, longest);
    }

    private static Expr bindConcat(Arguments arguments) {
        List<Expr> parts = new ArrayList<>();
        for (Expr part : arguments.allAs(DataType.STRING)) {
            if (Arguments.isNull(part)) {
                return part;
            }
            parts.addAll(part instanceof Expr.Call call && call.function().equals("concat")
                    ? call.arguments()
                    : List.of(part));
        }
        return arguments.combine(DataType.STRING, parts);
    }

    private static int concat(TextFunction.Row row, HeapDictionary results) {
        int length = 0;
        for (int part = 0; part < row.width(); part++) {
            row.read(part);
            length = row.append("concat", length, row.bytes, row.from, row.to);
        }
        return results.add(row.buffer(length), 0, length);
    }

    /** Empty text is found before each character, and at the end. */
    private static int replace(TextFunction.Row row, HeapDictionary results) {
        byte[] text = row.bytes;
        int copied = row.from;
        int end = row.to;
        row.read(1);
        byte[] part = row.bytes;
        int from = row.from;
        int to = row.to;
        row.read(2);
        int length = 0;
        for (int at = copied; at <= end - (to - from); at++) {
            if (from == to
                    ? at == end || Utf8.startsCharacter(text[at])
                    : text[at] == part[from] && Arrays.equals(text, at, at + to - from, part, from, to)) {
                length = row.append("replace", length, text, copied, at);
                length = row.append("replace", length, row.bytes, row.from, row.to);
                copied = at + to - from;
                at = Math.max(at, copied - 1);
            }
        }
        length = row.append("replace", length, text, copied, end);
        return results.add(row.buffer(length), 0, length);
    }

    /** Null where the start is not within the string. A negative length means all the rest. */
    private static int substring(TextFunction.Row row, HeapDictionary results) {
        long index = notNegative("substring", row.whole(1));
        long length = row.whole(2);
        int start = Utf8.skipUnits(row.bytes, row.from, row.to, index);
        if (start == row.to) {
            return Dictionary.NULL_ID;
        }
        return results.add(row.bytes, start, length < 0 ? row.to : Utf8.skipUnits(row.bytes, start, row.to, length));
    }

    private static int left(TextFunction.Row row, HeapDictionary results) {
        int end = Utf8.skipUnits(row.bytes, row.from, row.to, notNegative("left", row.whole(1)));
        return results.add(row.bytes, row.from, end);
    }

    private static int right(TextFunction.Row row, HeapDictionary results) {
        long skipped = Utf8.units(row.bytes, row.from, row.to) - notNegative("right", row.whole(1));
        return results.add(row.bytes, Utf8.skipUnits(row.bytes, row.from, row.to, skipped), row.to);
    }

    private static int prefixWithinBytes(TextFunction.Row row, HeapDictionary results) {
        int end = row.from + Math.clamp(row.whole(1), 0, row.to - row.from);
        while (end > row.from && end < row.to && !Utf8.startsCharacter(row.bytes[end])) {
            end--;
        }
        return results.add(row.bytes, row.from, end);
    }

    private static long notNegative(String function, long value) {
        if (value < 0) {
            throw RowanException.invalid("Function [%s] cannot take the negative argument [%d]", function, value);
        }
        return value;
    }
}
