package dev.rowan.planner.sql.function;

import com.google.common.base.Splitter;
import dev.rowan.planner.sql.type.SqlValue;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** An SQL function: how it is called, and the engine's expression or aggregate that it stands for. */
public record Routine<T>(String name, SqlSignature signature, Returns returns, Function<Invocation, T> lowering) {
    /** Reads a declaration such as {@code LPAD(text, integer, [text])}. Several names are separated by bars. */
    static <T> List<Routine<T>> declare(String declaration, Returns returns, Function<Invocation, T> lowering) {
        int open = declaration.indexOf('(');
        SqlSignature signature = SqlSignature.parse(declaration.substring(open + 1, declaration.length() - 1));
        return Splitter.on('|')
                .splitToStream(declaration.substring(0, open))
                .map(name -> new Routine<>(name, signature, returns, lowering))
                .toList();
    }

    public T lower(List<Operand> operands, Session session, List<SqlValue> slots) {
        List<Operand> converted = new ArrayList<>(operands.size());
        for (Operand operand : operands) {
            converted.add(Casts.implicit(operand, signature.kindAt(converted.size()), session));
        }
        return lowering.apply(new Invocation(name, converted, session, slots));
    }
}
