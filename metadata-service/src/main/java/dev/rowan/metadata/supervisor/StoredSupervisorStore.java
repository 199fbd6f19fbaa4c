package dev.rowan.metadata.supervisor;

import dev.rowan.contracts.event.Event;
import dev.rowan.contracts.supervisor.ConsumerReport;
import dev.rowan.contracts.supervisor.Gap;
import dev.rowan.contracts.supervisor.Supervisor;
import dev.rowan.contracts.supervisor.SupervisorStatus;
import dev.rowan.contracts.supervisor.SupervisorStore;
import dev.rowan.metadata.database.Database;
import java.util.List;
import java.util.Optional;
import org.springframework.web.bind.annotation.RestController;

@RestController
class StoredSupervisorStore implements SupervisorStore {
    private final Database database;
    private final StoredSupervisors supervisors;
    private final StoredReports reports;

    StoredSupervisorStore(Database database, StoredSupervisors supervisors, StoredReports reports) {
        this.database = database;
        this.supervisors = supervisors;
        this.reports = reports;
    }

    @Override
    public List<Supervisor> list() {
        return supervisors.inOrder().stream().map(StoredSupervisor::toSupervisor).toList();
    }

    @Override
    public void report(ConsumerReport report) {
        database.update(write -> current(report.supervisor(), report.generation()).ifPresent(supervisor -> {
            SupervisorStatus.LiveConsumer previous = reports.findById(StoredReport.idOf(report))
                    .map(StoredReport::toConsumer)
                    .filter(consumer -> consumer.report().startedAt() == report.startedAt())
                    .orElse(null);
            if (previous == null) {
                forgetSilentNodes(write.now());
            }
            reports.save(new StoredReport(report, write.now(), previous));
            if (report.error() != null) {
                boolean fromKafka = report.state() == ConsumerReport.State.UNABLE_TO_CONNECT;
                supervisor.note(new SupervisorStatus.Incident(write.now(), report.error(), fromKafka, null));
            }
        }));
    }

    private void forgetSilentNodes(long now) {
        reports.findAll().stream()
                .filter(stored -> now - stored.toConsumer().reportedAt() > ConsumerReport.LIFETIME.toMillis())
                .forEach(reports::delete);
    }

    @Override
    public void noteGap(String id, long generation, Gap gap) {
        database.update(write -> (gap.skipped() ? supervisors.findById(id) : current(id, generation))
                .ifPresent(supervisor -> {
                    supervisor.note(new SupervisorStatus.Incident(write.now(), gap.describe(), true, gap));
                    if (!gap.skipped()) {
                        supervisor.stoppedAtGap = true;
                        write.announce(new Event.SupervisorChanged(id));
                    }
                }));
    }

    private Optional<StoredSupervisor> current(String id, long generation) {
        return supervisors.findById(id).filter(supervisor -> supervisor.generation == generation);
    }
}
