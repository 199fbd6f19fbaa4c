package dev.rowan.ingestion.task;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowan.contracts.access.Caller;
import dev.rowan.contracts.access.Right;
import dev.rowan.contracts.spec.Secrets;
import dev.rowan.contracts.task.TaskDefinition;
import dev.rowan.contracts.task.TaskStatus;
import dev.rowan.contracts.task.TaskStore;
import dev.rowan.engine.error.RowanException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Druid's API for one task. */
@RestController
@RequestMapping("/druid/indexer/v1")
class TaskController {
    private final TaskStore tasks;
    private final JsonMapper json;

    TaskController(TaskStore tasks, JsonMapper json) {
        this.tasks = tasks;
        this.json = json;
    }

    record StatusReply(String task, DruidTaskStatus status) {}

    record PayloadReply(String task, JsonNode payload) {}

    @PostMapping("/task")
    Map<String, String> submit(InputStream body) {
        TaskDefinition task = Submissions.read(json.readTree(body), System.currentTimeMillis());
        tasks.submit(task);
        return Map.of("task", task.id());
    }

    @GetMapping("/task/{id}")
    PayloadReply payload(@PathVariable String id) {
        JsonNode payload = json.readTree(tasks.definition(find(id).id()).orElseThrow(() -> unknown(id)).payload());
        return new PayloadReply(id, Secrets.redact(payload));
    }

    @GetMapping("/task/{id}/status")
    StatusReply status(@PathVariable String id) {
        return new StatusReply(id, DruidTaskStatus.of(find(id)));
    }

    /** Leaves out the ids that it does not know. */
    @PostMapping("/taskStatus")
    Map<String, DruidTaskStatus> statuses(InputStream body) {
        Map<String, DruidTaskStatus> statuses = new LinkedHashMap<>();
        for (JsonNode id : json.readTree(body)) {
            if (!id.isString()) {
                throw RowanException.invalid("The body must be a list of task ids, but it holds %s", id);
            }
            readable(id.asString()).ifPresent(task -> statuses.put(task.id(), DruidTaskStatus.of(task)));
        }
        return statuses;
    }

    @GetMapping("/task/{id}/reports")
    Map<String, DruidTaskReport> reports(@PathVariable String id) {
        return DruidTaskReport.of(find(id));
    }

    /** A negative offset counts bytes from the end. */
    @GetMapping("/task/{id}/log")
    ResponseEntity<byte[]> log(@PathVariable String id, @RequestParam(defaultValue = "0") long offset) {
        StringBuilder text = new StringBuilder();
        tasks.log(find(id).id()).forEach(line -> text.append(line).append('\n'));
        byte[] bytes = text.toString().getBytes(UTF_8);
        int start = Math.clamp(offset < 0 ? bytes.length + offset : offset, 0, bytes.length);
        return ResponseEntity.ok()
                .contentType(new MediaType(MediaType.TEXT_PLAIN, UTF_8))
                .body(Arrays.copyOfRange(bytes, start, bytes.length));
    }

    @PostMapping("/task/{id}/shutdown")
    Map<String, String> shutdown(@PathVariable String id) {
        Caller.current().check(Right.WRITE, find(id).table());
        if (!tasks.shutdown(id)) {
            throw unknown(id);
        }
        return Map.of("task", id);
    }

    private TaskStatus find(String id) {
        return readable(id).orElseThrow(() -> unknown(id));
    }

    /** A refusal would tell that the task exists, and name its table. */
    private Optional<TaskStatus> readable(String id) {
        return tasks.status(id).filter(task -> Caller.current().mayRead(task.table()));
    }

    private static RowanException unknown(String id) {
        return new RowanException(RowanException.Category.NOT_FOUND, "Cannot find any task with id: [" + id + "]");
    }
}
