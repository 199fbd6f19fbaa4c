package dev.rowan.engine.function.operator;

import dev.rowan.engine.function.text.TextMatcher;
import dev.rowan.engine.vector.Dictionary;
import java.util.Arrays;

/** Compares strings with a literal. */
final class TextBound implements TextMatcher {
    private final Relation relation;
    private final byte[] value;

    TextBound(Relation relation, byte[] value) {
        this.relation = relation;
        this.value = value;
    }

    @Override
    public boolean matches(byte[] text, int from, int to) {
        return relation.test(Arrays.compareUnsigned(text, from, to, value, 0, value.length)) == 1;
    }

    @Override
    public boolean isRange() {
        return true;
    }

    @Override
    public IdRange idsIn(Dictionary sorted) {
        int found = sorted.search(value);
        int firstAtLeast = found < 0 ? -found - 1 : found;
        int firstGreater = found < 0 ? firstAtLeast : found + 1;
        return switch (relation) {
            case EQUAL, NOT_EQUAL -> new IdRange(firstAtLeast, firstGreater, relation == Relation.NOT_EQUAL);
            case LESS -> new IdRange(Dictionary.NULL_ID + 1, firstAtLeast, false);
            case AT_MOST -> new IdRange(Dictionary.NULL_ID + 1, firstGreater, false);
            case GREATER -> new IdRange(firstGreater, sorted.size(), false);
            case AT_LEAST -> new IdRange(firstAtLeast, sorted.size(), false);
        };
    }
}
