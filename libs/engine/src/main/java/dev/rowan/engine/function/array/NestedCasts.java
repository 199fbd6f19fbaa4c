package dev.rowan.engine.function.array;

import static java.util.Objects.requireNonNull;

import dev.rowan.engine.expr.Evaluator;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.ExprCompiler;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.function.json.JsonCasts;
import dev.rowan.engine.function.sketch.SketchFamily;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.JsonValues;
import dev.rowan.engine.vector.ArrayVector;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.StringVectorBuilder;
import dev.rowan.engine.vector.Vector;
import dev.rowan.engine.vector.VectorBuilder;
import java.util.Base64;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The casts in which either side is a list, JSON or a sketch. */
public final class NestedCasts {
    private NestedCasts() {}

    public static boolean canCast(DataType source, DataType target) {
        if (source.hasElements() || target.hasElements()) {
            return canCast(source.elementOrSelf(), target.elementOrSelf());
        }
        if (target.kind() == DataType.Kind.SKETCH) {
            return source.equals(target) || (isText(source) && SketchFamily.of(target) != null);
        }
        return source.kind() != DataType.Kind.SKETCH || isText(target);
    }

    private static boolean isText(DataType type) {
        return type.equals(DataType.STRING) || type.equals(DataType.JSON);
    }

    public static Evaluator compile(Expr value, DataType target, ExprCompiler compiler) {
        Evaluator input = compiler.evaluator(value);
        DataType source = value.type();
        if (target.kind() == DataType.Kind.SKETCH && !source.hasElements()) {
            SketchFamily family = requireNonNull(SketchFamily.of(target));
            return boxed(input, target, text -> family.decode(text.toString()));
        }
        if (source.kind() == DataType.Kind.SKETCH && !target.hasElements()) {
            return boxed(input, target, sketch -> Base64.getEncoder().encodeToString((byte[]) sketch));
        }
        if (source.equals(DataType.JSON)) {
            return boxed(input, target, json -> JsonCasts.convert(json, target));
        }
        if (target.equals(DataType.JSON)) {
            return source.equals(DataType.MULTI_STRING)
                    ? boxed(
                            input,
                            target,
                            values -> ((List<?>) values).size() == 1 ? ((List<?>) values).getFirst() : values)
                    : boxed(input, target, json -> json);
        }
        Evaluator elementCast =
                compiler.evaluator(Functions.cast(new Expr.Column(0, source.elementOrSelf()), target.elementOrSelf()));
        return batch -> {
            Scratch scratch = batch.scratch();
            Vector values = input.evaluate(batch);
            ArrayVector lists = values instanceof ArrayVector given ? given : Elements.singletons(values, scratch);
            Vector elements = elementCast.evaluate(
                    Batch.of(List.of(lists.elements()), lists.elements().size(), scratch));
            ArrayVector converted = new ArrayVector(lists.offsets(), elements, lists.nulls(), lists.size());
            if (target.hasElements()) {
                return target.equals(DataType.MULTI_STRING) ? Elements.asMultiValues(converted, scratch) : converted;
            }
            Vector scalars = soleElements(converted, scratch);
            return target.equals(DataType.STRING) ? withListsAsText(scalars, lists) : scalars;
        };
    }

    private static Evaluator boxed(Evaluator input, DataType target, Function<Object, @Nullable Object> conversion) {
        return batch -> {
            Vector values = input.evaluate(batch);
            VectorBuilder results = VectorBuilder.of(target, batch.size());
            for (int row = 0; row < batch.size(); row++) {
                Object value = values.get(row);
                results.add(value == null ? null : conversion.apply(value));
            }
            return results.build();
        };
    }

    /** The element of each list that has exactly one, and otherwise null. */
    private static Vector soleElements(ArrayVector lists, Scratch scratch) {
        int[] positions = scratch.ints(lists.size());
        for (int row = 0; row < lists.size(); row++) {
            positions[row] = lists.length(row) == 1 ? lists.offsets()[row] : -1;
        }
        return Elements.pick(lists.elements(), positions, lists.size(), scratch);
    }

    /** A list that is not one value becomes its JSON text, so that nothing is lost. */
    private static Vector withListsAsText(Vector soleElements, ArrayVector lists) {
        StringVectorBuilder texts = new StringVectorBuilder(lists.size());
        int copied = 0;
        for (int row = 0; row < lists.size(); row++) {
            if (lists.length(row) != 1 && !lists.isNull(row)) {
                texts.addRange(soleElements, copied, row - copied);
                texts.add(JsonValues.write(lists.get(row)));
                copied = row + 1;
            }
        }
        texts.addRange(soleElements, copied, lists.size() - copied);
        return texts.build();
    }
}
