package dev.rowan.connectors.text;

/** The rules of a text format, applied to one file. Only the thread that is reading the file calls it. */
interface Syntax {
    /** Where the last whole record of a block ends, or {@code block.from} if none does. More text follows the block. */
    int endOfRecords(Block block);

    /**
     * Moves the block's start past any header, and gives what makes the tokenizer for its records. That may then be
     * called by any thread.
     *
     * @param last whether the file ends with this block
     */
    Tokenizer.Factory accept(Block block, boolean last);
}
