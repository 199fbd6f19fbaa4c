package dev.rowan.engine.function.operator;

import dev.rowan.engine.expr.Evaluator;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.expr.Selector;
import dev.rowan.engine.function.Arguments;
import dev.rowan.engine.function.ExprCompiler;
import dev.rowan.engine.function.Flags;
import dev.rowan.engine.function.FunctionRegistry;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.function.Kernel;
import dev.rowan.engine.function.KernelFunction;
import dev.rowan.engine.function.ScalarFunction;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Scratch;
import java.util.List;
import java.util.Map;

/** NOT, and the tests that are never null. */
public final class Logic {
    private static final Map<String, String> OPPOSITES = Map.of(
            "isnull", "notnull", "notnull", "isnull",
            "istrue", "nottrue", "nottrue", "istrue",
            "isdistinctfrom", "notdistinctfrom", "notdistinctfrom", "isdistinctfrom");

    private Logic() {}

    public static void register(FunctionRegistry registry) {
        Kernel not = (inputs, _, scratch) -> invert((LongVector) inputs[0], scratch);
        Kernel isTrue =
                (inputs, size, scratch) -> Flags.of(Flags.trueOnes((LongVector) inputs[0], scratch), null, size);
        Kernel notTrue = (inputs, size, scratch) -> invert((LongVector) isTrue.apply(inputs, size, scratch), scratch);
        registry.add("!", new KernelFunction(Logic::bindNot, not, true)).predicate();
        registry.add("istrue", new IsTrue(isTrue)).predicate();
        registry.add("nottrue", new KernelFunction(Logic::bindTruthTest, notTrue, true)).predicate();
        registry.rewrite("isfalse", arguments -> Functions.call("istrue", Functions.call("!", arguments.all())))
                .predicate();
        registry.rewrite("notfalse", arguments -> Functions.call("nottrue", Functions.call("!", arguments.all())))
                .predicate();
        registry.add("isnull", new NullTest(true)).predicate();
        registry.add("notnull", new NullTest(false)).predicate();
        registry.add("isdistinctfrom", new Distinctness(true)).predicate();
        registry.add("notdistinctfrom", new Distinctness(false)).predicate();
    }

    private static Expr bindNot(Arguments arguments) {
        arguments.expect(1);
        Expr condition = Functions.condition(arguments.get(0));
        if (!(condition instanceof Expr.Call(String function, List<Expr> operands, DataType _))) {
            return arguments.call(DataType.LONG, condition);
        }
        Relation relation = Relation.of(condition);
        String opposite = relation == null ? OPPOSITES.get(function) : relation.negated().symbol();
        if (opposite != null) {
            return Functions.call(opposite, operands);
        }
        return switch (function) {
            case "!" -> Functions.condition(operands.getFirst());
            case "&&" -> Functions.or(negateAll(operands));
            case "||" -> Functions.and(negateAll(operands));
            default -> arguments.call(DataType.LONG, condition);
        };
    }

    private static List<Expr> negateAll(List<Expr> terms) {
        return terms.stream().map(term -> Functions.call("!", term)).toList();
    }

    private static Expr bindTruthTest(Arguments arguments) {
        arguments.expect(1);
        return arguments.call(DataType.LONG, Functions.condition(arguments.get(0)));
    }

    private static LongVector invert(LongVector flags, Scratch scratch) {
        long[] values = flags.values();
        long[] inverted = scratch.longs(flags.size());
        for (int row = 0, size = flags.size(); row < size; row++) {
            inverted[row] = values[row] ^ 1;
        }
        return Flags.of(inverted, flags.nulls(), flags.size());
    }

    /** A filter drops null rows anyway, so there it is just its argument. */
    private record IsTrue(Kernel kernel) implements ScalarFunction {
        @Override
        public Expr bind(Arguments arguments) {
            return bindTruthTest(arguments);
        }

        @Override
        public Evaluator compile(Expr.Call call, ExprCompiler compiler) {
            return compiler.apply(kernel, call.arguments());
        }

        @Override
        public Selector selector(Expr.Call call, ExprCompiler compiler) {
            return compiler.selector(call.arguments().getFirst());
        }

        @Override
        public boolean isHarmless(Expr.Call call) {
            return true;
        }
    }

    /** Equality in which null equals null. */
    private record Distinctness(boolean wantsDistinct) implements ScalarFunction {
        @Override
        public Expr bind(Arguments arguments) {
            arguments.expect(2);
            if (arguments.isAbsent(0) || arguments.isAbsent(1)) {
                Expr other = arguments.get(arguments.isAbsent(0) ? 1 : 0);
                return Functions.call(wantsDistinct ? "notnull" : "isnull", other);
            }
            Expr spelledOut = spellOut(arguments.all());
            boolean anyLiteral = arguments.all().stream().anyMatch(Expr.Literal.class::isInstance);
            return anyLiteral ? spelledOut : arguments.call(DataType.LONG, arguments.all());
        }

        @Override
        public Evaluator compile(Expr.Call call, ExprCompiler compiler) {
            return compiler.evaluator(spellOut(call.arguments()));
        }

        private Expr spellOut(List<Expr> sides) {
            Expr bothNull = Functions.and(sides.stream().map(side -> Functions.call("isnull", side)).toList());
            Expr same = Functions.call("||", Functions.call("istrue", Functions.call("==", sides)), bothNull);
            return wantsDistinct ? Functions.call("!", same) : same;
        }
    }
}
