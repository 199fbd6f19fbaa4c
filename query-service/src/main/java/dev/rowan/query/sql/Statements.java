package dev.rowan.query.sql;

import dev.rowan.contracts.task.TaskStatus;
import dev.rowan.engine.error.RowanException;
import dev.rowan.planner.sql.Description;
import dev.rowan.planner.sql.PlannedQuery;
import dev.rowan.planner.sql.SqlPlanner;
import dev.rowan.planner.sql.SqlStatement;
import dev.rowan.planner.sql.SqlTask;
import dev.rowan.query.run.QueryIds;
import dev.rowan.query.run.QueryRunner;
import dev.rowan.query.run.RunningQuery;
import dev.rowan.service.Patience;
import dev.rowan.service.connection.Watchdog;
import java.io.IOException;
import java.util.Map;
import java.util.UUID;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs a statement to its end on the calling thread, for each interface that takes SQL. */
public final class Statements {
    private final QueryRunner runner;
    private final SqlPlanner planner;
    private final SqlTasks tasks;

    /** Sends a query's rows. It may be asked again if it throws, so it must throw only while nothing has been sent. */
    @FunctionalInterface
    public interface Reply {
        void send(PlannedQuery query, RunningQuery running) throws IOException;
    }

    Statements(QueryRunner runner, SqlPlanner planner, SqlTasks tasks) {
        this.runner = runner;
        this.planner = planner;
        this.tasks = tasks;
    }

    public static String idOf(SqlStatement statement) {
        Map<String, @Nullable Object> context = statement.context();
        // Plywood names an SQL query with the native key.
        return QueryIds.from(context, context.get("sqlQueryId") != null ? "sqlQueryId" : "queryId");
    }

    /** @param started is told of the query before it is planned */
    public void query(String id, SqlTask given, SqlStatement statement, Consumer<RunningQuery> started, Reply reply)
            throws IOException {
        try (RunningQuery running = runner.start(id, statement.context())) {
            started.accept(running);
            running.answer(() -> answer(statement, running, reply));
        } catch (RowanException e) {
            throw withoutSecrets(e, given, statement);
        }
    }

    private void answer(SqlStatement statement, RunningQuery running, Reply reply) throws IOException {
        while (true) {
            try {
                reply.send(planner.plan(statement, running.catalog(), running::checkpoint), running);
                return;
            } catch (RowanException e) {
                if (!statement.learnsFrom(e)) {
                    throw e;
                }
            }
        }
    }

    /** Returns once the statement's task has committed. */
    public TaskStatus write(String id, SqlTask given, SqlStatement statement) {
        statement.context().putIfAbsent("timeout", Watchdog.NO_TIMEOUT);
        try (RunningQuery running = runner.start(id, statement.context())) {
            return Patience.during(running::checkpoint,
                    () -> tasks.await(running.read(catalog -> tasks.submit(given, catalog)), running));
        } catch (RowanException e) {
            throw withoutSecrets(e, given, statement);
        }
    }

    /** Sends the row that tells of a committed task, which no timeout may turn into a failure any more. */
    public void report(String id, TaskStatus task, Reply reply) throws IOException {
        try (RunningQuery replying = runner.start(id, Map.of())) {
            reply.send(SqlTasks.reply(task), replying);
        }
    }

    /** What can be told of a statement whose parameters have no values yet. */
    public Description describe(SqlTask given) {
        return given.hidingSecrets(() -> {
            try (RunningQuery running = runner.start(UUID.randomUUID().toString(), given.sqlQueryContext())) {
                return running.read(catalog -> planner.describe(
                        given.sqlQuery(), given.sqlQueryContext(), catalog, running::checkpoint));
            }
        });
    }

    private static RowanException withoutSecrets(RowanException failure, SqlTask given, SqlStatement statement) {
        return statement.readsFiles() ? given.withoutSecrets(failure) : failure;
    }
}
