package dev.rowan.planner.sql.text;

/** The characters of a statement from {@code start} up to {@code end}. */
record SqlToken(Kind kind, int start, int end) {
    enum Kind { WORD, STRING, NUMBER, SYMBOL, OTHER }
}
