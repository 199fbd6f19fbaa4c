package dev.rowan.query.sql;

import static dev.rowan.planner.sql.schema.SystemTable.row;

import dev.rowan.contracts.spec.SupervisorSpec;
import dev.rowan.contracts.supervisor.RejectedRecord;
import dev.rowan.contracts.supervisor.RejectedStore;
import dev.rowan.contracts.supervisor.Supervisor;
import dev.rowan.contracts.supervisor.SupervisorControl;
import dev.rowan.contracts.supervisor.SupervisorStatus;
import dev.rowan.engine.time.Instants;
import dev.rowan.engine.time.Interval;
import dev.rowan.planner.sql.schema.SystemTable;
import dev.rowan.query.run.CatalogView;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** The tables of the {@code sys} schema that tell of streams. */
@Configuration(proxyBeanMethods = false)
class StreamTables {
    @Bean
    SystemTable supervisorsTable(SupervisorControl supervisors) {
        return SystemTable.of("sys", "supervisors",
                "supervisor_id state detailed_state healthy:long type source suspended:long spec",
                catalog -> supervisors.statuses().stream()
                        .filter(status -> ((CatalogView) catalog).caller().mayRead(status.supervisor().table()))
                        .map(StreamTables::supervisor)
                        .toList());
    }

    @Bean
    SystemTable rejectedTable(RejectedStore rejected) {
        return SystemTable.of("sys", "rejected",
                "datasource topic partition_num:long offset_num:long row_num:long record_time rejected_time reason"
                        + " record",
                _ -> rejected.list().stream().map(StreamTables::rejected).toList());
    }

    private static List<@Nullable Object> supervisor(SupervisorStatus status) {
        Supervisor supervisor = status.supervisor();
        SupervisorSpec spec = supervisor.spec();
        return row(
                supervisor.id(), status.condition().state(), status.condition().name(),
                status.condition().healthy() ? 1L : 0L, spec.type(), spec.source().name(),
                supervisor.suspended() ? 1L : 0L, supervisor.shown().toString());
    }

    private static List<@Nullable Object> rejected(RejectedStore.Kept kept) {
        RejectedRecord record = kept.record();
        boolean hasTime = record.timestamp() >= 0 && Interval.ETERNITY.contains(record.timestamp());
        return row(
                kept.table(), record.topic(), (long) record.partition(), record.offset(), (long) record.position(),
                hasTime ? Instants.format(record.timestamp()) : null, Instants.format(kept.rejectedAt()),
                record.reason(), record.text());
    }
}
