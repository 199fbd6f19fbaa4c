package dev.rowan.connectors.text;

/** JSON objects that follow each other, on one line or several each, and perhaps in an array. */
final class JsonSyntax implements Syntax {
    private byte firstByte;
    private byte lastByte;

    @Override
    public int endOfRecords(Block block) {
        noteFirstByte(block);
        int end = firstByte == '[' ? block.from : lastBreakBetweenObjects(block);
        return end > block.from ? end : lastEndByDepth(block);
    }

    @Override
    public Tokenizer.Factory accept(Block block, boolean last) {
        noteFirstByte(block);
        int end = lastNonSpace(block, block.to);
        lastByte = end < block.from ? lastByte : block.bytes[end];
        boolean inArray = firstByte == '[';
        if (last && inArray && lastByte != ']') {
            throw block.failure(block.to, "the JSON array is never closed. The file may have been cut short");
        }
        return records -> new JsonTokenizer(records, inArray);
    }

    private void noteFirstByte(Block block) {
        if (firstByte == 0) {
            firstByte = block.bytes[JsonText.skipSpace(block.bytes, block.from)];
        }
    }

    /** No string holds a line break, and within a value a comma would part two objects. So this is between records. */
    private static int lastBreakBetweenObjects(Block block) {
        byte[] bytes = block.bytes;
        int at = ByteSearch.lastIndexOf(bytes, block.from, block.to, (byte) '\n');
        while (at > block.from) {
            int before = lastNonSpace(block, at);
            if (before >= block.from && bytes[before] == '}' && bytes[JsonText.skipSpace(bytes, at)] == '{') {
                return at + 1;
            }
            at = ByteSearch.lastIndexOf(bytes, block.from, before + 1, (byte) '\n');
        }
        return block.from;
    }

    private int lastEndByDepth(Block block) {
        byte[] bytes = block.bytes;
        int end = block.from;
        int depth = 0;
        for (int at = block.from; at < block.to; at++) {
            switch (bytes[at]) {
                case '"' -> at = JsonText.stringEnd(bytes, at + 1);
                case '{' -> depth++;
                case '}' -> {
                    depth = Math.max(depth - 1, 0);
                    end = depth == 0 ? at + 1 : end;
                }
                case '\n' -> end = depth == 0 ? at + 1 : end;
                default -> { }
            }
        }
        return end;
    }

    private static int lastNonSpace(Block block, int before) {
        int at = before - 1;
        while (at >= block.from && JsonText.isSpace(block.bytes[at])) {
            at--;
        }
        return at;
    }
}
