package dev.rowan.system.differential;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** A table whose first column is {@code __time}, with its rows in time order. */
record RandomTable(String name, List<List<Object>> rows) {
    static final List<Column> COLUMNS = List.of(
            new Column("__time", Kind.TIME),
            new Column("i", Kind.WHOLE),
            new Column("j", Kind.WHOLE),
            new Column("d", Kind.REAL),
            new Column("s", Kind.TEXT),
            new Column("t", Kind.TEXT),
            new Column("a", Kind.WHOLES),
            new Column("m", Kind.TAGS),
            new Column("o", Kind.JSON));

    static RandomTable of(String name, int rowCount, Dice dice) {
        Values values = new Values(dice);
        List<Integer> nullPercents = COLUMNS.stream()
                .map(column -> column.kind() == Kind.TIME ? 0 : dice.pick(List.of(0, 0, 5, 20, 20, 90)))
                .toList();
        List<List<Object>> rows = new ArrayList<>();
        for (int row = 0; row < rowCount; row++) {
            List<Object> cells = new ArrayList<>();
            for (int column = 0; column < COLUMNS.size(); column++) {
                cells.add(dice.below(100) < nullPercents.get(column) ? null : values.of(COLUMNS.get(column).kind()));
            }
            rows.add(cells);
        }
        rows.sort(Comparator.comparing(row -> (Long) row.getFirst()));
        return new RandomTable(name, rows);
    }
}
