package dev.rowan.query.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowan.contracts.task.TaskState;
import dev.rowan.engine.error.RowanException;
import dev.rowan.planner.sql.PlannedQuery;
import dev.rowan.planner.sql.SqlTask;
import dev.rowan.query.run.QueryRunner;
import dev.rowan.query.run.RunningQuery;
import dev.rowan.service.Patience;
import dev.rowan.service.connection.StreamedResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** Druid's SQL endpoints. */
@RestController
final class SqlController {
    private final QueryRunner runner;
    private final Statements statements;
    private final SqlTasks tasks;

    SqlController(QueryRunner runner, Statements statements, SqlTasks tasks) {
        this.runner = runner;
        this.statements = statements;
        this.tasks = tasks;
    }

    record TaskReply(String taskId, TaskState state) {}

    @PostMapping("/druid/v2/sql")
    void query(HttpServletRequest http, HttpServletResponse response) throws IOException {
        SqlRequest request = read(http);
        String id = Statements.idOf(request.statement());
        response.setHeader("X-Druid-SQL-Query-Id", id);
        response.setHeader("X-Druid-Query-Id", id);
        Statements.Reply reply = (query, running) -> send(query, running, request.options(), response);
        if (request.statement().writes()) {
            statements.report(id, statements.write(id, request.given(), request.statement()), reply);
        } else {
            statements.query(id, request.given(), request.statement(), _ -> { }, reply);
        }
    }

    private static void send(PlannedQuery query, RunningQuery running, ResultOptions options, HttpServletResponse to)
            throws IOException {
        if (options.header()) {
            to.setHeader("X-Druid-SQL-Header-Included", "yes");
        }
        StreamedResponse.send(
                to, options.format().contentType(), out -> ResultWriter.write(query, running.executor(), options, out));
    }

    @PostMapping("/druid/v2/sql/task")
    @ResponseStatus(HttpStatus.ACCEPTED)
    TaskReply submit(HttpServletRequest http) throws IOException {
        SqlTask task = read(http).given();
        try (RunningQuery planning = runner.start(UUID.randomUUID().toString(), Map.of())) {
            String id = Patience.during(planning::checkpoint,
                    () -> task.hidingSecrets(() -> planning.read(catalog -> tasks.submit(task, catalog))));
            return new TaskReply(id, TaskState.RUNNING);
        }
    }

    /** Airflow looks for this beside the path that it submitted to. */
    @PostMapping("/druid/v2/sql/task/{id}/shutdown")
    Map<String, String> shutdown(@PathVariable String id) {
        tasks.shutdown(id);
        return Map.of("task", id);
    }

    @DeleteMapping("/druid/v2/sql/{id}")
    @ResponseStatus(HttpStatus.ACCEPTED)
    void cancel(@PathVariable String id) {
        if (!runner.cancel(id)) {
            throw new RowanException(RowanException.Category.NOT_FOUND, "No query with id [" + id + "] is running");
        }
    }

    private static SqlRequest read(HttpServletRequest http) throws IOException {
        byte[] body = http.getInputStream().readAllBytes();
        boolean bareSql = Objects.toString(http.getContentType(), "").toLowerCase(Locale.ROOT).startsWith("text/plain");
        return bareSql ? SqlRequest.ofText(new String(body, UTF_8)) : SqlRequest.ofJson(body);
    }
}
