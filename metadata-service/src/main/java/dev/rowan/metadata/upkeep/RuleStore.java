package dev.rowan.metadata.upkeep;

import dev.rowan.contracts.spec.RetentionRules;
import dev.rowan.metadata.database.Columns;
import dev.rowan.metadata.database.Database;
import dev.rowan.metadata.database.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** Each table's retention rules, with every earlier setting of them. */
@Component
final class RuleStore {
    /** Its rules follow those of every table. */
    static final String DEFAULT = "_default";

    private static final JsonNode KEEP_ALL = Columns.fromJson("""
            [{"type": "loadForever", "tieredReplicants": {"_default_tier": 2}, "useDefaultTierForNull": true}]""",
            JsonNode.class);
    private static final String COLUMNS = "select table_name, rules, set_at, author, remark from retention_rules ";

    private final Database database;
    private final Sql sql;

    record Setting(String table, JsonNode rules, long setAt, String author, String comment) {}

    RuleStore(Database database, Sql sql) {
        this.database = database;
        this.sql = sql;
    }

    /** By table, with {@link #DEFAULT} always there. */
    Map<String, JsonNode> current() {
        Map<String, JsonNode> rules = new TreeMap<>(Map.of(DEFAULT, KEEP_ALL));
        sql.list(COLUMNS + "where ticket in (select max(ticket) from retention_rules group by table_name)",
                RuleStore::read).forEach(setting -> rules.put(setting.table(), setting.rules()));
        return rules;
    }

    /** Newest first. */
    List<Setting> history() {
        return sql.list(COLUMNS + "order by ticket desc", RuleStore::read);
    }

    void set(String table, JsonNode rules, String author, String comment) {
        database.update(write -> {
            RetentionRules.parse(rules, write.now());
            sql.update("insert into retention_rules values (?, ?, ?, ?, ?, ?)",
                    write.nextTicket(), table, rules.toString(), write.now(), author, comment);
        });
    }

    private static Setting read(ResultSet row, int number) throws SQLException {
        return new Setting(
                row.getString(1), Columns.fromJson(row.getString(2), JsonNode.class), row.getLong(3), row.getString(4),
                row.getString(5));
    }
}
