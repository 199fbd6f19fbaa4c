package dev.rowan.metadata.compaction;

import dev.rowan.contracts.compaction.CompactionConfigs;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import org.jspecify.annotations.Nullable;

/** One state of a table's compaction config. The greatest ticket is the current one. */
@Entity
class CompactionSetting {
    @Id
    long ticket;

    String tableName;
    @Nullable String config;
    long setAt;

    CompactionSetting() {}

    CompactionSetting(long ticket, CompactionConfigs.Entry entry, long now) {
        this.ticket = ticket;
        this.tableName = entry.table();
        this.config = entry.config();
        this.setAt = now;
    }
}
