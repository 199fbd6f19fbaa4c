package dev.rowan.query.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowan.engine.error.RowanException;
import dev.rowan.planner.sql.PlannedQuery;
import dev.rowan.planner.sql.SqlPlanner;
import dev.rowan.query.run.QueryIds;
import dev.rowan.query.run.QueryRunner;
import dev.rowan.query.run.RunningQuery;
import dev.rowan.service.connection.StreamedResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** Druid's SQL endpoint. */
@RestController
final class SqlController {
    private final QueryRunner runner;
    private final SqlPlanner planner;

    SqlController(QueryRunner runner, SqlPlanner planner) {
        this.runner = runner;
        this.planner = planner;
    }

    @PostMapping("/druid/v2/sql")
    void query(HttpServletRequest http, HttpServletResponse response) throws IOException {
        byte[] body = http.getInputStream().readAllBytes();
        boolean bareSql = Objects.toString(http.getContentType(), "").toLowerCase(Locale.ROOT).startsWith("text/plain");
        SqlRequest request = bareSql ? SqlRequest.ofText(new String(body, UTF_8)) : SqlRequest.ofJson(body);
        Map<String, @Nullable Object> context = request.statement().context();
        // Plywood names an SQL query with the native key.
        String id = QueryIds.from(context, context.get("sqlQueryId") != null ? "sqlQueryId" : "queryId");
        response.setHeader("X-Druid-SQL-Query-Id", id);
        response.setHeader("X-Druid-Query-Id", id);
        try (RunningQuery running = runner.start(id, context)) {
            PlannedQuery query = planner.plan(request.statement(), running.catalog(), running::checkpoint);
            ResultOptions options = request.options();
            if (options.header()) {
                response.setHeader("X-Druid-SQL-Header-Included", "yes");
            }
            StreamedResponse.send(response, options.format().contentType(),
                    out -> ResultWriter.write(query, running.executor(), options, out));
        }
    }

    @DeleteMapping("/druid/v2/sql/{id}")
    @ResponseStatus(HttpStatus.ACCEPTED)
    void cancel(@PathVariable String id) {
        if (!runner.cancel(id)) {
            throw new RowanException(RowanException.Category.NOT_FOUND, "No query with id [" + id + "] is running");
        }
    }
}
