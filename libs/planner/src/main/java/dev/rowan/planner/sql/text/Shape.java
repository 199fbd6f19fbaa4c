package dev.rowan.planner.sql.text;

import dev.rowan.planner.sql.type.SqlType;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A query without its values. Queries of one shape have one Calcite plan.
 *
 * @param text has a {@code ?} for each value
 * @param slots for each {@code ?}, which value it takes. Equal values share a slot, so that an expression in the select
 *     list still matches the same one in {@code GROUP BY}
 * @param types of each slot
 */
public record Shape(String text, List<Integer> slots, List<SqlType> types) {
    /** The same query, in which no two values are known to be equal. */
    public Shape withOwnSlots() {
        return new Shape(
                text, IntStream.range(0, slots.size()).boxed().toList(), slots.stream().map(types::get).toList());
    }
}
