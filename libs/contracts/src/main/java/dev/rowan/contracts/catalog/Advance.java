package dev.rowan.contracts.catalog;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * A compare-and-set of one partition's position. The owner is compared too, so a new one fences the last.
 *
 * @param expected exactly what the table holds now; null if it holds nothing of the partition
 * @param next null to forget the partition
 */
public record Advance(@Nullable StreamPosition expected, @Nullable StreamPosition next) {
    public Advance {
        if (expected == null ? next == null : next != null && !expected.key().equals(next.key())) {
            throw new IllegalArgumentException("An advance concerns exactly one partition");
        }
    }

    public StreamPosition.Key key() {
        return (expected != null ? expected : requireNonNull(next)).key();
    }
}
