package dev.rowan.planner.sql.function;

import static dev.rowan.engine.function.Functions.call;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.time.Granularity;
import dev.rowan.engine.time.Instants;
import dev.rowan.engine.type.DataType;
import dev.rowan.planner.sql.type.SqlType;
import dev.rowan.planner.sql.type.SqlValue;
import java.util.ArrayList;
import java.util.List;
import org.apache.calcite.sql.type.SqlTypeName;
import org.jspecify.annotations.Nullable;

/** Explicit and implicit conversions between SQL's types. */
public final class Casts {
    private Casts() {}

    public static Expr explicit(Operand operand, SqlType target, Session session) {
        Expr value = operand.value();
        SqlType source = operand.type();
        if (operand.isNull()) {
            return Expr.nullOf(target.stored());
        }
        if (source.equals(target) || target.equals(SqlType.COMPLEX)) {
            return keepsStorage(value.type(), target) ? value : Functions.cast(value, target.stored());
        }
        if (target.isTime()) {
            Expr time = operand.isText() ? parseTime(value, session) : Functions.cast(value, DataType.LONG);
            return target.equals(SqlType.DATE) ? TimeRoutines.startOfDay(time, session) : time;
        }
        if (target.equals(SqlType.BOOLEAN)) {
            return call("!", call("!", value));
        }
        if (target.equals(SqlType.VARCHAR) && source.isTime()) {
            String pattern = source.equals(SqlType.DATE) ? "yyyy-MM-dd" : "yyyy-MM-dd HH:mm:ss";
            return call("timestamp_format", value, Expr.of(pattern), session.zoneName());
        }
        return keepsStorage(value.type(), target) ? value : Functions.cast(value, target.stored());
    }

    private static boolean keepsStorage(DataType type, SqlType target) {
        return target.name() == SqlTypeName.ANY
                || (type.equals(DataType.MULTI_STRING) && target.equals(SqlType.VARCHAR));
    }

    static Operand implicit(Operand operand, SqlSignature.Kind kind, Session session) {
        SqlType type = operand.type();
        SqlType target = switch (kind) {
            case ANY -> type;
            case TEXT -> type.array() || type.equals(SqlType.COMPLEX) ? type : SqlType.VARCHAR;
            case NUMBER -> operand.isText() || type.equals(SqlType.NULL) ? SqlType.DOUBLE : type;
            case INTEGER -> operand.isText() || type.equals(SqlType.NULL) ? SqlType.BIGINT : type;
            case TIME -> type.isTime() ? type : SqlType.TIMESTAMP;
        };
        return target.equals(type) ? operand : new Operand(explicit(operand, target, session), target);
    }

    /** The values, with any text among times or booleans read as such. The engine reconciles all other types. */
    public static List<Expr> unify(List<Operand> operands, Session session) {
        SqlType target = SqlType.VARCHAR;
        for (Operand operand : operands) {
            if (operand.type().isTime() || operand.type().equals(SqlType.BOOLEAN)) {
                target = operand.type().isTime() ? SqlType.TIMESTAMP : SqlType.BOOLEAN;
            }
        }
        List<Expr> values = new ArrayList<>(operands.size());
        for (Operand operand : operands) {
            values.add(operand.isText() ? explicit(operand, target, session) : operand.value());
        }
        return values;
    }

    /** A column's unreadable values are null, but an unreadable literal is a mistake in the query. */
    private static Expr parseTime(Expr text, Session session) {
        return text instanceof Expr.Literal literal
                ? new Expr.Literal(readTime(literal.value(), SqlType.TIMESTAMP, session), DataType.LONG)
                : call("timestamp_parse", text, Expr.nullOf(DataType.STRING), session.zoneName());
    }

    static Expr.Literal literal(SqlValue constant, Session session) {
        SqlType type = constant.type();
        Object value = constant.value();
        if (type.isTime()) {
            value = readTime(value, type, session);
        } else if (type.element().isTime() && value instanceof List<?> times) {
            value = times.stream().map(time -> readTime(time, type.element(), session)).toList();
        }
        return new Expr.Literal(value, type.stored());
    }

    private static @Nullable Long readTime(@Nullable Object value, SqlType type, Session session) {
        if (value == null) {
            return null;
        }
        Long time = value instanceof Long millis ? millis : Instants.tryParse(value.toString().strip(), session.zone());
        if (time == null) {
            throw RowanException.invalid("Illegal %s literal [%s]", type, value);
        }
        return type.equals(SqlType.DATE)
                ? Granularity.period(Granularity.DAY.period(), null, session.zone()).bucketStart(time)
                : time;
    }
}
