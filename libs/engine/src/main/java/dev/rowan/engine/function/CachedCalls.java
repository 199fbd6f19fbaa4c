package dev.rowan.engine.function;

import dev.rowan.engine.group.GroupTable;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;
import dev.rowan.engine.vector.VectorBuilder;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Calls a slow function once for each combination of its arguments, for as long as the combinations repeat. */
final class CachedCalls implements Kernel {
    /** By this many combinations, enough of the rows must have been repeats. */
    private static final int FIRST_TRIAL = 8192;
    private static final int SECOND_TRIAL = 65_536;

    private final Kernel function;
    private final List<DataType> types;
    private @Nullable Known known;
    private long rows;

    private record Known(GroupTable arguments, VectorBuilder results) {}

    private CachedCalls(Kernel function, List<DataType> types, DataType result) {
        this.function = function;
        this.types = types;
        this.known = new Known(new GroupTable(types), VectorBuilder.of(result, 0));
    }

    /** Other types have values that group together and yet differ, such as 0.0 and -0.0. */
    static Kernel where(Kernel function, List<DataType> types, DataType result) {
        boolean suits = !types.isEmpty() && ExprCompiler.isScalar(result)
                && types.stream().allMatch(type -> type.equals(DataType.LONG) || type.equals(DataType.STRING));
        return suits ? new CachedCalls(function, types, result) : function;
    }

    @Override
    public Vector apply(Vector[] arguments, int size, Scratch scratch) {
        Known cache = known;
        if (cache == null || size == 0) {
            return function.apply(arguments, size, scratch);
        }
        // A call that fails must leave no combination without its result.
        known = null;
        GroupTable table = cache.arguments();
        int before = table.size();
        int[] combinations = scratch.ints(size);
        table.add(Batch.of(List.of(arguments), size, scratch), combinations);
        int added = table.size() - before;
        if (added > 0) {
            Vector[] fresh = new Vector[types.size()];
            Arrays.setAll(fresh, argument -> table.key(argument, before, added, scratch));
            cache.results().addAll(function.apply(fresh, added, scratch));
        }
        rows += size;
        Vector all = cache.results().build();
        known = pays(table.size()) && table.bytes() + all.bytes() < ValueCache.MAX_RESULT_BYTES ? cache : null;
        return all.gather(combinations, size, scratch);
    }

    private boolean pays(int combinations) {
        return combinations < FIRST_TRIAL || combinations < (combinations < SECOND_TRIAL ? rows - rows / 16 : rows / 2);
    }
}
