package dev.rowan.planner.sql;

import dev.rowan.engine.plan.Plan;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.joda.time.DateTimeZone;

/**
 * A statement that is ready to be optimized and run.
 *
 * @param zone in which the result's times are shown
 */
public record PlannedQuery(Plan plan, List<ResultColumn> columns, DateTimeZone zone) {
    /** The columns' names as the keys of an object, where a repeat would hide a value and so gets a number. */
    public List<String> distinctNames() {
        Set<String> taken = new HashSet<>();
        columns.forEach(column -> taken.add(column.name()));
        Map<String, Integer> nextNumbers = new HashMap<>();
        List<String> names = new ArrayList<>(columns.size());
        for (ResultColumn column : columns) {
            String name = column.name();
            Integer number = nextNumbers.putIfAbsent(name, 0);
            if (number != null) {
                while (!taken.add(name + number)) {
                    number++;
                }
                nextNumbers.put(name, number);
            }
            names.add(number == null ? name : name + number);
        }
        return names;
    }
}
