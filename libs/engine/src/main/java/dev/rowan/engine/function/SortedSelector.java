package dev.rowan.engine.function;

import dev.rowan.engine.expr.Selector;

/** A condition on one string column that is a range of ids in a sorted dictionary, and then needs no cache. */
@FunctionalInterface
public interface SortedSelector extends Selector {}
