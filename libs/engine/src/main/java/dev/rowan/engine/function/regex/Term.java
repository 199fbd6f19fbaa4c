package dev.rowan.engine.function.regex;

import java.util.List;

/** A parsed pattern, or a part of one. */
sealed interface Term {
    int UNBOUNDED = -1;

    record Letter(String character) implements Term {}

    record AnyOf(CharacterSet set) implements Term {}

    record Place(Anchor anchor) implements Term {}

    record Group(int number, Term body) implements Term {}

    record Sequence(List<Term> terms) implements Term {}

    /** The first is preferred. */
    record Choice(List<Term> options) implements Term {}

    record Repeat(Term body, int least, int most, boolean greedy) implements Term {}

    default boolean canBeEmpty() {
        return switch (this) {
            case Letter _, AnyOf _ -> false;
            case Place _ -> true;
            case Group group -> group.body().canBeEmpty();
            case Sequence sequence -> sequence.terms().stream().allMatch(Term::canBeEmpty);
            case Choice choice -> choice.options().stream().anyMatch(Term::canBeEmpty);
            case Repeat repeat -> repeat.least() == 0 || repeat.body().canBeEmpty();
        };
    }
}
