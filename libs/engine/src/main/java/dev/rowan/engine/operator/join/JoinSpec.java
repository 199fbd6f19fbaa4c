package dev.rowan.engine.operator.join;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.type.DataType;
import java.util.List;

/** A join, taken apart once for all of its workers. */
record JoinSpec(
        Plan.JoinKind kind,
        List<DataType> leftTypes,
        List<DataType> rightTypes,
        List<Plan.JoinKey> keys,
        Expr condition,
        List<Inequality> inequalities) {

    static JoinSpec of(Plan.Join join) {
        List<DataType> leftTypes = join.left().types();
        List<Inequality> inequalities = Inequality.in(join.condition(), leftTypes.size());
        return new JoinSpec(join.kind(), leftTypes, join.right().types(), join.keys(), join.condition(), inequalities);
    }

    List<Expr> leftKeys() {
        return keys.stream().map(Plan.JoinKey::left).toList();
    }

    List<Expr> rightKeys() {
        return keys.stream().map(Plan.JoinKey::right).toList();
    }

    boolean hasCondition() {
        return !condition.equals(Expr.Literal.TRUE);
    }

    boolean givesPairs() {
        return kind != Plan.JoinKind.SEMI && kind != Plan.JoinKind.ANTI;
    }

    boolean keepsUnmatchedLeft() {
        return kind == Plan.JoinKind.LEFT || kind == Plan.JoinKind.FULL || kind == Plan.JoinKind.ANTI;
    }

    boolean keepsUnmatchedRight() {
        return kind == Plan.JoinKind.RIGHT || kind == Plan.JoinKind.FULL;
    }
}
