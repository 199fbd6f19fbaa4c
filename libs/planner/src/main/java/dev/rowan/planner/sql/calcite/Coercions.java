package dev.rowan.planner.sql.calcite;

import dev.rowan.engine.expr.Expr;
import dev.rowan.planner.sql.function.Routine;
import dev.rowan.planner.sql.function.SyntaxRoutines;
import dev.rowan.planner.sql.type.SqlType;
import java.util.List;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.sql.SqlCallBinding;
import org.apache.calcite.sql.SqlNode;
import org.apache.calcite.sql.type.SqlTypeMappingRule;
import org.apache.calcite.sql.type.SqlTypeUtil;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.sql.validate.implicit.TypeCoercionImpl;

/** Calcite's implicit casts, less those that would lose digits or hide a column from its index. */
final class Coercions extends TypeCoercionImpl {
    Coercions(RelDataTypeFactory factory, SqlValidator validator) {
        super(factory, validator);
    }

    /** The engine compares and combines numbers of different types by itself. */
    @Override
    protected boolean needToCast(
            SqlValidatorScope scope, SqlNode node, RelDataType to, SqlTypeMappingRule rule) {
        boolean numbers = SqlTypeUtil.isNumeric(validator.deriveType(scope, node)) && SqlTypeUtil.isNumeric(to);
        return !numbers && super.needToCast(scope, node, to, rule);
    }

    /** A number beside a time is epoch milliseconds. Text is converted later, when a literal's value is known. */
    @Override
    public boolean binaryComparisonCoercion(SqlCallBinding binding) {
        for (int side = 0; side < 2; side++) {
            SqlNode operand = binding.operand(side);
            if (SqlTypeUtil.isNumeric(binding.getOperandType(side))
                    && SqlTypeUtil.isDatetime(binding.getOperandType(1 - side))) {
                Routine<Expr> fromMillis = SyntaxRoutines.cast(SqlType.TIMESTAMP);
                binding.getCall().setOperand(side, SyntaxRewriter.call(fromMillis, operand, List.of(operand)));
            }
        }
        return !SqlTypeUtil.isComparable(binding.getOperandType(0), binding.getOperandType(1))
                && super.binaryComparisonCoercion(binding);
    }
}
