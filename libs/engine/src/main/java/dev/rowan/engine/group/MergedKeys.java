package dev.rowan.engine.group;

import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.StringVector;
import java.util.Arrays;

/** Gives the string keys of batches the numbering that their columns have across segments. For one thread. */
public final class MergedKeys {
    private final MergedDictionary.Translator[] translators;

    /** @param keyCount how many of a batch's columns, from the first on, are keys */
    public MergedKeys(int keyCount) {
        translators = new MergedDictionary.Translator[keyCount];
        Arrays.setAll(translators, _ -> new MergedDictionary.Translator());
    }

    /** Translates small dictionaries too, for keys whose combinations are too many to learn anew in each segment. */
    public MergedKeys insist() {
        Arrays.stream(translators).forEach(MergedDictionary.Translator::insist);
        return this;
    }

    public StringVector translate(int key, StringVector strings, Scratch scratch) {
        return translators[key].translate(strings, scratch);
    }

    public Batch translate(Batch rows) {
        return Batch.lazy(rows.width(), rows.size(), rows.scratch(), column ->
                column < translators.length && rows.column(column) instanceof StringVector strings
                        ? translate(column, strings, rows.scratch())
                        : rows.column(column));
    }
}
