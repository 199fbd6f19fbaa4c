package dev.rowan.engine.segment;

import dev.rowan.engine.vector.Dictionary;
import dev.rowan.engine.vector.DictionaryPage;
import dev.rowan.engine.vector.Hashes;
import it.unimi.dsi.fastutil.longs.LongArrayList;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.VarHandle;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A segment's sorted dictionary. On disk each entry keeps only what it does not share with the one before; a page is
 * expanded when it is first used, and stays in the {@link PageCache}.
 */
final class StoredDictionary extends Dictionary {
    private static final int MAX_PAGE_BITS = 8;
    /** Reading one entry expands its whole page, so long strings get pages of fewer entries. */
    private static final int PAGE_BYTES = 4096;

    private final WeakReference<StoredDictionary> weakly = new WeakReference<>(this);
    private final MemorySegment data;
    private final int pageBits;
    private final int size;
    /** Where the table of page offsets begins. */
    private final long table;
    private final @Nullable DictionaryPage[] pages;
    private final int[] @Nullable [] hashes;
    private volatile @Nullable String column;

    StoredDictionary(MemorySegment data) {
        this.data = data;
        size = data.get(SegmentFormat.INT, 0);
        pageBits = data.get(SegmentFormat.INT, Integer.BYTES);
        int pageCount = Math.ceilDiv(size, 1 << pageBits);
        table = data.byteSize() - (pageCount + 1L) * Long.BYTES;
        pages = new DictionaryPage[pageCount];
        hashes = new int[pageCount][];
    }

    static void write(SectionWriter out, Dictionary source, int[] sortedIds) {
        long start = out.position();
        out.writeInt(sortedIds.length);
        long textBytes = 1;
        for (int id : sortedIds) {
            textBytes += source.page(id).length(id);
        }
        long fitting = PAGE_BYTES * (long) sortedIds.length / textBytes;
        int pageEntries = Integer.highestOneBit(Math.clamp(fitting, 1, 1 << MAX_PAGE_BITS));
        out.writeInt(Integer.numberOfTrailingZeros(pageEntries));
        LongArrayList offsets = new LongArrayList();
        for (int first = 0; first < sortedIds.length; first += pageEntries) {
            offsets.add(out.position() - start);
            writePage(out, source, sortedIds, first, Math.min(first + pageEntries, sortedIds.length));
        }
        offsets.add(out.position() - start);
        offsets.forEach(out::writeLong);
    }

    private static void writePage(SectionWriter out, Dictionary source, int[] ids, int from, int to) {
        source.prefetch(ids, from, to);
        int textBytes = 0;
        for (int i = from; i < to; i++) {
            textBytes = Math.addExact(textBytes, source.page(ids[i]).length(ids[i]));
        }
        out.writeInt(textBytes);
        for (int i = from; i < to; i++) {
            int id = ids[i];
            int previousId = i == from ? NULL_ID : ids[i - 1];
            DictionaryPage page = source.page(id);
            DictionaryPage previous = source.page(previousId);
            int shared = Math.max(0, Arrays.mismatch(page.bytes(), page.start(id), page.end(id),
                    previous.bytes(), previous.start(previousId), previous.end(previousId)));
            out.writeVarInt(shared);
            out.writeVarInt(page.length(id) - shared);
            out.writeBytes(page.bytes(), page.start(id) + shared, page.end(id));
        }
    }

    @Override
    public DictionaryPage page(int id) {
        DictionaryPage page = pages[id >>> pageBits];
        return page != null ? page : load(id >>> pageBits);
    }

    @Override
    public DictionaryPage passingPage(int id) {
        return pages[id >>> pageBits] != null || PageCache.OF_PROCESS.hasRoom() ? page(id) : expand(id >>> pageBits);
    }

    private DictionaryPage load(int index) {
        DictionaryPage page = expand(index);
        pages[index] = page;
        PageCache.OF_PROCESS.admit(weakly, index, page.bytes().length + 2L * Integer.BYTES * page.offsets().length);
        return page;
    }

    private DictionaryPage expand(int index) {
        long start = data.get(SegmentFormat.LONG, table + (long) index * Long.BYTES);
        long end = data.get(SegmentFormat.LONG, table + (index + 1L) * Long.BYTES);
        ByteBuffer stored = ByteBuffer.wrap(data.asSlice(start, end - start).toArray(ValueLayout.JAVA_BYTE))
                .order(ByteOrder.LITTLE_ENDIAN);
        byte[] text = new byte[stored.getInt()];
        int[] offsets = new int[Math.min(1 << pageBits, size - (index << pageBits)) + 1];
        for (int entry = 0; entry < offsets.length - 1; entry++) {
            int shared = readVarInt(stored);
            int own = readVarInt(stored);
            System.arraycopy(text, offsets[Math.max(0, entry - 1)], text, offsets[entry], shared);
            System.arraycopy(stored.array(), stored.position(), text, offsets[entry] + shared, own);
            stored.position(stored.position() + own);
            offsets[entry + 1] = offsets[entry] + shared + own;
        }
        return new DictionaryPage(text, offsets, (1 << pageBits) - 1);
    }

    private static int readVarInt(ByteBuffer stored) {
        int value = 0;
        for (int shift = 0; ; shift += 7) {
            byte next = stored.get();
            value |= (next & 0x7F) << shift;
            if (next >= 0) {
                return value;
            }
        }
    }

    void belongsTo(String table, String name) {
        if (column == null) {
            column = (table + "/" + name).intern();
        }
    }

    @Override
    public @Nullable String column() {
        return column;
    }

    void evict(int index) {
        pages[index] = null;
        hashes[index] = null;
    }

    @Override
    public int hash(int id) {
        int[] known = hashes[id >>> pageBits];
        return (known != null ? known : hashPage(id >>> pageBits))[id & ((1 << pageBits) - 1)];
    }

    private int[] hashPage(int index) {
        DictionaryPage page = page(index << pageBits);
        int[] computed = new int[page.offsets().length - 1];
        Arrays.setAll(computed, entry -> Hashes.ofBytes(page.bytes(), page.start(entry), page.end(entry)));
        // Other threads read the array without a lock, and must not see it before its contents.
        VarHandle.storeStoreFence();
        hashes[index] = computed;
        return computed;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public boolean sorted() {
        return true;
    }

    @Override
    public long bytes() {
        return 0;
    }
}
