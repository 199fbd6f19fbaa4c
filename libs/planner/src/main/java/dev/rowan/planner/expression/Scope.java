package dev.rowan.planner.expression;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.type.DataType;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What the names in an expression, a filter or an aggregator stand for. */
@FunctionalInterface
public interface Scope {
    /** The column's value. As in Druid, a column that does not exist is a null literal. */
    Expr column(String name);

    /** When each value of a first/last rollup metric happened, where that was stored. */
    default Optional<Expr> eventTimeOf(String name) {
        return Optional.empty();
    }

    default Optional<Map<String, String>> lookup(String name) {
        return Optional.empty();
    }

    default long now() {
        return System.currentTimeMillis();
    }

    /** The lookup's entries, as the second argument of the {@code lookup} function. */
    default Expr lookupLiteral(String name) {
        Map<String, String> entries =
                lookup(name).orElseThrow(() -> RowanException.invalid("Lookup [%s] not found", name));
        return new Expr.Literal(entries, DataType.JSON);
    }

    /** This scope with other columns in front of its own. The function gives null for a name that it lacks. */
    default Scope with(Function<String, @Nullable Expr> nearer) {
        Scope outer = this;
        return new Scope() {
            @Override
            public Expr column(String name) {
                Expr found = nearer.apply(name);
                return found == null ? outer.column(name) : found;
            }

            @Override
            public Optional<Expr> eventTimeOf(String name) {
                return nearer.apply(name) == null ? outer.eventTimeOf(name) : Optional.empty();
            }

            @Override
            public Optional<Map<String, String>> lookup(String name) {
                return outer.lookup(name);
            }

            @Override
            public long now() {
                return outer.now();
            }
        };
    }
}
