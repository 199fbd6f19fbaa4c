package dev.rowan.engine.function;

/** A registered function, and what binding needs to know about it. */
public final class Definition {
    private final ScalarFunction function;
    private boolean predicate;
    private boolean takesLists;

    Definition(ScalarFunction function) {
        this.function = function;
    }

    /** Declares that it gives only 0, 1 or null. */
    public Definition predicate() {
        predicate = true;
        return this;
    }

    /** Declares that it takes a multi-value string whole, instead of being mapped over its values. */
    public Definition takesLists() {
        takesLists = true;
        return this;
    }

    public ScalarFunction function() {
        return function;
    }

    public boolean isPredicate() {
        return predicate;
    }

    public boolean mapsOverValues() {
        return !takesLists;
    }
}
