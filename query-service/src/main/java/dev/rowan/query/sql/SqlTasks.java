package dev.rowan.query.sql;

import dev.rowan.contracts.access.Caller;
import dev.rowan.contracts.access.Right;
import dev.rowan.contracts.task.TaskProgress;
import dev.rowan.contracts.task.TaskState;
import dev.rowan.contracts.task.TaskStatus;
import dev.rowan.contracts.task.TaskStore;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.error.RowanException.Category;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.type.DataType;
import dev.rowan.planner.rollup.RollupCompiler;
import dev.rowan.planner.rollup.ViewPlanner;
import dev.rowan.planner.sql.PlannedQuery;
import dev.rowan.planner.sql.ResultColumn;
import dev.rowan.planner.sql.SqlStatement;
import dev.rowan.planner.sql.SqlTask;
import dev.rowan.planner.sql.WritePlanner;
import dev.rowan.planner.sql.text.ViewStatement;
import dev.rowan.query.run.CatalogView;
import dev.rowan.query.run.RunningQuery;
import java.sql.JDBCType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.joda.time.DateTimeZone;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** Queues the statements that write as tasks, and can wait for them. */
final class SqlTasks {
    private static final long MAX_POLL_MILLIS = 100;

    private final WritePlanner planner = new WritePlanner();
    private final TaskStore tasks;

    SqlTasks(TaskStore tasks) {
        this.tasks = tasks;
    }

    /** Plans it first, so that a mistake is refused before anything is queued. Returns the task's id. */
    String submit(SqlTask statement, CatalogView catalog) {
        SqlTask task = statement.at(System.currentTimeMillis());
        checkRights(task.statement(), catalog);
        String id = "query-" + UUID.randomUUID();
        boolean isView = task.statement().view() != null;
        String table = isView
                ? ViewPlanner.plan(task.statement(), catalog).table()
                : planner.check(task.statement(), catalog);
        tasks.submit(task.readingStreams(catalog.streamsRead())
                .define(id, isView ? ViewPlanner.TASK_TYPE : SqlTask.TYPE, table));
        return id;
    }

    /** The task runs as the server. What it reads is checked as it is planned here. */
    private static void checkRights(SqlStatement statement, CatalogView catalog) {
        Caller caller = catalog.caller();
        statement.checkTarget(caller);
        ViewStatement view = statement.view();
        if (view != null && view.query() != null && !caller.administers()) {
            // A view adds work to every load of its table.
            caller.check(Right.WRITE, RollupCompiler.define(view.query(), "UTC", catalog).source());
        }
    }

    /** A query that is cancelled or out of time takes its task with it, unless that has already committed. */
    TaskStatus await(String id, RunningQuery query) {
        TaskStatus status = tasks.status(id).orElseThrow();
        for (long pause = 2; !status.state().ended(); pause = Math.min(pause + pause / 2, MAX_POLL_MILLIS)) {
            try {
                query.checkpoint();
            } catch (RowanException stopped) {
                shutdown(id);
                return tasks.status(id).filter(task -> task.state() == TaskState.SUCCESS).orElseThrow(() -> stopped);
            }
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(pause));
            status = tasks.status(id).orElseThrow();
        }
        if (status.state() == TaskState.FAILED) {
            throw new RowanException(
                    Category.INVALID_INPUT, "Task [" + id + "] failed: " + status.error(), Map.of("taskId", id), null);
        }
        return status;
    }

    void shutdown(String id) {
        Caller caller = Caller.current();
        Optional<String> table = tasks.status(id).map(TaskStatus::table).filter(caller::mayRead);
        table.ifPresent(name -> caller.check(Right.WRITE, name));
        if (table.isEmpty() || !tasks.shutdown(id)) {
            throw new RowanException(Category.NOT_FOUND, "Cannot find any task with id: [" + id + "]");
        }
    }

    /** The one row that answers a statement whose task has committed. */
    static PlannedQuery reply(TaskStatus task) {
        List<ResultColumn> columns = new ArrayList<>(List.of(
                new ResultColumn("taskId", DataType.STRING, JDBCType.VARCHAR),
                new ResultColumn("state", DataType.STRING, JDBCType.VARCHAR),
                new ResultColumn("processed", DataType.LONG, JDBCType.BIGINT),
                new ResultColumn("thrownAway", DataType.LONG, JDBCType.BIGINT),
                new ResultColumn("unparseable", DataType.LONG, JDBCType.BIGINT)));
        TaskProgress rows = task.progress();
        List<@Nullable Object> row = new ArrayList<>(
                List.of(task.id(), task.state().name(), rows.processed(), rows.thrownAway(), rows.unparseable()));
        if (rows.dryRun() != null) {
            columns.add(new ResultColumn("dryRun", DataType.STRING, JDBCType.VARCHAR));
            row.add(JsonMapper.shared().writeValueAsString(rows.dryRun()));
        }
        Plan values = new Plan.Values(columns.stream().map(ResultColumn::type).toList(), List.of(row));
        return new PlannedQuery(values, columns, DateTimeZone.UTC);
    }
}
