package dev.rowan.metadata.supervisor;

import dev.rowan.contracts.event.Event;
import dev.rowan.contracts.supervisor.ConsumerReport;
import dev.rowan.contracts.supervisor.Supervisor;
import dev.rowan.contracts.supervisor.SupervisorControl;
import dev.rowan.contracts.supervisor.SupervisorStatus;
import dev.rowan.contracts.supervisor.SupervisorStatus.Condition;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.function.Definition;
import dev.rowan.metadata.database.Database;
import dev.rowan.metadata.database.Write;
import java.time.Clock;
import java.time.Duration;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javax.sql.DataSource;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.core.Version;

@RestController
class StoredSupervisorControl implements SupervisorControl {
    /** A supervisor that no node has reported on by now has none to run it. */
    private static final Duration PATIENCE = Duration.ofMinutes(1);
    /** Each takes threads and connections on every segment node, and any push to a new name makes one. */
    private static final int MAX_SUPERVISORS = 500;

    private final Database database;
    private final StoredSupervisors supervisors;
    private final StoredReports reports;
    private final SupervisorHistory history;
    private final Clock clock;
    private final long startedAt;

    StoredSupervisorControl(
            Database database, StoredSupervisors supervisors, StoredReports reports, DataSource source, Clock clock) {
        this.database = database;
        this.supervisors = supervisors;
        this.reports = reports;
        this.clock = clock;
        history = new SupervisorHistory(source);
        startedAt = clock.millis();
    }

    @Override
    public Supervisor put(Definition definition, boolean replace) {
        return database.write(write -> {
            StoredSupervisor stored = supervisors.findById(definition.id()).orElse(null);
            if (stored == null) {
                if (supervisors.count() >= MAX_SUPERVISORS) {
                    throw RowanException.invalid("There are %d supervisors, which is the limit. Terminate one to "
                            + "make room for [%s]", MAX_SUPERVISORS, definition.id());
                }
                stored = new StoredSupervisor(definition);
                write.insert(stored);
            } else if (!replace || isUnchanged(stored, definition)) {
                return stored.toSupervisor();
            } else if (!stored.tableName.equals(definition.table())) {
                throw RowanException.invalid("Supervisor [%s] writes to [%s], and its dataSource cannot change. "
                        + "Give the new one another id", stored.id, stored.tableName);
            }
            stored.payload = definition.payload();
            stored.suspended = definition.suspended();
            return newVersion(write, stored);
        });
    }

    private static boolean isUnchanged(StoredSupervisor stored, Definition definition) {
        return !stored.stoppedAtGap
                && stored.suspended == definition.suspended()
                && stored.payload.equals(definition.payload());
    }

    @Override
    public Supervisor setSuspended(String id, boolean suspended) {
        return database.write(write -> {
            StoredSupervisor stored = find(id);
            if (stored.suspended == suspended) {
                return stored.toSupervisor();
            }
            stored.suspended = suspended;
            return newVersion(write, stored);
        });
    }

    @Override
    public void restart(String id) {
        database.update(write -> newGeneration(write, find(id)));
    }

    @Override
    public void terminate(String id) {
        database.update(write -> {
            supervisors.delete(find(id));
            history.add(write, id, null);
            write.announce(new Event.SupervisorChanged(id));
        });
    }

    private Supervisor newVersion(Write write, StoredSupervisor stored) {
        newGeneration(write, stored);
        history.add(write, stored.id, stored.toSupervisor().shown().toString());
        return stored.toSupervisor();
    }

    private static void newGeneration(Write write, StoredSupervisor stored) {
        stored.generation = write.nextTicket();
        stored.changedAt = write.now();
        stored.stoppedAtGap = false;
        write.announce(new Event.SupervisorChanged(stored.id));
    }

    private StoredSupervisor find(String id) {
        return supervisors.findById(id).orElseThrow(() -> Supervisor.unknown(id));
    }

    @Override
    public List<SupervisorStatus> statuses() {
        long now = clock.millis();
        Map<Long, List<SupervisorStatus.LiveConsumer>> byGeneration = reports.findAll().stream()
                .map(StoredReport::toConsumer)
                .filter(consumer -> now - consumer.reportedAt() <= ConsumerReport.LIFETIME.toMillis())
                .sorted(Comparator.comparing(consumer -> consumer.report().node()))
                .collect(Collectors.groupingBy(consumer -> consumer.report().generation()));
        return supervisors.inOrder().stream().map(stored -> {
            Supervisor supervisor = stored.toSupervisor();
            List<SupervisorStatus.LiveConsumer> consumers =
                    supervisor.shouldRun() ? byGeneration.getOrDefault(stored.generation, List.of()) : List.of();
            boolean isYoung = now - Math.max(stored.changedAt, startedAt) < PATIENCE.toMillis();
            return new SupervisorStatus(
                    supervisor, condition(supervisor, consumers, isYoung), consumers, stored.incidents());
        }).toList();
    }

    private static SupervisorStatus.Condition condition(
            Supervisor supervisor, List<SupervisorStatus.LiveConsumer> consumers, boolean isYoung) {
        if (!supervisor.shouldRun()) {
            return supervisor.suspended() ? Condition.SUSPENDED : Condition.STOPPED_AT_GAP;
        }
        if (consumers.isEmpty()) {
            return isYoung ? Condition.PENDING : Condition.UNHEALTHY_TASKS;
        }
        return switch (Collections.max(consumers.stream().map(consumer -> consumer.report().state()).toList())) {
            case CONNECTING -> Condition.CONNECTING_TO_STREAM;
            case RUNNING -> Condition.RUNNING;
            case UNABLE_TO_CONNECT -> Condition.UNABLE_TO_CONNECT_TO_STREAM;
            case FAILING -> Condition.UNHEALTHY_TASKS;
        };
    }

    @Override
    public List<Version> history() {
        return history.all();
    }
}
