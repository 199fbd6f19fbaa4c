package dev.rowan.planner.sql;

import dev.rowan.engine.type.DataType;
import dev.rowan.planner.sql.type.SqlType;
import java.sql.JDBCType;
import org.apache.calcite.sql.type.SqlTypeName;

/** A column of a result, with both the engine's type and the one that SQL clients are told. */
public record ResultColumn(String name, DataType type, JDBCType sqlType) {
    public static ResultColumn of(String name, SqlType declared) {
        return of(name, declared.stored(), declared);
    }

    /** The engine has the last word: the declared type only says what kind of long a long is. */
    public static ResultColumn of(String name, DataType type, SqlType declared) {
        JDBCType sqlType = switch (type.kind()) {
            case LONG -> switch (declared.name()) {
                case BOOLEAN -> JDBCType.BOOLEAN;
                case TIMESTAMP -> JDBCType.TIMESTAMP;
                case DATE -> JDBCType.DATE;
                case INTEGER -> JDBCType.INTEGER;
                default -> JDBCType.BIGINT;
            };
            case FLOAT -> JDBCType.FLOAT;
            case DOUBLE -> declared.name() == SqlTypeName.DECIMAL ? JDBCType.DECIMAL : JDBCType.DOUBLE;
            case STRING, MULTI_STRING -> JDBCType.VARCHAR;
            case ARRAY -> JDBCType.ARRAY;
            case JSON, SKETCH -> JDBCType.OTHER;
        };
        return new ResultColumn(name, type, sqlType);
    }
}
