package dev.rowan.planner.sql.calcite;

import dev.rowan.engine.expr.Expr;
import dev.rowan.planner.sql.function.Routine;
import dev.rowan.planner.sql.type.SqlType;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunction;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.type.SqlReturnTypeInference;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;

/** A scalar function that is opaque to Calcite, which learns only the type of its result. */
public final class RoutineOperator extends SqlFunction {
    private final Routine<Expr> routine;

    RoutineOperator(Routine<Expr> routine) {
        super(routine.name(), SqlKind.OTHER_FUNCTION, inference(routine), null, OperandTypes.VARIADIC,
                SqlFunctionCategory.SYSTEM);
        this.routine = routine;
    }

    static SqlReturnTypeInference inference(Routine<?> routine) {
        return binding -> routine.returns()
                .of(binding.collectOperandTypes().stream().map(SqlType::of).toList())
                .toCalcite(binding.getTypeFactory());
    }

    public Routine<Expr> routine() {
        return routine;
    }

    /** Skips the search for an overload: the function is already chosen. */
    @Override
    public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
        return validateOperands(validator, scope, call);
    }
}
