package dev.rowan.metadata.task;

import dev.rowan.metadata.catalog.Grant;
import dev.rowan.metadata.catalog.Grants;
import dev.rowan.metadata.database.Columns;
import dev.rowan.metadata.database.Sql;
import java.util.List;
import org.springframework.stereotype.Component;

/** The leases that keep others from committing. One whose worker has died does so until its task is taken back. */
@Component
final class HeldLeases implements Grants {
    private final Sql sql;

    HeldLeases(Sql sql) {
        this.sql = sql;
    }

    @Override
    public List<Grant> on(String table) {
        return sql.list(
                "select task_id, intervals, snapshot from lease where table_name = ? and snapshot is not null",
                (row, _) -> new Grant(row.getString(1), Columns.intervals(row.getString(2)), row.getLong(3)), table);
    }
}
