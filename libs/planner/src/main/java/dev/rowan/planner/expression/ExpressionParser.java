package dev.rowan.planner.expression;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.type.DataType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Parses Druid's expression language by precedence climbing. */
final class ExpressionParser {
    private static final int LOGICAL = 1;
    private static final int POWER = 5;
    private static final int NOT_AN_OPERATOR = 0;
    private static final Set<String> ELEMENT_TYPES = Set.of("LONG", "DOUBLE", "FLOAT", "STRING");

    private final String text;
    private final List<Token> tokens;
    private int next;
    private int depth;

    private ExpressionParser(String text) {
        this.text = text;
        this.tokens = Tokenizer.tokenize(text);
    }

    static Syntax parse(String text) {
        ExpressionParser parser = new ExpressionParser(text);
        Syntax syntax = parser.expression(LOGICAL);
        if (parser.peek(0).kind() != Token.Kind.END) {
            throw parser.expected("an operator");
        }
        return syntax;
    }

    private static int precedence(Token token) {
        if (token.kind() != Token.Kind.SYMBOL) {
            return NOT_AN_OPERATOR;
        }
        return switch (token.text()) {
            // Druid gives these two one level, so that a || b && c is (a || b) && c.
            case "&&", "||" -> LOGICAL;
            case "<", "<=", ">", ">=", "==", "!=" -> 2;
            case "+", "-" -> 3;
            case "*", "/", "%" -> 4;
            case "^" -> POWER;
            default -> NOT_AN_OPERATOR;
        };
    }

    private Syntax expression(int weakest) {
        checkDepth(++depth, peek(0));
        Syntax left = operand();
        for (int level = precedence(peek(0)); level >= weakest; level = precedence(peek(0))) {
            Token operator = tokens.get(next++);
            List<Syntax> operands = new ArrayList<>(List.of(left));
            do {
                operands.add(expression(level == POWER ? level : level + 1));
            } while (level == LOGICAL && accept(operator.text()));
            left = call(operator.text(), operands, operator);
        }
        depth--;
        return left;
    }

    private Syntax operand() {
        Token token = peek(0);
        Expr.Literal constant = constant();
        if (constant != null) {
            return new Syntax.Constant(constant);
        }
        if (accept("-") || accept("!")) {
            return call(token.is("-") ? "negate" : "!", List.of(expression(POWER + 1)), token);
        }
        if (accept("(")) {
            Syntax inner = expression(LOGICAL);
            expect(")");
            return inner;
        }
        if (token.is("[") || token.is("<") || (token.text().equals("ARRAY") && startsElementType(1))) {
            return array();
        }
        String name = name("a value");
        return accept("(") ? call(name.toLowerCase(Locale.ROOT), arguments(), token) : new Syntax.Name(name);
    }

    private Expr.@Nullable Literal constant() {
        // The sign belongs to a whole number, as the least long has no positive twin.
        boolean signed = peek(0).is("-") && peek(1).kind() == Token.Kind.WHOLE_NUMBER;
        Token token = peek(signed ? 1 : 0);
        Expr.Literal constant = switch (token.kind()) {
            case WHOLE_NUMBER -> wholeNumber(signed ? "-" + token.text() : token.text(), token);
            case DECIMAL_NUMBER -> Expr.of(Double.parseDouble(token.text()));
            case STRING -> Expr.of(token.text());
            case WORD -> switch (token.text()) {
                case "null" -> Expr.nullOf(DataType.STRING);
                case "NaN", "Infinity" -> Expr.of(Double.parseDouble(token.text()));
                default -> null;
            };
            case QUOTED_NAME, SYMBOL, END -> null;
        };
        if (constant != null) {
            next += signed ? 2 : 1;
        }
        return constant;
    }

    private Expr.Literal wholeNumber(String digits, Token token) {
        try {
            return Expr.of(Long.parseLong(digits));
        } catch (NumberFormatException _) {
            throw DruidExpression.fault(text, token.position(), "The number is too large for a LONG");
        }
    }

    private List<Syntax> arguments() {
        List<Syntax> arguments = new ArrayList<>();
        if (startsLambda()) {
            arguments.add(lambda());
            expect(",");
        }
        arguments.addAll(listUntil(")", () -> expression(LOGICAL)));
        return arguments;
    }

    private boolean startsLambda() {
        if (!peek(0).is("(")) {
            return peek(0).isName() && peek(1).is("->");
        }
        int ahead = 1;
        while (peek(ahead).isName() || peek(ahead).is(",")) {
            ahead++;
        }
        return peek(ahead).is(")") && peek(ahead + 1).is("->");
    }

    private Syntax lambda() {
        List<String> parameters = accept("(") ? listUntil(")", () -> name("a name")) : List.of(name("a name"));
        expect("->");
        return new Syntax.Lambda(parameters, expression(LOGICAL));
    }

    /** {@code [1, 2]}, {@code <DOUBLE>[1, 2]} or {@code ARRAY<DOUBLE>[1, 2]}. */
    private Syntax array() {
        Token start = peek(0);
        if (start.isName()) {
            next++;
        }
        DataType element = peek(0).is("<") ? elementType() : null;
        expect("[");
        List<Syntax> elements = listUntil("]", () -> expression(LOGICAL));
        if (elements.isEmpty()) {
            DataType type = DataType.arrayOf(element == null ? DataType.STRING : element);
            return new Syntax.Constant(new Expr.Literal(List.of(), type));
        }
        if (element != null) {
            Syntax typeName = new Syntax.Constant(Expr.of(element.toString()));
            elements.replaceAll(value -> call("cast", List.of(value, typeName), start));
        }
        return call("array", elements, start);
    }

    /** Tells {@code ARRAY<LONG>} from a comparison of a column that is named ARRAY. */
    private boolean startsElementType(int ahead) {
        String word = peek(ahead + 1).text();
        return peek(ahead).is("<")
                && (word.equals("ARRAY") || (ELEMENT_TYPES.contains(word) && peek(ahead + 2).is(">")));
    }

    private DataType elementType() {
        if (!startsElementType(0)) {
            throw expected("a value or an array's type");
        }
        checkDepth(++depth, peek(0));
        next++;
        String word = name("a type");
        DataType type = word.equals("ARRAY") ? DataType.arrayOf(elementType()) : DataType.parse(word);
        expect(">");
        depth--;
        return type;
    }

    private <T> List<T> listUntil(String closing, Supplier<T> item) {
        List<T> items = new ArrayList<>();
        if (!accept(closing)) {
            do {
                items.add(item.get());
            } while (accept(","));
            expect(closing);
        }
        return items;
    }

    private Syntax call(String function, List<Syntax> arguments, Token token) {
        int height = 1;
        for (Syntax argument : arguments) {
            height = Math.max(height, argument.height() + 1);
        }
        checkDepth(height, token);
        return new Syntax.Call(function, arguments, token.position(), height);
    }

    private void checkDepth(int levels, Token token) {
        if (levels > Functions.MAX_DEPTH) {
            throw DruidExpression.fault(text, token.position(), "More than " + Functions.MAX_DEPTH + " levels deep");
        }
    }

    private String name(String wanted) {
        if (!peek(0).isName()) {
            throw expected(wanted);
        }
        return tokens.get(next++).text();
    }

    private boolean accept(String symbol) {
        boolean found = peek(0).is(symbol);
        if (found) {
            next++;
        }
        return found;
    }

    private void expect(String symbol) {
        if (!accept(symbol)) {
            throw expected("[" + symbol + "]");
        }
    }

    private Token peek(int ahead) {
        return tokens.get(Math.min(next + ahead, tokens.size() - 1));
    }

    private RowanException expected(String wanted) {
        Token token = peek(0);
        String found = token.kind() == Token.Kind.END ? "the end" : "[" + token.text() + "]";
        return DruidExpression.fault(text, token.position(), "Expected " + wanted + " but found " + found);
    }
}
