package dev.rowan.connectors.parquet;

import dev.rowan.engine.vector.Dictionary;
import org.jspecify.annotations.Nullable;

/**
 * What one leaf column holds for a batch of rows. It has an entry for each value, null and empty list.
 *
 * @param definitions for each entry, or null where all of them are values
 * @param repetitions for each entry, or null where no list encloses the leaf
 * @param values only those that are present, as {@link Encodings} gives them. There is room for one an entry
 */
record LeafValues(
        int entries,
        int @Nullable [] definitions,
        int @Nullable [] repetitions,
        long[] values,
        int present,
        Dictionary texts) {
    boolean reaches(int entry, int definition) {
        return definitions == null || definitions[entry] >= definition;
    }

    /** Whether a value of that place, be it null, starts at the entry. */
    boolean starts(int entry, Shape.Place place) {
        return (repetitions == null || repetitions[entry] <= place.repetition()) && reaches(entry, place.listed());
    }
}
