package dev.rowan.connectors.text;

/** Finds the values of records, and notes in {@link Cells} where they are. It converts nothing. */
interface Tokenizer {
    @FunctionalInterface
    interface Factory {
        Tokenizer create(RecordsBuilder records);
    }

    /** The start of the next record, or a place at or past the block's end. */
    int skipToRecord(int from);

    /** Reads the record that starts here into a row of the cells, and returns where it ends. */
    int read(int from, int row);
}
