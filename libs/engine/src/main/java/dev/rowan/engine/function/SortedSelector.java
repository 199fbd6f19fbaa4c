package dev.rowan.engine.function;

import dev.rowan.engine.expr.Selector;

/** A condition on a string column that may be a range of ids in a sorted dictionary, and then needs no cache. */
public interface SortedSelector extends Selector {
    boolean selectsByIds();
}
