package dev.rowan.metadata.supervisor;

import dev.rowan.contracts.supervisor.RejectedRecord;
import dev.rowan.contracts.supervisor.RejectedStore;
import dev.rowan.metadata.database.Columns;
import dev.rowan.metadata.database.Database;
import java.util.List;
import javax.sql.DataSource;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.web.bind.annotation.RestController;

@RestController
class StoredRejections implements RejectedStore {
    private final Database database;
    private final JdbcTemplate jdbc;

    StoredRejections(Database database, DataSource source) {
        this.database = database;
        this.jdbc = new JdbcTemplate(source);
    }

    @Override
    public void add(String table, List<RejectedRecord> records) {
        List<RejectedRecord> newest = records.subList(Math.max(records.size() - KEPT_PER_TABLE, 0), records.size());
        database.update(write -> {
            jdbc.batchUpdate(
                    "insert into rejected_record values (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) on conflict do nothing",
                    newest.stream().map(record -> new Object[] {
                        table, record.topic(), record.topicId(), record.partition(), record.offset(), record.position(),
                        write.nextTicket(), record.timestamp(), write.now(), Columns.storable(record.reason()),
                        Columns.storable(record.text())
                    }).toList());
            jdbc.update("""
                    delete from rejected_record where table_name = ? and ticket <=
                        (select ticket from rejected_record where table_name = ? order by ticket desc limit 1 offset ?)
                    """, table, table, KEPT_PER_TABLE);
        });
    }

    @Override
    public List<Kept> list() {
        return jdbc.query("select * from rejected_record order by ticket", (row, _) -> new Kept(
                row.getString("table_name"),
                row.getLong("rejected_at"),
                new RejectedRecord(
                        row.getString("topic"), row.getString("topic_id"), row.getInt("partition_num"),
                        row.getLong("offset_num"), row.getInt("row_num"), row.getLong("record_time"),
                        row.getString("reason"), row.getString("record"))));
    }
}
