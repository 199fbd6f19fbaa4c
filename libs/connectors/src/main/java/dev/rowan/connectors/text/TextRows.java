package dev.rowan.connectors.text;

import dev.rowan.contracts.spec.InputFormatSpec;
import dev.rowan.engine.error.RowanException;
import java.util.ArrayList;
import java.util.List;

/** The first records of delimited text, split as a load would split them, for one who does not yet know the format. */
public final class TextRows {
    private TextRows() {}

    /**
     * A record that has some text.
     *
     * @param linesBefore how many lines precede it
     */
    public record Row(int linesBefore, List<String> fields) {
        /** How many fields it has, up to the last that has text. */
        public int usedWidth() {
            int width = fields.size();
            while (width > 0 && fields.get(width - 1).isBlank()) {
                width--;
            }
            return width;
        }
    }

    /** Leaves out a line whose quotes are malformed. */
    public static List<Row> split(byte[] text, InputFormatSpec.Delimited format, int maxRows) {
        Block block = new Block();
        block.reserve(text.length);
        System.arraycopy(text, 0, block.bytes, 0, text.length);
        block.terminate(text.length);
        block.startAtLine(1);
        DelimitedTokenizer tokenizer = DelimitedTokenizer.forTexts(block, 0, format);
        List<Row> rows = new ArrayList<>();
        int lines = 0;
        for (int at = 0, tried = 0; at < block.to && tried < maxRows; ) {
            int end = ByteSearch.lineEnd(block.bytes, at);
            if (lines >= format.skipHeaderRows() && !block.text(at, end).isBlank()) {
                tried++;
                Row row = new Row(lines, new ArrayList<>());
                try {
                    end = tokenizer.readTexts(at, row.fields());
                } catch (RowanException _) {
                    block.freeSpare();
                    row.fields().clear();
                }
                if (row.usedWidth() > 0) {
                    rows.add(row);
                }
            }
            lines += ByteSearch.countLineFeeds(block.bytes, at, end) + 1;
            at = end + 1;
        }
        return rows;
    }
}
