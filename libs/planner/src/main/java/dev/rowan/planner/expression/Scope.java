package dev.rowan.planner.expression;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What the names in an expression, a filter or an aggregator stand for. */
@FunctionalInterface
public interface Scope {
    /** The column's value. As in Druid, a column that does not exist is a null literal. */
    Expr column(String name);

    /** A hidden column that tells more of a visible one, such as {@link Field#eventTimeOf}, if there is one. */
    default Optional<Expr> companion(String hiddenName) {
        return Optional.empty();
    }

    default Optional<Map<String, String>> lookup(String name) {
        return Optional.empty();
    }

    default long now() {
        return System.currentTimeMillis();
    }

    default Map<String, String> lookupEntries(String name) {
        return lookup(name).orElseThrow(() -> RowanException.invalid("Lookup [%s] not found", name));
    }

    /** The lookup's entries, as the second argument of the {@code lookup} function. */
    default Expr lookupLiteral(String name) {
        return new Expr.Literal(lookupEntries(name), DataType.JSON);
    }

    /** This scope with a few other columns in front of its own. */
    default Scope with(List<String> names, List<? extends Expr> values) {
        return with(name -> names.contains(name) ? values.get(names.indexOf(name)) : null);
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
            public Optional<Expr> companion(String hiddenName) {
                return Optional.ofNullable(nearer.apply(hiddenName)).or(() -> outer.companion(hiddenName));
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
