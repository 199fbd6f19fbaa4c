package dev.rowan.system.differential;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.type.JsonValues;
import dev.rowan.standalone.RowanClient;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Supplier;

/**
 * One table's seeded history, played on a running Rowan and on DuckDB. The table has views, and each of its loads also
 * goes through a {@code rollupSql}.
 */
final class RollupHistory implements AutoCloseable {
    private static final long HOUR_MILLIS = 3_600_000;

    final String table;
    final String zone;
    final Map<String, RandomRollup> views = new TreeMap<>();
    final List<String> log = new ArrayList<>();

    /** Null outside UTC, which is the zone of every {@code rollupSql}. */
    RandomRollup ofInput;

    private final Dice dice;
    private final Values values;
    private final Expressions expressions;
    private final Supplier<RowanClient> rowan;
    private final DuckDatabase duck;
    private final List<String> resendable = new ArrayList<>();
    private Runnable meanwhile = () -> { };
    private int undoable;
    private int names;

    RollupHistory(String table, Dice dice, Supplier<RowanClient> rowan) throws SQLException {
        this.table = table;
        this.dice = dice;
        this.rowan = rowan;
        values = new Values(dice);
        expressions = new Expressions(dice, values, RandomTable.COLUMNS);
        zone = dice.pick("UTC", "UTC", "America/Los_Angeles", "Asia/Kathmandu");
        RandomTable first = RandomTable.of(table, 200, dice);
        duck = new DuckDatabase(List.of(first, new RandomTable("_input", first.rows())), zone);
        String events = events(first);
        load(table, "null", events);
        while (zone.equals("UTC") && ofInput == null) {
            RandomRollup rollup = RandomRollup.of(dice);
            ofInput = isAccepted(() -> loadRolledUp(rollup, events)) ? rollup : null;
        }
    }

    DuckDatabase duck() {
        return duck;
    }

    String rolledUp() {
        return table + "_rolled";
    }

    /** @param interruption is run once the step's first task has been submitted */
    void step(Runnable interruption) throws SQLException {
        meanwhile = interruption;
        switch (views.size() < 2 ? 0 : dice.below(12)) {
            case 0 -> createView();
            case 1 -> dropView();
            case 2, 3 -> correct(Sql.same("UPDATE %s SET %s WHERE %s", table, assignment(), expressions.condition(1)));
            case 4 -> correct(Sql.same("DELETE FROM %s WHERE j = %s AND %s", table, dice.below(4),
                    expressions.condition(1)));
            case 5, 6 -> replaceHours();
            case 7 -> compact();
            case 8, 9 -> undo();
            default -> append();
        }
    }

    private void createView() {
        RandomRollup view = RandomRollup.of(dice);
        String name = table + "_view" + names++;
        if (isAccepted(() -> write("CREATE MATERIALIZED VIEW " + name + " AS " + view.over(table).sql().rowan()))) {
            views.put(name, view);
        }
    }

    /** A generated condition may be one that no row can meet. */
    private static boolean isAccepted(Runnable definition) {
        try {
            definition.run();
            return true;
        } catch (RowanException e) {
            assertThat(e).hasMessageContaining("condition that can be true");
            return false;
        }
    }

    private void dropView() {
        String name = dice.pick(List.copyOf(views.keySet()));
        write("DROP MATERIALIZED VIEW " + name);
        views.remove(name);
    }

    /** Events of any age, some of which have been sent before. */
    private void append() throws SQLException {
        RandomTable fresh = RandomTable.of(table, dice.between(1, 80), dice);
        String events = events(fresh);
        load(table, "null", events);
        if (ofInput != null) {
            loadRolledUp(ofInput, events);
        }
        remember();
        duck.insert(fresh);
        duck.insert(new RandomTable("_input", fresh.rows()));
    }

    private String events(RandomTable fresh) {
        List<String> events = new ArrayList<>();
        for (List<Object> row : fresh.rows()) {
            Map<String, Object> event = new TreeMap<>(Map.of("id", "event" + names++));
            for (int column = 0; column < row.size(); column++) {
                event.put(RandomTable.COLUMNS.get(column).name(), row.get(column));
            }
            events.add(JsonValues.write(event));
        }
        resendable.addAll(events);
        events.addAll(dice.several(0, 20, () -> dice.pick(resendable)));
        Collections.shuffle(events, dice.random());
        return String.join("\n", events);
    }

    private void loadRolledUp(RandomRollup rollup, String events) {
        load(rolledUp(), JsonValues.write(rollup.over("_input").sql().rowan()), events);
    }

    private void load(String target, String rollupSql, String events) {
        log.add("Load " + target + " through " + rollupSql);
        await(rowan.get().submit(
                spec(target, dice.pick("day", "month", "year"), rollupSql, JsonValues.write(events))));
    }

    private static String spec(String table, String chunks, String rollupSql, String data) {
        return """
            {"type": "index_parallel", "spec": {
              "dataSchema": {"dataSource": "%s", "timestampSpec": {"column": "__time", "format": "millis"},
                "dimensionsSpec": {"dimensions": [{"name": "i", "type": "long"}, {"name": "j", "type": "long"},
                  {"name": "d", "type": "double"}, "s", "t", {"name": "a", "type": "auto", "castToType": "ARRAY<LONG>"},
                  "m", {"name": "o", "type": "json"}]},
                "granularitySpec": {"segmentGranularity": "%s", "rollup": false},
                "deduplicateBy": ["id"], "rollupSql": %s},
              "ioConfig": {"inputSource": {"type": "inline", "data": %s}, "inputFormat": {"type": "json"},
                "appendToExisting": true}}}
            """.formatted(table, chunks, rollupSql, data);
    }

    private Sql assignment() {
        return switch (dice.below(4)) {
            case 0 -> Sql.same("s = %s", values.literal(Kind.TEXT));
            case 1 -> Sql.same("d = d + 1, j = %s", values.literal(Kind.WHOLE));
            case 2 -> Sql.same("__time = %s", values.literal(Kind.TIME));
            default -> Sql.of("i = COALESCE(j, 7)");
        };
    }

    /** A statement that changes no row makes no version, so that it would not be what an undo reverts. */
    private void correct(Sql statement) throws SQLException {
        remember();
        if (duck.execute(statement.duck()) > 0) {
            write(statement.rowan());
        } else {
            undoable--;
        }
    }

    /** Keeps some rows of a few hours, which leaves the segments around them visible in part. */
    private void replaceHours() throws SQLException {
        long start = Math.floorDiv(values.time(), HOUR_MILLIS) * HOUR_MILLIS;
        Sql hours = Sql.each(
                "__time >= MILLIS_TO_TIMESTAMP(%s) AND __time < MILLIS_TO_TIMESTAMP(%s)",
                "epoch_ms(__time) >= %s AND epoch_ms(__time) < %s", start, start + dice.between(1, 30) * HOUR_MILLIS);
        Sql kept = expressions.condition(1);
        resendable.clear();
        correct(Sql.each(
                "REPLACE INTO %1$s OVERWRITE WHERE %2$s SELECT * FROM %1$s WHERE %2$s AND %3$s PARTITIONED BY HOUR",
                "DELETE FROM %1$s WHERE %2$s AND %3$s IS NOT TRUE", table, hours, kept));
    }

    private void compact() {
        String target = ofInput != null && dice.oneIn(2) ? rolledUp() : table;
        log.add("Compact " + target);
        await(rowan.get().submit("""
                {"type": "compact", "dataSource": "%s", "ioConfig": {"type": "compact",
                 "inputSpec": {"type": "interval", "interval": "2023/2026"}}}""".formatted(target)));
    }

    private void remember() throws SQLException {
        duck.execute("CREATE OR REPLACE TABLE before%d AS FROM %s".formatted(++undoable, table));
    }

    private void undo() throws SQLException {
        if (undoable > 0) {
            log.add("Undo");
            rowan.get().post("/rowan/v1/tables/" + table + "/undo", "");
            duck.execute("CREATE OR REPLACE TABLE %s AS FROM before%d".formatted(table, undoable--));
            resendable.clear();
        }
    }

    private void write(String statement) {
        log.add(statement);
        String request = JsonValues.write(Map.of("query", statement, "context", Map.of("sqlTimeZone", zone)));
        await(rowan.get().post("/druid/v2/sql/task", request).path("taskId").asString());
    }

    private void await(String task) {
        meanwhile.run();
        meanwhile = () -> { };
        rowan.get().await(task, () -> { });
    }

    @Override
    public void close() throws SQLException {
        duck.close();
    }
}
