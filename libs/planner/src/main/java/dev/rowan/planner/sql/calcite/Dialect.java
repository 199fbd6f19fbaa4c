package dev.rowan.planner.sql.calcite;

import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import org.apache.calcite.avatica.util.Casing;
import org.apache.calcite.avatica.util.Quoting;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.rel.type.RelDataTypeSystemImpl;
import org.apache.calcite.sql.parser.SqlParser;
import org.apache.calcite.sql.type.SqlTypeFactoryImpl;
import org.apache.calcite.sql.type.SqlTypeName;
import org.apache.calcite.sql.validate.SqlAbstractConformance;

/** Where Druid's syntax and types differ from Calcite's defaults. */
final class Dialect extends SqlAbstractConformance {
    private static final int MAX_NAME_LENGTH = 1024;
    private static final int INTERVAL_DIGITS = 10;

    static final Dialect INSTANCE = new Dialect();
    static final SqlParser.Config PARSER = SqlParser.config()
            .withCaseSensitive(true)
            .withUnquotedCasing(Casing.UNCHANGED)
            .withQuotedCasing(Casing.UNCHANGED)
            .withQuoting(Quoting.DOUBLE_QUOTE)
            .withIdentifierMaxLength(MAX_NAME_LENGTH)
            .withConformance(INSTANCE);
    static final RelDataTypeFactory TYPES = new Types();

    private Dialect() {}

    @Override
    public boolean isGroupByOrdinal() {
        return true;
    }

    @Override
    public boolean isSortByOrdinal() {
        return true;
    }

    @Override
    public boolean isSortByAlias() {
        return true;
    }

    @Override
    public boolean isBangEqualAllowed() {
        return true;
    }

    @Override
    public boolean isPercentRemainderAllowed() {
        return true;
    }

    @Override
    public boolean isOffsetLimitAllowed() {
        return true;
    }

    @Override
    public boolean allowNiladicParentheses() {
        return true;
    }

    @Override
    public boolean allowQualifyingCommonColumn() {
        return true;
    }

    @Override
    public boolean allowPluralTimeUnits() {
        return true;
    }

    private static final class Precisions extends RelDataTypeSystemImpl {
        @Override
        public int getDefaultPrecision(SqlTypeName name) {
            return SqlTypeName.INTERVAL_TYPES.contains(name) ? INTERVAL_DIGITS : super.getDefaultPrecision(name);
        }
    }

    /** All text is one type with no length, so that nothing is ever padded or cut. */
    private static final class Types extends SqlTypeFactoryImpl {
        Types() {
            super(new Precisions());
        }

        @Override
        public Charset getDefaultCharset() {
            return StandardCharsets.UTF_8;
        }

        @Override
        public RelDataType createSqlType(SqlTypeName name, int precision) {
            return SqlTypeName.CHAR_TYPES.contains(name)
                    ? super.createSqlType(SqlTypeName.VARCHAR, RelDataType.PRECISION_NOT_SPECIFIED)
                    : super.createSqlType(name, precision);
        }
    }
}
