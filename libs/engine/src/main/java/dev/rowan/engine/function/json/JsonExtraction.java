package dev.rowan.engine.function.json;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Evaluator;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Arguments;
import dev.rowan.engine.function.ExprCompiler;
import dev.rowan.engine.function.FunctionRegistry;
import dev.rowan.engine.function.Parameter;
import dev.rowan.engine.function.ScalarFunction;
import dev.rowan.engine.function.Signature;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.StoredJsonObject;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.ObjectVector;
import dev.rowan.engine.vector.StringVector;
import java.util.List;

/**
 * {@code json_value(json, path, type)}, which {@code json_query} and {@code json_query_array} are forms of. Stored
 * objects are searched as text, once for each distinct one.
 */
final class JsonExtraction implements ScalarFunction {
    static final String NAME = "json_value";
    static final Parameter<JsonPath> PATH = Parameter.TEXT.map(JsonPath::parse);

    /** The same search with stored text as its first argument. Its name is one that no query can write. */
    private static final String IN_TEXT = "json_value in text";

    private JsonExtraction() {}

    static void register(FunctionRegistry registry) {
        registry.add(NAME, new JsonExtraction()).takesLists();
        registry.add(IN_TEXT, new InText());
    }

    @Override
    public Expr bind(Arguments arguments) {
        arguments.expect(2, 3);
        DataType type = arguments.size() == 3 ? DataType.parse(arguments.text(2)) : DataType.STRING;
        Expr bound = signature(type).bind(new Arguments(NAME, arguments.all().subList(0, 2)));
        return bound instanceof Expr.Call call
                ? arguments.call(type, call.arguments().get(0), call.arguments().get(1), Expr.of(type.toString()))
                : bound;
    }

    private static Signature signature(DataType type) {
        return Signature.of(type, JsonFunctions.JSON, PATH);
    }

    @Override
    public Evaluator compile(Expr.Call call, ExprCompiler compiler) {
        DataType type = call.type();
        Expr path = call.arguments().get(1);
        ScalarFunction boxed =
                signature(type).boxed(read -> JsonCasts.convert(((JsonPath) read[1]).find(read[0]), type));
        if (!(path instanceof Expr.Literal(String _, _))) {
            return boxed.compile(call, compiler);
        }
        Evaluator input = compiler.evaluator(call.arguments().getFirst());
        Evaluator inValues =
                boxed.compile(new Expr.Call(NAME, List.of(new Expr.Column(0, DataType.JSON), path), type), compiler);
        Evaluator inTexts =
                compiler.evaluator(new Expr.Call(IN_TEXT, List.of(new Expr.Column(0, DataType.STRING), path), type));
        return batch -> {
            ObjectVector values = (ObjectVector) input.evaluate(batch);
            StringVector texts = StoredJsonObject.textsOf(values, batch.scratch());
            return texts == null
                    ? inValues.evaluate(Batch.of(List.of(values), batch.size(), batch.scratch()))
                    : inTexts.evaluate(Batch.of(List.of(texts), batch.size(), batch.scratch()));
        };
    }

    private static final class InText implements ScalarFunction {
        @Override
        public Expr bind(Arguments arguments) {
            throw RowanException.invalid("Unknown function [%s]", IN_TEXT);
        }

        @Override
        public Evaluator compile(Expr.Call call, ExprCompiler compiler) {
            JsonTextSearch search = new JsonTextSearch(PATH.read(call.arguments().getLast()), call.type());
            return batch -> search.find((StringVector) batch.column(0));
        }
    }
}
