package dev.rowan.metadata.supervisor;

import dev.rowan.contracts.supervisor.Gap;
import dev.rowan.contracts.supervisor.Supervisor;
import dev.rowan.contracts.supervisor.SupervisorControl;
import dev.rowan.contracts.supervisor.SupervisorStatus;
import dev.rowan.metadata.database.Columns;
import jakarta.persistence.Entity;
import jakarta.persistence.Id;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

@Entity
class StoredSupervisor {
    private static final int KEPT_INCIDENTS = 10;
    private static final int KEPT_GAPS = 1000;

    @Id
    String id;
    String tableName;
    long generation;
    String consumerGroup;
    boolean suspended;
    boolean stoppedAtGap;
    long changedAt;
    String payload;
    String incidents;

    StoredSupervisor() {}

    StoredSupervisor(SupervisorControl.Definition definition) {
        id = definition.id();
        tableName = definition.table();
        consumerGroup = "rowan-" + id.replaceAll("[^A-Za-z0-9._-]", "_") + "-" + UUID.randomUUID();
        suspended = definition.suspended();
        payload = definition.payload();
        incidents = "[]";
    }

    Supervisor toSupervisor() {
        return new Supervisor(id, tableName, generation, consumerGroup, suspended, stoppedAtGap, payload);
    }

    List<SupervisorStatus.Incident> incidents() {
        return List.of(Columns.fromJson(incidents, SupervisorStatus.Incident[].class));
    }

    /** Errors push out only errors, so that a gap stays in sight. */
    void note(SupervisorStatus.Incident incident) {
        List<SupervisorStatus.Incident> kept = new ArrayList<>(incidents());
        kept.removeIf(old -> isSame(old, incident));
        kept.add(incident);
        boolean isGap = incident.gap() != null;
        List<SupervisorStatus.Incident> alike = kept.stream().filter(old -> (old.gap() != null) == isGap).toList();
        if (alike.size() > (isGap ? KEPT_GAPS : KEPT_INCIDENTS)) {
            kept.remove(alike.getFirst());
        }
        incidents = Columns.toJson(kept);
    }

    /** A gap that is seen again may have grown. */
    private static boolean isSame(SupervisorStatus.Incident first, SupervisorStatus.Incident second) {
        Gap one = first.gap();
        Gap other = second.gap();
        return (one == null || other == null)
                ? first.message().equals(second.message())
                : (one.topic().equals(other.topic()) && one.partition() == other.partition()
                        && one.cause() == other.cause() && one.committed() == other.committed());
    }
}
