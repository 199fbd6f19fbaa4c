package dev.rowan.planner.expression;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;

/** Splits an expression into tokens. */
final class Tokenizer {
    private static final List<String> LONG_SYMBOLS = List.of("<=", ">=", "==", "!=", "&&", "||", "->");
    private static final String SHORT_SYMBOLS = "+-*/%^!<>()[],";
    private static final String ESCAPES = "'\"\\/bfnrt";
    private static final String ESCAPED = "'\"\\/\b\f\n\r\t";
    private static final int UNICODE_DIGITS = 4;

    private final String text;
    private int next;

    private Tokenizer(String text) {
        this.text = text;
    }

    /** The last token is always the end. */
    static List<Token> tokenize(String text) {
        Tokenizer tokenizer = new Tokenizer(text);
        List<Token> tokens = new ArrayList<>();
        do {
            tokens.add(tokenizer.read());
        } while (tokens.getLast().kind() != Token.Kind.END);
        return tokens;
    }

    private Token read() {
        while (Character.isWhitespace(peek(0))) {
            next++;
        }
        int start = next;
        if (start == text.length()) {
            return new Token(Token.Kind.END, "", start + 1);
        }
        char first = peek(0);
        if (first == '\'' || first == '"') {
            return new Token(first == '"' ? Token.Kind.QUOTED_NAME : Token.Kind.STRING, readQuoted(), start + 1);
        }
        Token.Kind kind;
        if (isDigit(first)) {
            kind = skipNumber();
        } else if (isLetter(first)) {
            while (isLetter(peek(0)) || isDigit(peek(0))) {
                next++;
            }
            kind = Token.Kind.WORD;
        } else {
            skipSymbol();
            kind = Token.Kind.SYMBOL;
        }
        return new Token(kind, text.substring(start, next), start + 1);
    }

    private Token.Kind skipNumber() {
        skipDigits();
        int wholeEnd = next;
        if (peek(0) == '.') {
            next++;
            skipDigits();
        }
        int signLength = peek(1) == '-' || peek(1) == '+' ? 1 : 0;
        if ((peek(0) == 'e' || peek(0) == 'E') && isDigit(peek(1 + signLength))) {
            next += 1 + signLength;
            skipDigits();
        }
        return next == wholeEnd ? Token.Kind.WHOLE_NUMBER : Token.Kind.DECIMAL_NUMBER;
    }

    private void skipDigits() {
        while (isDigit(peek(0))) {
            next++;
        }
    }

    private void skipSymbol() {
        for (String symbol : LONG_SYMBOLS) {
            if (text.startsWith(symbol, next)) {
                next += symbol.length();
                return;
            }
        }
        if (SHORT_SYMBOLS.indexOf(peek(0)) < 0) {
            String character = Character.toString(text.codePointAt(next));
            throw DruidExpression.fault(text, next + 1, "Unexpected character [" + character + "]");
        }
        next++;
    }

    private String readQuoted() {
        int start = next;
        char quote = text.charAt(next++);
        StringBuilder value = new StringBuilder();
        while (next < text.length()) {
            char character = text.charAt(next++);
            if (character == quote) {
                return value.toString();
            }
            value.append(character == '\\' ? readEscape() : character);
        }
        throw DruidExpression.fault(text, start + 1, "The quote is never closed");
    }

    private char readEscape() {
        int known = ESCAPES.indexOf(peek(0));
        if (known >= 0) {
            next++;
            return ESCAPED.charAt(known);
        }
        boolean hasDigits = IntStream.rangeClosed(1, UNICODE_DIGITS).map(this::peek).allMatch(HexFormat::isHexDigit);
        if (peek(0) != 'u' || !hasDigits) {
            throw DruidExpression.fault(text, next, "Unknown escape. Write a backslash as two");
        }
        next += 1 + UNICODE_DIGITS;
        return (char) HexFormat.fromHexDigits(text, next - UNICODE_DIGITS, next);
    }

    private char peek(int ahead) {
        return next + ahead < text.length() ? text.charAt(next + ahead) : '\0';
    }

    private static boolean isDigit(char character) {
        return character >= '0' && character <= '9';
    }

    private static boolean isLetter(char character) {
        return character == '_' || character == '$' || (character < 0x80 && Character.isLetter(character));
    }
}
