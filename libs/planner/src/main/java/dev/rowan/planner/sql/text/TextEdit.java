package dev.rowan.planner.sql.text;

import dev.rowan.planner.sql.type.SqlValue;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.List;

/** Takes parts out of a statement, from left to right. What stays keeps its line and column, for errors to name. */
final class TextEdit {
    private final QueryText original;
    private final StringBuilder text;
    private final BitSet removed = new BitSet();

    TextEdit(QueryText original) {
        this.original = original;
        text = new StringBuilder(original.tokens().sql());
    }

    TextEdit remove(int fromToken, int toToken) {
        if (fromToken < toToken) {
            removed.set(fromToken, toToken);
            int end = original.tokens().get(toToken - 1).end();
            for (int at = original.tokens().get(fromToken).start(); at < end; at++) {
                if (text.charAt(at) != '\n' && text.charAt(at) != '\r') {
                    text.setCharAt(at, ' ');
                }
            }
        }
        return this;
    }

    /** @param replacement no longer than what it replaces */
    TextEdit replace(int fromToken, int toToken, String replacement) {
        int start = original.tokens().get(fromToken).start();
        remove(fromToken, toToken).text.replace(start, start + replacement.length(), replacement);
        return this;
    }

    QueryText finish() {
        List<SqlValue> kept = new ArrayList<>();
        Iterator<SqlValue> values = original.parameters().iterator();
        for (int token = 0; token < original.tokens().size() && values.hasNext(); token++) {
            if (original.tokens().is(token, '?')) {
                SqlValue value = values.next();
                if (!removed.get(token)) {
                    kept.add(value);
                }
            }
        }
        return new QueryText(new SqlTokens(text.toString()), original.firstToken(), kept);
    }
}
