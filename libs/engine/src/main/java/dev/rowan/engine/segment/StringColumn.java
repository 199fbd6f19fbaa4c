package dev.rowan.engine.segment;

import dev.rowan.engine.vector.Dictionary;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.SortedEntries;
import dev.rowan.engine.vector.StringVector;

/** Packed ids into a sorted dictionary. */
public record StringColumn(PackedLongs ids, Dictionary dictionary) implements StoredColumn {
    static BitmapIndexBuilder.Source write(SectionWriter out, StringVector strings) {
        SortedEntries entries = SortedEntries.of(strings);
        PackedLongsWriter.writeInts(out, entries.ranks(), strings.size());
        StoredDictionary.write(out, strings.dictionary(), entries.ids());
        return new BitmapIndexBuilder.Source(entries.ranks(), entries.ids().length, 0, null);
    }

    static StringColumn read(SectionReader in) {
        return new StringColumn(new PackedLongs(in), new StoredDictionary(in.readRest()));
    }

    /** Lets grouping merge the dictionary with those of the table's other segments, unless most strings are unique. */
    public void belongsTo(String table, String name) {
        if (dictionary.size() <= ids.size() / 2 + PackedLongs.BLOCK_ROWS) {
            ((StoredDictionary) dictionary).belongsTo(table, name);
        }
    }

    @Override
    public StringVector read(Rows rows, Scratch scratch) {
        return new StringVector(ids.readInts(rows, scratch), dictionary, rows.count());
    }
}
