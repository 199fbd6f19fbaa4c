package dev.rowan.connectors.parquet;

import static java.util.Objects.requireNonNull;

import dev.rowan.connectors.fields.StrictText;
import dev.rowan.connectors.source.InputFile;
import dev.rowan.engine.vector.Dictionary;
import dev.rowan.engine.vector.HeapDictionary;
import java.io.IOException;
import java.util.Arrays;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageType;
import org.jspecify.annotations.Nullable;

/** Reads one leaf column of a row group, a batch of rows at a time. */
final class ChunkReader {
    private final Shape.Leaf leaf;
    private final Pages pages;
    private final int maxDefinition;
    private final boolean repeated;
    private long leftInChunk;
    private long @Nullable [] entries;
    /** Batches share it for as long as their pages use it, so it never changes. */
    private HeapDictionary dictionary = new HeapDictionary();
    private @Nullable Open page;

    /** The data page that is being read. */
    private static final class Open {
        final int count;
        final Encoding encoding;
        final PageBytes body;
        final Runs definitions;
        final int[] repetitions;
        Encodings.@Nullable Values values;
        int at;

        Open(int count, Encoding encoding, PageBytes body, Runs definitions, int[] repetitions) {
            this.count = count;
            this.encoding = encoding;
            this.body = body;
            this.definitions = definitions;
            this.repetitions = repetitions;
        }

        boolean usesDictionary() {
            return encoding == Encoding.RLE_DICTIONARY || encoding == Encoding.PLAIN_DICTIONARY;
        }
    }

    /** The batch that is being filled. */
    private static final class Filling {
        final HeapDictionary texts = new HeapDictionary();
        long[] values;
        int @Nullable [] definitions;
        int[] repetitions = {};
        boolean ownsTexts;
        int entries;
        int present;
        int rows;

        Filling(int rows) {
            values = new long[rows];
        }
    }

    ChunkReader(Shape.Leaf leaf, InputFile file, ColumnMetaData chunk, int windowBytes) {
        this.leaf = leaf;
        pages = new Pages(file, chunk, windowBytes);
        maxDefinition = leaf.place().definition();
        repeated = leaf.place().repetition() > 0;
        leftInChunk = chunk.getNum_values();
    }

    boolean isFinished() {
        return leftInChunk == 0;
    }

    LeafValues read(int rows) throws IOException {
        Filling batch = new Filling(rows);
        // A list can go on in the next page, so its row ends only where another starts.
        while (leftInChunk > 0 && (repeated || batch.rows < rows)) {
            Open open = page != null && page.at < page.count ? page : nextPage();
            int count = takeRows(open, batch, rows);
            if (count == 0) {
                break;
            }
            append(open, batch, count);
        }
        if (batch.rows < rows || (repeated && batch.repetitions[0] != 0)) {
            throw PageBytes.damaged();
        }
        checkText(batch.texts);
        return new LeafValues(batch.entries, batch.definitions, repeated ? batch.repetitions : null, batch.values,
                batch.present, batch.ownsTexts ? batch.texts : dictionary);
    }

    /** How many entries of the page belong to the batch. */
    private int takeRows(Open open, Filling batch, int rows) {
        if (!repeated) {
            int count = Math.min(open.count - open.at, rows - batch.rows);
            batch.rows += count;
            return count;
        }
        int end = open.at;
        while (end < open.count && (open.repetitions[end] != 0 || batch.rows < rows)) {
            batch.rows += open.repetitions[end++] == 0 ? 1 : 0;
        }
        return end - open.at;
    }

    private void append(Open open, Filling batch, int count) throws IOException {
        int needed = Pages.checkedCount(batch.entries + count);
        if (needed > batch.values.length) {
            batch.values = Arrays.copyOf(batch.values, needed + needed / 2);
        }
        if (repeated) {
            batch.repetitions = withLength(batch.repetitions, batch.values.length);
            System.arraycopy(open.repetitions, open.at, batch.repetitions, batch.entries, count);
        }
        int present = readDefinitions(open, batch, count);
        if (present > 0) {
            readValues(open, batch, present);
        }
        batch.entries += count;
        open.at += count;
        leftInChunk -= count;
    }

    /** Returns how many of the entries are values. */
    private int readDefinitions(Open open, Filling batch, int count) throws IOException {
        if (maxDefinition == 0 || (batch.definitions == null && open.definitions.skipIfAll(maxDefinition, count))) {
            return count;
        }
        int[] levels = withLength(batch.definitions == null ? new int[0] : batch.definitions, batch.values.length);
        if (batch.definitions == null) {
            Arrays.fill(levels, 0, batch.entries, maxDefinition);
        }
        batch.definitions = levels;
        open.definitions.read(levels, batch.entries, count);
        int present = 0;
        for (int i = batch.entries; i < batch.entries + count; i++) {
            present += levels[i] >= maxDefinition ? 1 : 0;
        }
        return present;
    }

    private void readValues(Open open, Filling batch, int count) throws IOException {
        if (open.values == null) {
            if (open.usesDictionary() && entries == null) {
                throw PageBytes.damaged();
            }
            open.values = open.usesDictionary()
                    ? Encodings.fromDictionary(requireNonNull(entries), open.body)
                    : Encodings.of(open.encoding, leaf.element(), open.body, open.count);
        }
        if (leaf.isBinary() && !open.usesDictionary() && !batch.ownsTexts) {
            batch.ownsTexts = true;
            copyTexts(batch, 0, batch.present);
        }
        open.values.read(batch.values, batch.present, batch.present + count, batch.texts);
        if (batch.ownsTexts && open.usesDictionary()) {
            copyTexts(batch, batch.present, batch.present + count);
        }
        batch.present += count;
    }

    /** For the batch in which a writer gave up on its dictionary. */
    private void copyTexts(Filling batch, int from, int to) {
        int[] copies = new int[from == to ? 0 : dictionary.size()];
        for (int i = from; i < to; i++) {
            int id = (int) batch.values[i];
            copies[id] = copies[id] == Dictionary.NULL_ID ? batch.texts.add(dictionary, id) : copies[id];
            batch.values[i] = copies[id];
        }
    }

    private Open nextPage() throws IOException {
        while (true) {
            Pages.Page next = pages.next();
            PageBytes body = next.body();
            Open open = null;
            if (next.header().getType() == PageType.DICTIONARY_PAGE) {
                readDictionary(requireNonNull(next.header().getDictionary_page_header()).getNum_values(), body);
            } else if (next.header().getType() == PageType.DATA_PAGE) {
                DataPageHeader header = requireNonNull(next.header().getData_page_header());
                open = open(header.getNum_values(), requireNonNull(header.getEncoding()),
                        levels(body, repeated, header.getRepetition_level_encoding()),
                        levels(body, maxDefinition > 0, header.getDefinition_level_encoding()), body);
            } else if (next.header().getType() == PageType.DATA_PAGE_V2) {
                DataPageHeaderV2 header = requireNonNull(next.header().getData_page_header_v2());
                open = open(header.getNum_values(), requireNonNull(header.getEncoding()),
                        body.section(header.getRepetition_levels_byte_length()),
                        body.section(header.getDefinition_levels_byte_length()), body);
            }
            if (open != null && open.count > 0) {
                page = open;
                return open;
            }
        }
    }

    private static PageBytes levels(PageBytes body, boolean stored, @Nullable Encoding encoding) throws IOException {
        if (stored && encoding != Encoding.RLE) {
            throw new IOException("levels in the obsolete encoding " + encoding + " are not supported");
        }
        return body.section(stored ? body.readInt() : 0);
    }

    private Open open(int count, Encoding encoding, PageBytes repetitions, PageBytes definitions, PageBytes body)
            throws IOException {
        if (count < 0 || count > leftInChunk) {
            throw PageBytes.damaged();
        }
        int[] levels = new int[repeated ? Pages.checkedCount(count) : 0];
        new Runs(repetitions, widthOf(leaf.place().repetition())).read(levels, 0, levels.length);
        return new Open(count, encoding, body, new Runs(definitions, widthOf(maxDefinition)), levels);
    }

    private void readDictionary(int count, PageBytes body) throws IOException {
        if (entries != null) {
            throw PageBytes.damaged();
        }
        entries = new long[Pages.checkedCount(count)];
        dictionary = new HeapDictionary();
        Encodings.plain(leaf.element(), body).read(entries, 0, count, dictionary);
        checkText(dictionary);
    }

    private void checkText(Dictionary texts) throws IOException {
        if (leaf.isText()) {
            StrictText.check(texts);
        }
    }

    private static int widthOf(int maxLevel) {
        return Integer.SIZE - Integer.numberOfLeadingZeros(maxLevel);
    }

    private static int[] withLength(int[] levels, int length) {
        return levels.length < length ? Arrays.copyOf(levels, length) : levels;
    }
}
