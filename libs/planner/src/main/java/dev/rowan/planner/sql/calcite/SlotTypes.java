package dev.rowan.planner.sql.calcite;

import dev.rowan.engine.expr.Expr;
import dev.rowan.planner.sql.function.Routine;
import dev.rowan.planner.sql.function.SyntaxRoutines;
import dev.rowan.planner.sql.text.Shape;
import dev.rowan.planner.sql.type.SqlType;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rex.RexCall;
import org.apache.calcite.rex.RexDynamicParam;
import org.apache.calcite.rex.RexNode;
import org.apache.calcite.rex.RexShuttle;
import org.apache.calcite.rex.RexSubQuery;
import org.apache.calcite.rex.RexUtil;
import org.apache.calcite.sql.SqlKind;

/** Works out the type of each value that a plan was made without, from what the value stands beside. */
public final class SlotTypes {
    private static final List<Routine<Expr>> COMPARING =
            List.of(SyntaxRoutines.BETWEEN, SyntaxRoutines.IN, SyntaxRoutines.LIKE);

    private final Map<Integer, SqlType> types = new HashMap<>();
    private final Shape shape;

    private SlotTypes(Shape shape) {
        this.shape = shape;
    }

    /** Leaves out the slots of which nothing can be told. */
    public static Map<Integer, SqlType> of(Template template, Shape shape) {
        SlotTypes slots = new SlotTypes(shape);
        slots.visit(template.root());
        return slots.types;
    }

    private void visit(RelNode node) {
        var _ = node.accept(new RexShuttle() {
            @Override
            public RexNode visitCall(RexCall call) {
                learnFrom(call);
                return super.visitCall(call);
            }

            @Override
            public RexNode visitSubQuery(RexSubQuery query) {
                visit(query.rel);
                return super.visitSubQuery(query);
            }

            @Override
            public RexNode visitDynamicParam(RexDynamicParam rowCount) {
                types.put(shape.slots().get(rowCount.getIndex()), SqlType.INTEGER);
                return rowCount;
            }
        });
        node.getInputs().forEach(this::visit);
    }

    private void learnFrom(RexCall call) {
        boolean operandsAreAlike = call.getOperator() instanceof RoutineOperator function
                ? COMPARING.contains(function.routine())
                : call.isA(SqlKind.BINARY_COMPARISON) || call.isA(SqlKind.BINARY_ARITHMETIC);
        if (!operandsAreAlike) {
            return;
        }
        call.getOperands().stream()
                .filter(operand -> slotOf(operand).isEmpty())
                .map(operand -> SqlType.of(operand.getType()))
                .filter(type -> !type.equals(SqlType.NULL))
                .findFirst()
                .ifPresent(type -> call.getOperands()
                        .forEach(operand -> slotOf(operand).ifPresent(slot -> types.putIfAbsent(slot, type))));
    }

    private static OptionalInt slotOf(RexNode operand) {
        return RexUtil.removeCast(operand) instanceof RexCall call
                ? SyntaxRoutines.slotNamed(call.getOperator().getName())
                : OptionalInt.empty();
    }
}
