package dev.rowan.engine.vector;

import org.jspecify.annotations.Nullable;

/** Strings, as ids into a dictionary. {@link Dictionary#NULL_ID} is null. */
public record StringVector(int[] ids, Dictionary dictionary, int size) implements Vector {
    @Override
    public boolean isNull(int row) {
        return ids[row] == Dictionary.NULL_ID;
    }

    @Override
    public @Nullable String get(int row) {
        return dictionary.get(ids[row]);
    }

    @Override
    public StringVector gather(int[] rows, int count, Scratch scratch) {
        return new StringVector(Positions.pick(ids, rows, count, scratch), dictionary, count);
    }

    @Override
    public StringVector slice(int from, int count, Scratch scratch) {
        int[] sliced = scratch.ints(count);
        System.arraycopy(ids, from, sliced, 0, count);
        return new StringVector(sliced, dictionary, count);
    }

    @Override
    public long bytes() {
        // Many vectors may share the dictionary, so each is charged for no more entries than it has rows.
        long entries = Math.min(size, dictionary.size());
        return (long) ids.length * Integer.BYTES + dictionary.bytes() * entries / dictionary.size();
    }
}
