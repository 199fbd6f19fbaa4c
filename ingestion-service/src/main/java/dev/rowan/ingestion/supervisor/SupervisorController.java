package dev.rowan.ingestion.supervisor;

import dev.rowan.contracts.access.Caller;
import dev.rowan.contracts.access.Right;
import dev.rowan.contracts.spec.SupervisorSpec;
import dev.rowan.contracts.supervisor.Supervisor;
import dev.rowan.contracts.supervisor.SupervisorControl;
import dev.rowan.contracts.supervisor.SupervisorStatus;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.time.Instants;
import dev.rowan.service.kafka.Topic;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Druid's supervisor API. */
@RestController
@RequestMapping("/druid/indexer/v1/supervisor")
class SupervisorController {
    private static final Map<String, String> SUCCESS = Map.of("status", "success");

    private final Supervisors supervisors;
    private final SupervisorControl control;
    private final Offsets offsets;
    private final JsonMapper json;

    SupervisorController(Supervisors supervisors, SupervisorControl control, Offsets offsets, JsonMapper json) {
        this.supervisors = supervisors;
        this.control = control;
        this.offsets = offsets;
        this.json = json;
    }

    record StatusReply(String id, String generationTime, DruidSupervisorStatus payload) {}

    record VersionReply(JsonNode spec, String version) {}

    @PostMapping
    Map<String, String> submit(InputStream body) {
        return Map.of("id", supervisors.submit(json.readTree(body), true).id());
    }

    /** The ids; or with {@code state}, {@code full} or {@code system}, an object for each. */
    @GetMapping
    List<Object> list(@RequestParam Map<String, String> options) {
        boolean full = options.containsKey("full");
        boolean system = options.containsKey("system");
        boolean described =
                full || system || Boolean.parseBoolean(options.get("state")) || "".equals(options.get("state"));
        return supervisors.all(Right.READ).stream()
                .<Object>map(status -> described ? describe(status, full, system) : status.supervisor().id())
                .toList();
    }

    private ObjectNode describe(SupervisorStatus status, boolean full, boolean system) {
        Supervisor supervisor = status.supervisor();
        ObjectNode entry = json.createObjectNode()
                .put("id", supervisor.id())
                .put("dataSource", supervisor.table())
                .put("state", status.condition().state())
                .put("detailedState", status.condition().name())
                .put("healthy", status.condition().healthy())
                .put("suspended", supervisor.suspended());
        if (full) {
            entry.set("spec", supervisor.shown());
        }
        if (system) {
            SupervisorSpec spec = supervisor.spec();
            entry.put("specString", supervisor.shown().toString()).put("type", spec.type())
                    .put("source", spec.source().name());
        }
        return entry;
    }

    @GetMapping("/{id}")
    JsonNode spec(@PathVariable String id) {
        return supervisors.get(id, Right.READ).supervisor().shown();
    }

    @GetMapping("/{id}/status")
    StatusReply status(@PathVariable String id) {
        SupervisorStatus status = supervisors.get(id, Right.READ);
        Supervisor supervisor = status.supervisor();
        Map<String, Topic> topics = status.condition() == SupervisorStatus.Condition.UNABLE_TO_CONNECT_TO_STREAM
                ? Map.of()
                : offsets.topics(supervisor.spec().source()).orElseGet(TreeMap::new);
        long now = System.currentTimeMillis();
        return new StatusReply(id, Instants.format(now),
                DruidSupervisorStatus.of(status, offsets.committed(supervisor.table(), id), topics, now));
    }

    @GetMapping("/{id}/health")
    ResponseEntity<Map<String, Boolean>> health(@PathVariable String id) {
        boolean healthy = supervisors.get(id, Right.READ).condition().healthy();
        return ResponseEntity.status(healthy ? HttpStatus.OK : HttpStatus.SERVICE_UNAVAILABLE)
                .body(Map.of("healthy", healthy));
    }

    @GetMapping("/{id}/stats")
    Map<String, Map<String, DruidSupervisorStats>> stats(@PathVariable String id) {
        return DruidSupervisorStats.of(supervisors.get(id, Right.READ));
    }

    @GetMapping("/history")
    Map<String, List<VersionReply>> histories() {
        return control.history().stream().filter(this::isReadable).collect(Collectors.groupingBy(
                SupervisorControl.Version::supervisor, TreeMap::new,
                Collectors.mapping(this::version, Collectors.toList())));
    }

    @GetMapping("/{id}/history")
    List<VersionReply> history(@PathVariable String id) {
        return Optional.ofNullable(histories().get(id)).orElseThrow(() -> Supervisor.unknown(id));
    }

    /** An id can pass from table to table, and a termination names none. */
    private boolean isReadable(SupervisorControl.Version version) {
        Caller caller = Caller.current();
        return caller.mayReadEverything() || (version.payload() != null
                && caller.mayRead(json.readTree(version.payload()).at("/spec/dataSchema/dataSource").asString("")));
    }

    private VersionReply version(SupervisorControl.Version version) {
        JsonNode spec = version.payload() == null
                ? json.createObjectNode().put("type", "NoopSupervisorSpec").put("id", version.supervisor())
                : json.readTree(version.payload());
        return new VersionReply(spec, Instants.format(version.createdAt()));
    }

    @PostMapping("/{id}/suspend")
    JsonNode suspend(@PathVariable String id) {
        return setSuspended(id, true);
    }

    @PostMapping("/{id}/resume")
    JsonNode resume(@PathVariable String id) {
        return setSuspended(id, false);
    }

    private JsonNode setSuspended(String id, boolean suspended) {
        Supervisor supervisor = supervisors.get(id, Right.WRITE).supervisor();
        if (supervisor.suspended() == suspended) {
            throw RowanException.invalid("[%s] is already %s", id, suspended
                    ? "suspended"
                    : supervisor.stoppedAtGap() ? "resumed, but has stopped at a gap. See its status" : "running");
        }
        return control.setSuspended(id, suspended).shown();
    }

    @PostMapping("/{id}/reset")
    Map<String, String> reset(@PathVariable String id) {
        offsets.reset(supervisors.get(id, Right.WRITE));
        return Map.of("id", id);
    }

    @PostMapping("/{id}/resetOffsets")
    Map<String, String> resetOffsets(@PathVariable String id, InputStream body) {
        offsets.set(supervisors.get(id, Right.WRITE).supervisor(), json.readTree(body));
        return Map.of("id", id);
    }

    @PostMapping({"/{id}/terminate", "/{id}/shutdown"})
    Map<String, String> terminate(@PathVariable String id) {
        control.terminate(supervisors.get(id, Right.WRITE).supervisor().id());
        return Map.of("id", id);
    }

    @PostMapping("/suspendAll")
    Map<String, String> suspendAll() {
        return forAll(id -> control.setSuspended(id, true));
    }

    @PostMapping("/resumeAll")
    Map<String, String> resumeAll() {
        return forAll(id -> control.setSuspended(id, false));
    }

    @PostMapping("/terminateAll")
    Map<String, String> terminateAll() {
        return forAll(control::terminate);
    }

    private Map<String, String> forAll(Consumer<String> action) {
        for (SupervisorStatus status : supervisors.all(Right.WRITE)) {
            try {
                action.accept(status.supervisor().id());
            } catch (RowanException e) {
                // One that was terminated meanwhile needs nothing more.
                if (e.category() != RowanException.Category.NOT_FOUND) {
                    throw e;
                }
            }
        }
        return SUCCESS;
    }
}
