package dev.rowan.engine.operator.window;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.operator.rows.Rows;
import dev.rowan.engine.plan.WindowCall;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;
import dev.rowan.engine.vector.VectorBuilder;

/** The window functions that give the value of another row. */
final class ValueFunctions {
    private final SortedPartitions input;
    private final WindowCall.Positional call;
    private final Vector values;
    private final KeptRows kept;

    ValueFunctions(SortedPartitions input, WindowCall.Positional call) {
        this.input = input;
        this.call = call;
        this.values = input.evaluate(call.arguments().getFirst(), call.type());
        this.kept = KeptRows.where(values.size(), call.ignoreNulls() ? row -> !values.isNull(row) : _ -> true);
    }

    /** LEAD for a direction of 1, and LAG for -1. */
    Vector neighbours(int direction) {
        int size = values.size();
        LongVector offsets = call.arguments().size() > 1 ? (LongVector) argument(1, DataType.LONG) : null;
        boolean hasDefault = call.arguments().size() > 2;
        Stretches partitions = input.partitions();
        int[] sources = new int[size];
        for (int partition = 0; partition < partitions.count(); partition++) {
            int first = kept.keptBefore()[partitions.start(partition)];
            int end = kept.keptBefore()[partitions.end(partition)];
            for (int row = partitions.start(partition); row < partitions.end(partition); row++) {
                long offset = direction * (offsets == null ? 1L : Math.clamp(offsets.values()[row], -size, size));
                long place = offset + (offset < 0 ? kept.keptBefore()[row] : kept.keptBefore()[row + 1] - 1);
                if (offsets != null && offsets.isNull(row)) {
                    sources[row] = Rows.NONE;
                } else if (offset == 0) {
                    sources[row] = row;
                } else if (place >= first && place < end) {
                    sources[row] = kept.rows()[(int) place];
                } else {
                    sources[row] = hasDefault ? size + row : Rows.NONE;
                }
            }
        }
        return Rows.gatherOrNull(hasDefault ? valuesThenDefaults() : values, call.type(), sources, size, Scratch.HEAP);
    }

    private Vector valuesThenDefaults() {
        VectorBuilder both = VectorBuilder.of(call.type(), 2 * values.size());
        both.addAll(values);
        both.addAll(argument(2, call.type()));
        return both.build();
    }

    Vector first() {
        return inFrame((_, start, _) -> start);
    }

    Vector last() {
        return inFrame((_, _, end) -> end - 1);
    }

    /** The last row before this one that the function looks at, or else the first row. */
    int lastKeptBefore(int row) {
        return kept.keptBefore()[row] == 0 ? 0 : kept.rows()[kept.keptBefore()[row] - 1];
    }

    Vector nth() {
        LongVector ordinals = (LongVector) argument(1, DataType.LONG);
        return inFrame((row, start, end) -> {
            if (ordinals.isNull(row)) {
                return end;
            }
            long ordinal = ordinals.values()[row];
            if (ordinal < 1) {
                throw RowanException.invalid("NTH_VALUE counts rows from 1, not from [%d]", ordinal);
            }
            return start + (int) Math.min(ordinal - 1, end - start);
        });
    }

    @FunctionalInterface
    private interface Choice {
        /** The kept row that a row takes its value from. One outside the frame stands for null. */
        int place(int row, int frameStart, int frameEnd);
    }

    private Vector inFrame(Choice choice) {
        Frames frames = input.frames(call.frame());
        int[] sources = new int[frames.count()];
        for (int row = 0; row < sources.length; row++) {
            int start = kept.keptBefore()[frames.starts()[row]];
            int end = kept.keptBefore()[frames.ends()[row]];
            int place = choice.place(row, start, end);
            sources[row] = place >= start && place < end ? kept.rows()[place] : Rows.NONE;
        }
        return Rows.gatherOrNull(values, call.type(), sources, sources.length, Scratch.HEAP);
    }

    private Vector argument(int index, DataType type) {
        return input.evaluate(call.arguments().get(index), type);
    }
}
