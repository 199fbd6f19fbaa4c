package dev.rowan.engine.function.regex;

/** A test of a place between characters. As in RE2, lines end at a line feed and words are ASCII. */
enum Anchor {
    TEXT_START,
    TEXT_END,
    LINE_START,
    LINE_END,
    WORD_EDGE,
    NO_WORD_EDGE;

    boolean holds(byte[] text, int from, int at, int to) {
        return switch (this) {
            case TEXT_START -> at == from;
            case TEXT_END -> at == to;
            case LINE_START -> at == from || text[at - 1] == '\n';
            case LINE_END -> at == to || text[at] == '\n';
            case WORD_EDGE -> (at > from && isWord(text[at - 1])) != (at < to && isWord(text[at]));
            case NO_WORD_EDGE -> !WORD_EDGE.holds(text, from, at, to);
        };
    }

    private static boolean isWord(byte next) {
        return next == '_' || (next > 0 && Character.isLetterOrDigit(next));
    }
}
