package dev.rowan.engine.function;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Computes one row from boxed arguments. The list is reused. A Boolean result for a LONG becomes 0 or 1. */
@FunctionalInterface
public interface RowFunction {
    @Nullable Object apply(List<@Nullable Object> arguments);
}
