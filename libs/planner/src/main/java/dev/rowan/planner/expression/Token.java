package dev.rowan.planner.expression;

/**
 * One word of an expression.
 *
 * @param text for a string or a quoted name, what it stands for once quotes and escapes are gone
 * @param position of its first character, counted from 1
 */
record Token(Kind kind, String text, int position) {
    enum Kind { WHOLE_NUMBER, DECIMAL_NUMBER, STRING, WORD, QUOTED_NAME, SYMBOL, END }

    boolean is(String symbol) {
        return kind == Kind.SYMBOL && text.equals(symbol);
    }

    boolean isName() {
        return kind == Kind.WORD || kind == Kind.QUOTED_NAME;
    }
}
