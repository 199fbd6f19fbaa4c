package dev.rowan.engine.vector;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A dictionary that one thread appends to. It does not look for repeats: {@link StringPool} does. */
public final class HeapDictionary extends Dictionary {
    private static final int PAGE_BITS = 8;
    private static final int PAGE_ENTRIES = 1 << PAGE_BITS;
    private static final int FIRST_PAGE_BYTES = 64;
    private static final int FIRST_PAGE_ENTRIES = 8;

    private DictionaryPage[] pages = {pageOf(new byte[FIRST_PAGE_BYTES], new int[FIRST_PAGE_ENTRIES + 1])};
    private int size = NULL_ID + 1;
    private long textBytes;

    public int add(@Nullable String value) {
        if (value == null) {
            return NULL_ID;
        }
        byte[] bytes = value.getBytes(UTF_8);
        return add(bytes, 0, bytes.length);
    }

    /** Copies an entry of another dictionary. */
    public int add(Dictionary source, int id) {
        if (id == NULL_ID) {
            return NULL_ID;
        }
        DictionaryPage page = source.page(id);
        return add(page.bytes(), page.start(id), page.end(id));
    }

    /** Entries that lie end to end, a page of them in each copy. Entry {@code id} ends at {@code ends[id - 1]}. */
    public static HeapDictionary copyOf(MemorySegment bytes, long start, long[] ends, int count) {
        HeapDictionary dictionary = new HeapDictionary();
        dictionary.size = count + 1;
        dictionary.pages = new DictionaryPage[Math.ceilDiv(dictionary.size, PAGE_ENTRIES)];
        for (int index = 0; index < dictionary.pages.length; index++) {
            int firstId = index << PAGE_BITS;
            int entries = Math.min(PAGE_ENTRIES, dictionary.size - firstId);
            long origin = start + dictionary.textBytes;
            int[] offsets = new int[PAGE_ENTRIES + 1];
            for (int slot = index == 0 ? 1 : 0; slot < entries; slot++) {
                offsets[slot + 1] = Math.toIntExact(ends[firstId + slot - 1] - origin);
            }
            dictionary.pages[index] =
                    pageOf(bytes.asSlice(origin, offsets[entries]).toArray(ValueLayout.JAVA_BYTE), offsets);
            dictionary.textBytes += offsets[entries];
        }
        return dictionary;
    }

    public int add(byte[] bytes, int from, int to) {
        int slot = size & (PAGE_ENTRIES - 1);
        int length = to - from;
        if (slot == 0) {
            startPage();
        }
        DictionaryPage page = pages[size >>> PAGE_BITS];
        int start = page.offsets()[slot];
        if (length > page.bytes().length - start || slot + 1 == page.offsets().length) {
            page = grow(page, Math.addExact(start, length));
        }
        System.arraycopy(bytes, from, page.bytes(), start, length);
        page.offsets()[slot + 1] = start + length;
        textBytes += length;
        return size++;
    }

    private static DictionaryPage pageOf(byte[] bytes, int[] offsets) {
        return new DictionaryPage(bytes, offsets, PAGE_ENTRIES - 1);
    }

    private void startPage() {
        int index = size >>> PAGE_BITS;
        if (index == pages.length) {
            pages = Arrays.copyOf(pages, index * 2);
        }
        int previousBytes = pages[index - 1].offsets()[PAGE_ENTRIES];
        pages[index] = pageOf(new byte[previousBytes + previousBytes / 8], new int[PAGE_ENTRIES + 1]);
    }

    private DictionaryPage grow(DictionaryPage page, int neededBytes) {
        byte[] bytes = page.bytes();
        int[] offsets = page.offsets();
        DictionaryPage grown = pageOf(
                neededBytes > bytes.length ? Arrays.copyOf(bytes, neededBytes + neededBytes / 2) : bytes,
                offsets.length <= PAGE_ENTRIES ? Arrays.copyOf(offsets, PAGE_ENTRIES + 1) : offsets);
        pages[size >>> PAGE_BITS] = grown;
        return grown;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public boolean sorted() {
        return false;
    }

    @Override
    public DictionaryPage page(int id) {
        return pages[id >>> PAGE_BITS];
    }

    @Override
    public long bytes() {
        return textBytes + textBytes / 8 + (long) size * Integer.BYTES;
    }
}
