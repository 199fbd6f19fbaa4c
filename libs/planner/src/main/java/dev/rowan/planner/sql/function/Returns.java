package dev.rowan.planner.sql.function;

import dev.rowan.planner.sql.type.SqlType;
import java.util.List;

/** The SQL type of a routine's result, from those of its arguments. */
@FunctionalInterface
public interface Returns {
    Returns TEXT = _ -> SqlType.VARCHAR;
    Returns INTEGER = _ -> SqlType.INTEGER;
    Returns LONG = _ -> SqlType.BIGINT;
    Returns DOUBLE = _ -> SqlType.DOUBLE;
    Returns BOOLEAN = _ -> SqlType.BOOLEAN;
    Returns TIME = _ -> SqlType.TIMESTAMP;
    Returns COMPLEX = _ -> SqlType.COMPLEX;
    Returns TEXTS = _ -> SqlType.VARCHAR.toArray();
    Returns DOUBLES = _ -> SqlType.DOUBLE.toArray();
    Returns FIRST = List::getFirst;
    Returns ELEMENT = types -> types.getFirst().element();
    Returns WIDEST = types -> types.stream().reduce(SqlType.NULL, SqlType::widen);
    /** The first argument's type, once text has been read as a number. */
    Returns NUMBER = types -> types.getFirst().equals(SqlType.VARCHAR) ? SqlType.DOUBLE : types.getFirst();
    /** An array that holds all the arguments, or the elements of those that are arrays. */
    Returns MERGED = types -> WIDEST.of(types).element().toArray();

    SqlType of(List<SqlType> arguments);
}
