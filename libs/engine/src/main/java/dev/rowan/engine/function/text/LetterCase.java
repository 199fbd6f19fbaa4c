package dev.rowan.engine.function.text;

import dev.rowan.engine.function.Arguments;
import dev.rowan.engine.function.Binder;
import dev.rowan.engine.function.FunctionRegistry;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.function.Parameter;
import dev.rowan.engine.function.Signature;
import dev.rowan.engine.function.Utf8;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.HeapDictionary;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;

/** Changes of case. ASCII text, the usual kind, is converted eight bytes at a time without being decoded. */
final class LetterCase {
    /** Maps strings that differ only in case to the same string. */
    static final String FOLD = "fold_case";

    private static final Signature PLAIN = Signature.of(DataType.STRING, Parameter.TEXT);
    private static final long EACH_BYTE = 0x0101010101010101L;
    private static final int LETTERS = 26;

    private LetterCase() {}

    static void register(FunctionRegistry registry) {
        register(registry, "lower", 'A', String::toLowerCase);
        register(registry, "upper", 'a', String::toUpperCase);
        registry.add(FOLD, new TextFunction(PLAIN, (row, results) -> convert(row, results, 'A', LetterCase::fold)));
    }

    private static void register(
            FunctionRegistry registry, String name, char firstChanged, BiFunction<String, Locale, String> conversion) {
        String localized = name + "_in_locale";
        Binder binder = arguments -> {
            arguments.expect(1, 2);
            return arguments.isAbsent(1)
                    ? PLAIN.bind(new Arguments(name, arguments.all().subList(0, 1)))
                    : Functions.call(localized, arguments.all());
        };
        UnaryOperator<String> general = text -> conversion.apply(text, Locale.ROOT);
        registry.add(name, new TextFunction(binder, (row, results) -> convert(row, results, firstChanged, general)));
        registry.strict(localized, DataType.STRING, Parameter.TEXT, StringFunctions.LOCALE, conversion::apply);
    }

    /** Character by character, as {@link String#equalsIgnoreCase} does, so that context makes no difference. */
    static String fold(String text) {
        StringBuilder folded = new StringBuilder(text.length());
        for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
            folded.appendCodePoint(Character.toLowerCase(Character.toUpperCase(text.codePointAt(at))));
        }
        return folded.toString();
    }

    private static int convert(
            TextFunction.Row row, HeapDictionary results, char firstChanged, UnaryOperator<String> general) {
        int length = row.to - row.from;
        if (!Utf8.isAscii(row.bytes, row.from, row.to)) {
            return results.add(general.apply(new String(row.bytes, row.from, length, StandardCharsets.UTF_8)));
        }
        byte[] text = row.buffer(length + Long.BYTES);
        System.arraycopy(row.bytes, row.from, text, 0, length);
        // Adding to an ASCII byte sets its top bit exactly where it is at least some letter, and never carries.
        long fromFirst = (0x80 - firstChanged) * EACH_BYTE;
        long beyondLast = fromFirst - LETTERS * EACH_BYTE;
        for (int at = 0; at < length; at += Long.BYTES) {
            long word = (long) Utf8.WORDS.get(text, at);
            long changed = (word + fromFirst) & ~(word + beyondLast) & Utf8.TOP_BITS;
            Utf8.WORDS.set(text, at, word ^ changed >>> 2);
        }
        return results.add(text, 0, length);
    }
}
