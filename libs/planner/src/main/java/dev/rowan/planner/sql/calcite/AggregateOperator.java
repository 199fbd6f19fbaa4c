package dev.rowan.planner.sql.calcite;

import dev.rowan.planner.sql.function.Aggregation;
import dev.rowan.planner.sql.function.Routine;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.sql.SqlAggFunction;
import org.apache.calcite.sql.SqlCall;
import org.apache.calcite.sql.SqlFunctionCategory;
import org.apache.calcite.sql.SqlKind;
import org.apache.calcite.sql.type.OperandTypes;
import org.apache.calcite.sql.validate.SqlValidator;
import org.apache.calcite.sql.validate.SqlValidatorScope;
import org.apache.calcite.util.Optionality;

/** An aggregate that is opaque to Calcite, which learns only the type of its result. */
final class AggregateOperator extends SqlAggFunction {
    AggregateOperator(Routine<Aggregation> routine) {
        super(routine.name(), null, SqlKind.OTHER_FUNCTION, RoutineOperator.inference(routine), null,
                OperandTypes.VARIADIC, SqlFunctionCategory.SYSTEM, false, false, Optionality.OPTIONAL);
    }

    @Override
    public RelDataType deriveType(SqlValidator validator, SqlValidatorScope scope, SqlCall call) {
        return validateOperands(validator, scope, call);
    }

    /** Some, such as {@code ARRAY_AGG}, keep nulls. */
    @Override
    public boolean skipsNullInputs() {
        return false;
    }
}
