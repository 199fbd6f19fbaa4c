package dev.rowan.planner.expression;

import dev.rowan.engine.expr.Expr;
import java.util.List;

/** An expression as it was written, before its names and types are known. */
sealed interface Syntax {
    /** The number of calls on the longest path down to a name or a constant. */
    default int height() {
        return 0;
    }

    record Constant(Expr.Literal value) implements Syntax {}

    record Name(String name) implements Syntax {}

    /** A function or an operator. Only the first argument can be a lambda. */
    record Call(String function, List<Syntax> arguments, int position, int height) implements Syntax {}

    record Lambda(List<String> parameters, Syntax body) implements Syntax {
        @Override
        public int height() {
            return body.height();
        }
    }
}
