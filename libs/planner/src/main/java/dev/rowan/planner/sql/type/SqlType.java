package dev.rowan.planner.sql.type;

import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.type.SqlTypeName;

/**
 * What SQL knows of a value. The engine's type says how it is stored; this tells a time or a boolean from a number.
 *
 * @param name of the elements, for an array; {@code ANY} stands for JSON, sketches and inner arrays
 */
public record SqlType(SqlTypeName name, boolean array) {
    public static final SqlType NULL = scalar(SqlTypeName.NULL);
    public static final SqlType BOOLEAN = scalar(SqlTypeName.BOOLEAN);
    public static final SqlType INTEGER = scalar(SqlTypeName.INTEGER);
    public static final SqlType BIGINT = scalar(SqlTypeName.BIGINT);
    public static final SqlType DOUBLE = scalar(SqlTypeName.DOUBLE);
    public static final SqlType VARCHAR = scalar(SqlTypeName.VARCHAR);
    public static final SqlType TIMESTAMP = scalar(SqlTypeName.TIMESTAMP);
    public static final SqlType DATE = scalar(SqlTypeName.DATE);
    public static final SqlType COMPLEX = scalar(SqlTypeName.ANY);

    public static SqlType scalar(SqlTypeName name) {
        return new SqlType(name == SqlTypeName.CHAR ? SqlTypeName.VARCHAR : name, false);
    }

    public static SqlType of(RelDataType type) {
        RelDataType element = type.getComponentType();
        return element == null ? scalar(type.getSqlTypeName()) : of(element).toArray();
    }

    public static SqlType of(DataType type) {
        return switch (type.kind()) {
            case LONG -> BIGINT;
            case FLOAT -> scalar(SqlTypeName.FLOAT);
            case DOUBLE -> DOUBLE;
            case STRING, MULTI_STRING -> VARCHAR;
            case ARRAY -> of(type.elementOrSelf()).toArray();
            case JSON, SKETCH -> COMPLEX;
        };
    }

    public static SqlType of(Field field) {
        return field.equals(Field.TIME) ? TIMESTAMP : of(field.type());
    }

    /** The type that holds the values of both. Text beside a time is read as a time. */
    public SqlType widen(SqlType other) {
        if (equals(other) || other.equals(NULL)) {
            return this;
        }
        if (equals(NULL)) {
            return other;
        }
        if (array || other.array) {
            return element().widen(other.element()).toArray();
        }
        if (isTime() || other.isTime()) {
            return TIMESTAMP;
        }
        return equals(COMPLEX) || other.equals(COMPLEX) ? COMPLEX : of(DataType.wider(stored(), other.stored()));
    }

    public SqlType toArray() {
        return new SqlType(array ? SqlTypeName.ANY : name, true);
    }

    public SqlType element() {
        return scalar(name);
    }

    public boolean isTime() {
        return !array && (name == SqlTypeName.TIMESTAMP || name == SqlTypeName.DATE);
    }

    public boolean isInterval() {
        return SqlTypeName.INTERVAL_TYPES.contains(name);
    }

    /** The engine's type for such values. */
    public DataType stored() {
        DataType element = switch (name) {
            case VARCHAR, NULL -> DataType.STRING;
            case FLOAT -> DataType.FLOAT;
            case DOUBLE, REAL, DECIMAL -> DataType.DOUBLE;
            case ANY -> DataType.JSON;
            default -> DataType.LONG;
        };
        return array ? DataType.arrayOf(element) : element;
    }

    /** Always nullable, so that Calcite never reasons from a promise that the engine did not make. */
    public RelDataType toCalcite(RelDataTypeFactory factory) {
        RelDataType type = array
                ? factory.createArrayType(element().toCalcite(factory), -1)
                : factory.createSqlType(isInterval() ? SqlTypeName.BIGINT : name);
        return factory.createTypeWithNullability(type, true);
    }

    @Override
    public String toString() {
        return name + (array ? " ARRAY" : "");
    }
}
