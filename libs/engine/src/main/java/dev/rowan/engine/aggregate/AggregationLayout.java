package dev.rowan.engine.aggregate;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Batch;
import java.util.ArrayList;
import java.util.List;

/**
 * The two forms in which an aggregation sets rows aside. Both begin with the keys: raw rows go on with the input
 * columns that the calls read, and partial results with each call's state.
 */
final class AggregationLayout {
    private final List<DataType> keyTypes;
    private final List<DataType> stateTypes;
    private final int[] stateStarts;
    private final List<Expr.Column> callInputs = new ArrayList<>();
    private final List<AggregateCall> callsOnRawRows = new ArrayList<>();

    AggregationLayout(Plan.Aggregate plan) {
        keyTypes = Expr.typesOf(plan.keys());
        stateTypes = new ArrayList<>(keyTypes);
        stateStarts = new int[plan.calls().size() + 1];
        stateStarts[0] = keyTypes.size();
        for (AggregateCall call : plan.calls()) {
            stateTypes.addAll(Aggregates.stateTypes(call));
            callsOnRawRows.add(call.replaceExpressions(expression -> expression.replaceColumns(this::rawColumn)));
            stateStarts[callsOnRawRows.size()] = stateTypes.size();
        }
    }

    private Expr rawColumn(Expr.Column input) {
        if (!callInputs.contains(input)) {
            callInputs.add(input);
        }
        return new Expr.Column(keyCount() + callInputs.indexOf(input), input.type());
    }

    int keyCount() {
        return keyTypes.size();
    }

    List<DataType> keyTypes() {
        return keyTypes;
    }

    List<DataType> stateTypes() {
        return stateTypes;
    }

    int stateStart(int call) {
        return stateStarts[call];
    }

    List<DataType> rawTypes() {
        List<DataType> types = new ArrayList<>(keyTypes);
        types.addAll(Expr.typesOf(callInputs));
        return types;
    }

    List<AggregateCall> callsOnRawRows() {
        return callsOnRawRows;
    }

    Batch rawRows(Batch keys, Batch input) {
        return Batch.lazy(keyCount() + callInputs.size(), input.size(), input.scratch(), column -> column < keyCount()
                ? keys.column(column)
                : input.column(callInputs.get(column - keyCount()).index()));
    }
}
