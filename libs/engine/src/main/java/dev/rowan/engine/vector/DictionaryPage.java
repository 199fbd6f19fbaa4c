package dev.rowan.engine.vector;

/** Up to {@link Dictionary#PAGE_ENTRIES} consecutive entries, end to end. Methods take the dictionary's own ids. */
public record DictionaryPage(byte[] bytes, int[] offsets) {
    private static final int SLOT_MASK = Dictionary.PAGE_ENTRIES - 1;

    public int start(int id) {
        return offsets[id & SLOT_MASK];
    }

    public int end(int id) {
        return offsets[(id & SLOT_MASK) + 1];
    }

    public int length(int id) {
        return end(id) - start(id);
    }
}
