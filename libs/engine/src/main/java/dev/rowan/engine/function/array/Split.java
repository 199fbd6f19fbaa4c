package dev.rowan.engine.function.array;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.re2j.Pattern;
import dev.rowan.engine.expr.Evaluator;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Arguments;
import dev.rowan.engine.function.ExprCompiler;
import dev.rowan.engine.function.Parameter;
import dev.rowan.engine.function.ScalarFunction;
import dev.rowan.engine.function.Signature;
import dev.rowan.engine.function.regex.JavaRegex;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.ArrayVectorBuilder;
import dev.rowan.engine.vector.Dictionary;
import dev.rowan.engine.vector.DictionaryPage;
import dev.rowan.engine.vector.StringVector;
import dev.rowan.engine.vector.StringVectorBuilder;
import dev.rowan.engine.vector.Vector;
import java.util.Arrays;
import java.util.List;

/** {@code string_to_array}. As in Druid, the separator is a regular expression and empty last parts go. */
final class Split implements ScalarFunction {
    private static final String SPECIAL_CHARACTERS = "\\.[]{}()*+?^$|";
    private static final Signature SIGNATURE = Signature.of(
            DataType.arrayOf(DataType.STRING), Parameter.TEXT, Parameter.TEXT.map(JavaRegex::compile).nullable(""));

    @Override
    public Expr bind(Arguments arguments) {
        return SIGNATURE.bind(arguments);
    }

    @Override
    public Evaluator compile(Expr.Call call, ExprCompiler compiler) {
        if (call.arguments().getLast() instanceof Expr.Literal(String separator, _)
                && !separator.isEmpty()
                && separator.chars().allMatch(character -> SPECIAL_CHARACTERS.indexOf(character) < 0)) {
            Evaluator input = compiler.evaluator(call.arguments().getFirst());
            byte[] bytes = separator.getBytes(UTF_8);
            return batch -> splitAtText((StringVector) input.evaluate(batch), bytes);
        }
        return SIGNATURE.boxed(read -> splitAtPattern((String) read[0], (Pattern) read[1])).compile(call, compiler);
    }

    private static List<String> splitAtPattern(String text, Pattern separator) {
        if (text.isEmpty()) {
            return List.of(text);
        }
        // RE2J keeps one empty part where all are empty.
        List<String> parts = List.of(separator.split(text));
        return parts.equals(List.of("")) ? List.of() : parts;
    }

    private static Vector splitAtText(StringVector texts, byte[] separator) {
        ArrayVectorBuilder arrays = new ArrayVectorBuilder(DataType.STRING, texts.size());
        StringVectorBuilder parts = (StringVectorBuilder) arrays.elements();
        for (int row = 0; row < texts.size(); row++) {
            int id = texts.ids()[row];
            if (id == Dictionary.NULL_ID) {
                arrays.add(null);
            } else {
                DictionaryPage page = texts.dictionary().page(id);
                addParts(page.bytes(), page.start(id), page.end(id), separator, parts);
                arrays.endRow();
            }
        }
        return arrays.build();
    }

    private static void addParts(byte[] text, int from, int to, byte[] separator, StringVectorBuilder parts) {
        if (from == to) {
            parts.addUtf8(text, from, to);
        }
        int heldBackEmptyParts = 0;
        int start = from;
        while (start < to) {
            int end = start;
            while (end < to && !startsAt(text, end, to, separator)) {
                end++;
            }
            if (end == start) {
                heldBackEmptyParts++;
            } else {
                for (; heldBackEmptyParts > 0; heldBackEmptyParts--) {
                    parts.addUtf8(text, start, start);
                }
                parts.addUtf8(text, start, end);
            }
            start = end + separator.length;
        }
    }

    private static boolean startsAt(byte[] text, int at, int to, byte[] separator) {
        return text[at] == separator[0]
                && separator.length <= to - at
                && Arrays.equals(text, at, at + separator.length, separator, 0, separator.length);
    }
}
