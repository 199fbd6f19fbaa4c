package dev.rowan.metadata.compaction;

import java.util.List;
import org.springframework.data.jpa.repository.Query;
import org.springframework.data.repository.CrudRepository;

interface CompactionSettings extends CrudRepository<CompactionSetting, Long> {
    @Query("""
            select s from CompactionSetting s where s.config is not null
            and s.ticket in (select max(t.ticket) from CompactionSetting t group by t.tableName)""")
    List<CompactionSetting> current();

    @Query("select s from CompactionSetting s where s.tableName = :table order by s.ticket desc")
    List<CompactionSetting> history(String table);
}
