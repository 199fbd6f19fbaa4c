package dev.rowan.engine.scan;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.expr.Selector;
import dev.rowan.engine.segment.ValueRanges;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Dictionary;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.StringVector;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A condition on one string column, which a segment's dictionary turns into a set of ids. */
final class StringCondition {
    /** Evaluating the condition on this many entries costs about as much as one binary search. */
    private static final int ENTRIES_PER_SEARCH = 16;

    private final Expr condition;
    private final String function;
    /** The literals of a comparison or an IN list; empty for any other condition. */
    private final List<byte[]> operands = new ArrayList<>();

    StringCondition(Expr condition) {
        this.condition = condition.replaceColumns(column -> new Expr.Column(0, column.type()));
        this.function = condition instanceof Expr.Call call ? call.function() : "";
        if (condition instanceof Expr.Call(_, List<Expr> arguments, _) && arguments.size() == 2
                && arguments.get(0) instanceof Expr.Column
                && arguments.get(1) instanceof Expr.Literal(Object operand, DataType type)) {
            if (operand instanceof String text && LongConditions.compared(function, 0, 0) != null) {
                operands.add(text.getBytes(UTF_8));
            } else if (operand instanceof List<?> values && function.equals("in")
                    && type.elementOrSelf().equals(DataType.STRING)) {
                values.stream().filter(Objects::nonNull).forEach(text -> operands.add(text.toString().getBytes(UTF_8)));
            }
        }
    }

    /** Roughly how many rows could be tested in the time that {@link #idsIn} takes. */
    long cost(Dictionary dictionary) {
        return searches(dictionary) ? 0 : dictionary.size();
    }

    private boolean searches(Dictionary dictionary) {
        return !operands.isEmpty() && operands.size() <= 4 + dictionary.size() / ENTRIES_PER_SEARCH;
    }

    Expr condition() {
        return condition;
    }

    /** Null where the condition fails on some entry: the rows that hold it may well be filtered out anyway. */
    @Nullable ValueRanges idsIn(Dictionary dictionary, Supplier<Selector> selector, Execution execution) {
        if (!searches(dictionary)) {
            return evaluate(dictionary, selector.get(), execution);
        }
        if (function.equals("in")) {
            return LongConditions.of(operands.stream().mapToLong(dictionary::search).filter(id -> id > 0).toArray());
        }
        int found = dictionary.search(operands.getFirst());
        int first = found < 0 ? -found - 1 : found;
        ValueRanges ids = requireNonNull(LongConditions.compared(function, first, found < 0 ? first - 1 : first));
        return ids.intersect(ValueRanges.between(Dictionary.NULL_ID + 1, dictionary.size() - 1));
    }

    private static @Nullable ValueRanges evaluate(Dictionary dictionary, Selector selector, Execution execution) {
        ValueRanges.Builder ranges = new ValueRanges.Builder();
        Scratch scratch = new Scratch();
        int[] ids = new int[Math.min(Batch.MAX_ROWS, dictionary.size())];
        int[] positions = new int[ids.length + Selector.SLACK];
        for (int first = 0; first < dictionary.size(); first += ids.length) {
            execution.checkpoint();
            scratch.reset();
            int count = Math.min(ids.length, dictionary.size() - first);
            for (int i = 0; i < count; i++) {
                ids[i] = first + i;
            }
            int matches;
            try {
                matches = selector.select(
                        Batch.of(List.of(new StringVector(ids, dictionary, count)), count, scratch), positions);
            } catch (RowanException e) {
                return null;
            }
            for (int i = 0; i < matches; i++) {
                ranges.add((long) first + positions[i], (long) first + positions[i]);
            }
        }
        return ranges.build();
    }
}
