package dev.rowan.engine.function.text;

import dev.rowan.engine.expr.Evaluator;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Arguments;
import dev.rowan.engine.function.Binder;
import dev.rowan.engine.function.ExprCompiler;
import dev.rowan.engine.function.ScalarFunction;
import dev.rowan.engine.function.TextLimit;
import dev.rowan.engine.vector.Dictionary;
import dev.rowan.engine.vector.DictionaryPage;
import dev.rowan.engine.vector.HeapDictionary;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Nulls;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.StringVector;
import dev.rowan.engine.vector.Vector;
import java.util.Arrays;
import java.util.function.Supplier;

/**
 * A function from strings to a string that works on their bytes. It is null wherever an argument is.
 *
 * @param bodies makes a body for each worker
 */
record TextFunction(Binder binder, Supplier<Body> bodies) implements ScalarFunction {
    TextFunction(Binder binder, Body body) {
        this(binder, () -> body);
    }

    /** Computes one row in which no argument is null. */
    interface Body {
        /** @return the id of the result, which it adds to {@code results} */
        int apply(Row row, HeapDictionary results);
    }

    /** The arguments of one row. {@code bytes}, {@code from} and {@code to} locate the string last read. */
    static final class Row {
        byte[] bytes = {};
        int from;
        int to;
        private final Vector[] arguments;
        private int position;
        private byte[] buffer = {};

        private Row(Vector[] arguments) {
            this.arguments = arguments;
        }

        int width() {
            return arguments.length;
        }

        void read(int argument) {
            StringVector strings = (StringVector) arguments[argument];
            int id = strings.ids()[position];
            DictionaryPage page = strings.dictionary().page(id);
            bytes = page.bytes();
            from = page.start(id);
            to = page.end(id);
        }

        long whole(int argument) {
            return ((LongVector) arguments[argument]).values()[position];
        }

        /** Working space of at least this length, which keeps what was written to it. */
        byte[] buffer(int length) {
            if (buffer.length < length) {
                buffer = Arrays.copyOf(buffer, length + length / 2);
            }
            return buffer;
        }

        /** Writes to the buffer from {@code length} on, and returns the new length. */
        int append(String function, int length, byte[] text, int start, int end) {
            int longer = TextLimit.check(function, (long) length + end - start);
            System.arraycopy(text, start, buffer(longer), length, end - start);
            return longer;
        }
    }

    @Override
    public Expr bind(Arguments arguments) {
        return binder.bind(arguments);
    }

    @Override
    public Evaluator compile(Expr.Call call, ExprCompiler compiler) {
        Body body = bodies.get();
        return compiler.apply((arguments, size, scratch) -> evaluate(body, arguments, size, scratch), call.arguments());
    }

    private static Vector evaluate(Body body, Vector[] arguments, int size, Scratch scratch) {
        byte[] nulls = null;
        for (Vector argument : arguments) {
            nulls = Nulls.union(nulls, Nulls.of(argument, scratch), size, scratch);
        }
        HeapDictionary results = new HeapDictionary();
        int[] ids = scratch.ints(size);
        Row row = new Row(arguments);
        for (int position = 0; position < size; position++) {
            if (nulls != null && nulls[position] != 0) {
                ids[position] = Dictionary.NULL_ID;
            } else {
                row.position = position;
                row.read(0);
                ids[position] = body.apply(row, results);
                TextLimit.checkBatch(results.bytes());
            }
        }
        return new StringVector(ids, results, size);
    }
}
