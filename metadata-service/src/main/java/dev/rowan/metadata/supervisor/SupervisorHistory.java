package dev.rowan.metadata.supervisor;

import dev.rowan.contracts.supervisor.SupervisorControl;
import dev.rowan.metadata.database.Write;
import java.util.List;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;

/** The latest specs of each supervisor, also of one that has been terminated. */
final class SupervisorHistory {
    private static final int KEPT = 100;

    private final JdbcTemplate jdbc;

    SupervisorHistory(DataSource source) {
        jdbc = new JdbcTemplate(source);
    }

    void add(Write write, String id, @Nullable String payload) {
        jdbc.update("insert into supervisor_version values (?, ?, ?, ?)", write.nextTicket(), id, write.now(), payload);
        jdbc.update("""
                delete from supervisor_version where supervisor = ? and ticket <=
                    (select ticket from supervisor_version where supervisor = ? order by ticket desc limit 1 offset ?)
                """, id, id, KEPT);
    }

    List<SupervisorControl.Version> all() {
        return jdbc.query(
                "select supervisor, created_at, payload from supervisor_version order by ticket desc",
                (row, _) -> new SupervisorControl.Version(row.getString(1), row.getLong(2), row.getString(3)));
    }
}
