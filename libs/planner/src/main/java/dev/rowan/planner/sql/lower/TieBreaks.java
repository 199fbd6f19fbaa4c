package dev.rowan.planner.sql.lower;

import dev.rowan.engine.plan.SortKey;
import dev.rowan.engine.type.DataType;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.core.Aggregate;
import org.apache.calcite.rel.core.Filter;
import org.apache.calcite.rel.core.Project;
import org.apache.calcite.rel.core.Sort;
import org.apache.calcite.rex.RexInputRef;
import org.apache.calcite.rex.RexNode;

/**
 * Makes the order of a page of groups total. Groups come in whichever order the workers found them, so without this the
 * pages of one result would repeat some of the groups that tie, and miss others. Ungrouped rows keep their order.
 */
final class TieBreaks {
    private static final int HIDDEN = -1;

    private TieBreaks() {}

    /** The keys, followed by the columns that tell the input's groups apart, if it has any. */
    static List<SortKey> added(List<SortKey> keys, RelNode input, List<DataType> types) {
        Set<Integer> columns = new LinkedHashSet<>(groupKeys(input));
        if (columns.remove(HIDDEN)) {
            // Groups that agree in every column may change places unseen.
            IntStream.range(0, types.size()).forEach(columns::add);
        }
        keys.forEach(key -> columns.remove(key.column()));
        List<SortKey> all = new ArrayList<>(keys);
        for (int column : columns) {
            if (hasOrder(types.get(column))) {
                all.add(SortKey.of(column, false));
            }
        }
        return all;
    }

    /** Where each part of a group's identity is among the node's columns. */
    private static List<Integer> groupKeys(RelNode node) {
        return switch (node) {
            case Aggregate aggregate when Aggregate.isSimple(aggregate) ->
                    IntStream.range(0, aggregate.getGroupCount()).boxed().toList();
            case Aggregate _ -> List.of(HIDDEN);
            case Filter filter -> groupKeys(filter.getInput());
            case Sort sort -> groupKeys(sort.getInput());
            case Project project -> groupKeys(project.getInput()).stream().map(key -> place(key, project)).toList();
            default -> List.of();
        };
    }

    private static int place(int column, Project project) {
        List<RexNode> outputs = project.getProjects();
        return IntStream.range(0, outputs.size())
                .filter(output -> outputs.get(output) instanceof RexInputRef source && source.getIndex() == column)
                .findFirst()
                .orElse(HIDDEN);
    }

    private static boolean hasOrder(DataType type) {
        return switch (type.kind()) {
            case LONG, FLOAT, DOUBLE, STRING, MULTI_STRING -> true;
            case ARRAY -> hasOrder(type.elementOrSelf());
            case JSON, SKETCH -> false;
        };
    }
}
