package dev.rowan.query.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowan.contracts.task.TaskState;
import dev.rowan.contracts.task.TaskStatus;
import dev.rowan.engine.error.RowanException;
import dev.rowan.planner.sql.PlannedQuery;
import dev.rowan.planner.sql.SqlPlanner;
import dev.rowan.planner.sql.SqlStatement;
import dev.rowan.planner.sql.SqlTask;
import dev.rowan.query.run.QueryIds;
import dev.rowan.query.run.QueryRunner;
import dev.rowan.query.run.RunningQuery;
import dev.rowan.service.Patience;
import dev.rowan.service.connection.StreamedResponse;
import dev.rowan.service.connection.Watchdog;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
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
    private final SqlPlanner planner;
    private final SqlTasks tasks;

    SqlController(QueryRunner runner, SqlPlanner planner, SqlTasks tasks) {
        this.runner = runner;
        this.planner = planner;
        this.tasks = tasks;
    }

    record TaskReply(String taskId, TaskState state) {}

    @PostMapping("/druid/v2/sql")
    void query(HttpServletRequest http, HttpServletResponse response) throws IOException {
        SqlRequest request = read(http);
        SqlStatement statement = request.statement();
        Map<String, @Nullable Object> context = statement.context();
        // Plywood names an SQL query with the native key.
        String id = QueryIds.from(context, context.get("sqlQueryId") != null ? "sqlQueryId" : "queryId");
        response.setHeader("X-Druid-SQL-Query-Id", id);
        response.setHeader("X-Druid-Query-Id", id);
        if (statement.writes()) {
            context.putIfAbsent("timeout", Watchdog.NO_TIMEOUT);
        }
        try (RunningQuery running = runner.start(id, context)) {
            if (statement.writes()) {
                TaskStatus task = Patience.during(running::checkpoint,
                        () -> tasks.await(tasks.submit(request.given(), running.catalog()), running));
                // The task has committed, so a timeout may no longer turn the answer into a failure.
                try (RunningQuery replying = runner.start(id, Map.of())) {
                    send(SqlTasks.reply(task), replying, request.options(), response);
                }
            } else {
                running.answer(() -> answer(request, running, response));
            }
        } catch (RowanException e) {
            throw statement.readsFiles() ? request.given().withoutSecrets(e) : e;
        }
    }

    private void answer(SqlRequest request, RunningQuery running, HttpServletResponse response) throws IOException {
        while (true) {
            try {
                send(planner.plan(request.statement(), running.catalog(), running::checkpoint), running,
                        request.options(), response);
                return;
            } catch (RowanException e) {
                if (!request.statement().learnsFrom(e)) {
                    throw e;
                }
            }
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
                    () -> task.hidingSecrets(() -> tasks.submit(task, planning.catalog())));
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
