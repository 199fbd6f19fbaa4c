package dev.rowan.engine.function.text;

import com.google.re2j.Pattern;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Arguments;
import dev.rowan.engine.function.FunctionRegistry;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.function.Parameter;
import dev.rowan.engine.function.Signature;
import dev.rowan.engine.function.regex.JavaRegex;
import dev.rowan.engine.function.regex.Regex;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Dictionary;
import dev.rowan.engine.vector.HeapDictionary;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The functions that take a regular expression, which may match anywhere in the string. */
final class Regexes {
    static final String REPLACE = "regexp_replace";

    private static final Parameter<Pattern> REGEX = Parameter.TEXT.map(JavaRegex::compile);

    private Regexes() {}

    static void register(FunctionRegistry registry) {
        Signature like = Signature.of(DataType.LONG, Parameter.TEXT, REGEX);
        registry.add("regexp_like", new MatchFunction(like, values -> RegexMatcher.of(values.getFirst()))).predicate();
        registry.add("regexp_extract", new TextFunction(Regexes::bindExtract, Extractor::new));
        Signature replace = Signature.of(DataType.STRING, Parameter.TEXT, REGEX, Parameter.TEXT);
        registry.add(REPLACE, new TextFunction(replace, Replacer::new));
    }

    private static Expr bindExtract(Arguments arguments) {
        arguments.expect(2, 3);
        List<Expr> all = new ArrayList<>(arguments.all());
        if (all.size() == 3) {
            all.set(2, Functions.call("coalesce", arguments.as(2, DataType.LONG), Expr.of(0L)));
        }
        return Signature.of(DataType.STRING, Parameter.TEXT, REGEX, Parameter.WHOLE.optional(0L))
                .bind(new Arguments(arguments.function(), all));
    }

    static int checkGroup(Pattern pattern, long group) {
        if (group < 0 || group > pattern.groupCount()) {
            throw RowanException.invalid("The regular expression [%s] has no group [%d]", pattern, group);
        }
        return (int) group;
    }

    /** The text of an argument, which is decoded only when it differs from that of the row before. */
    private static final class LastText {
        private byte[] bytes = {};
        private int from = -1;
        private int to;

        // A dictionary's bytes never change, so the same place in the same array is the same text.
        @SuppressWarnings("ReferenceEquality")
        boolean changes(TextFunction.Row row, int argument) {
            row.read(argument);
            if (row.bytes == bytes && row.from == from && row.to == to) {
                return false;
            }
            boolean same = from >= 0 && Arrays.equals(bytes, from, to, row.bytes, row.from, row.to);
            bytes = row.bytes;
            from = row.from;
            to = row.to;
            return !same;
        }

        String decoded() {
            return new String(bytes, from, to - from, StandardCharsets.UTF_8);
        }
    }

    private static final class Extractor implements TextFunction.Body {
        private final LastText pattern = new LastText();
        private @Nullable Regex regex;

        @Override
        public int apply(TextFunction.Row row, HeapDictionary results) {
            byte[] text = row.bytes;
            int from = row.from;
            int to = row.to;
            if (pattern.changes(row, 1)) {
                regex = new Regex(pattern.decoded());
            }
            Regex match = Objects.requireNonNull(regex);
            int group = checkGroup(match.pattern(), row.whole(2));
            return match.in(text, from, to).find() && match.start(group) >= 0
                    ? results.add(text, match.start(group), match.end(group))
                    : Dictionary.NULL_ID;
        }
    }

    private static final class Replacer implements TextFunction.Body {
        private final LastText pattern = new LastText();
        private LastText template = new LastText();
        private @Nullable Regex regex;
        private @Nullable Replacement replacement;

        @Override
        public int apply(TextFunction.Row row, HeapDictionary results) {
            byte[] text = row.bytes;
            int copied = row.from;
            int to = row.to;
            if (pattern.changes(row, 1)) {
                regex = new Regex(pattern.decoded());
                template = new LastText();
            }
            Regex match = Objects.requireNonNull(regex).in(text, copied, to);
            if (!match.find()) {
                return results.add(text, copied, to);
            }
            if (template.changes(row, 2)) {
                replacement = new Replacement(template.decoded(), match.pattern());
            }
            int length = 0;
            do {
                length = row.append(REPLACE, length, text, copied, match.start(0));
                length = Objects.requireNonNull(replacement).append(match, text, row, length);
                copied = match.end(0);
            } while (match.find());
            length = row.append(REPLACE, length, text, copied, to);
            return results.add(row.buffer(length), 0, length);
        }
    }
}
