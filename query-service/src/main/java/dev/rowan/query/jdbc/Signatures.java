package dev.rowan.query.jdbc;

import dev.rowan.engine.type.DataType;
import dev.rowan.planner.sql.ResultColumn;
import java.math.BigDecimal;
import java.sql.DatabaseMetaData;
import java.sql.JDBCType;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.calcite.avatica.AvaticaParameter;
import org.apache.calcite.avatica.ColumnMetaData;
import org.apache.calcite.avatica.Meta;

/** Describes columns and parameters to a driver, with the type names and classes that Druid gives. */
final class Signatures {
    private static final int UNKNOWN = -1;

    private Signatures() {}

    static Meta.Signature of(String sql, List<ResultColumn> columns, List<JDBCType> parameters) {
        return Meta.Signature.create(
                IntStream.range(0, columns.size()).mapToObj(at -> column(at, columns.get(at))).toList(),
                sql,
                IntStream.range(0, parameters.size()).mapToObj(at -> parameter(at, parameters.get(at))).toList(),
                Meta.CursorFactory.LIST,
                Meta.StatementType.SELECT);
    }

    private static ColumnMetaData column(int ordinal, ResultColumn column) {
        JDBCType type = column.sqlType();
        ColumnMetaData.AvaticaType described = scalar(type);
        if (type == JDBCType.ARRAY) {
            // The elements of an inner array come as JSON text.
            DataType element = column.type().elementOrSelf();
            JDBCType inner = element.isFloatingPoint() ? JDBCType.DOUBLE
                    : element.isNumeric() ? JDBCType.BIGINT : JDBCType.VARCHAR;
            described = ColumnMetaData.array(scalar(inner), type.getName(), ColumnMetaData.Rep.ARRAY);
        }
        return new ColumnMetaData(ordinal, false, true, false, false, DatabaseMetaData.columnNullable, true,
                precision(type), column.name(), column.name(), null, precision(type), 0, null, null, described,
                true, false, false, javaClass(type).getName());
    }

    private static AvaticaParameter parameter(int index, JDBCType type) {
        return new AvaticaParameter(true, precision(type), 0, type.getVendorTypeNumber(), type.getName(),
                javaClass(type).getName(), "?" + index);
    }

    private static ColumnMetaData.ScalarType scalar(JDBCType type) {
        ColumnMetaData.Rep sent = switch (type) {
            case VARCHAR -> ColumnMetaData.Rep.STRING;
            case BOOLEAN -> ColumnMetaData.Rep.BOOLEAN;
            case OTHER -> ColumnMetaData.Rep.OBJECT;
            default -> ColumnMetaData.Rep.NUMBER;
        };
        return ColumnMetaData.scalar(type.getVendorTypeNumber(), type.getName(), sent);
    }

    /** A driver prints this many digits of a time's second. */
    static int precision(JDBCType type) {
        return switch (type) {
            case TIMESTAMP -> 3;
            case INTEGER -> 10;
            case BIGINT -> 19;
            case FLOAT, DOUBLE, DECIMAL -> 15;
            default -> UNKNOWN;
        };
    }

    private static Class<?> javaClass(JDBCType type) {
        return switch (type) {
            case VARCHAR -> String.class;
            case BOOLEAN -> Boolean.class;
            case INTEGER -> Integer.class;
            case BIGINT -> Long.class;
            case FLOAT, DOUBLE -> Double.class;
            case DECIMAL -> BigDecimal.class;
            case TIMESTAMP -> java.sql.Timestamp.class;
            case DATE -> java.sql.Date.class;
            case ARRAY -> java.sql.Array.class;
            default -> Object.class;
        };
    }
}
