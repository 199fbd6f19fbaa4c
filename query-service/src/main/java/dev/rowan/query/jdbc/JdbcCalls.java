package dev.rowan.query.jdbc;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.rowan.contracts.task.TaskStatus;
import dev.rowan.engine.error.RowanException;
import dev.rowan.planner.sql.Description;
import dev.rowan.planner.sql.SqlParameter;
import dev.rowan.planner.sql.SqlStatement;
import dev.rowan.planner.sql.SqlTask;
import dev.rowan.query.sql.Statements;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import org.apache.calcite.avatica.Meta;
import org.apache.calcite.avatica.remote.JsonService;
import org.apache.calcite.avatica.remote.Service;
import org.apache.calcite.avatica.remote.TypedValue;
import org.jspecify.annotations.Nullable;

/** Answers each of Avatica's calls. */
final class JdbcCalls {
    private static final long PREPARED_CHARACTERS = 32 << 20;
    private static final int ENTRY_WEIGHT = 256;

    private final Statements statements;
    private final Connections connections;
    /** A driver sends a query's text with each execution, but not an update's. */
    private final Cache<Prepared, String> prepared = Caffeine.newBuilder()
            .maximumWeight(PREPARED_CHARACTERS)
            .<Prepared, String>weigher((_, sql) -> ENTRY_WEIGHT + sql.length())
            .executor(Runnable::run)
            .build();

    private record Prepared(JdbcConnection connection, int statement) {}

    @FunctionalInterface
    private interface Call {
        byte[] on(JdbcConnection connection) throws InterruptedException;
    }

    JdbcCalls(Statements statements, Connections connections) {
        this.statements = statements;
        this.connections = connections;
    }

    byte[] answer(Service.Request request, Wire wire) throws InterruptedException {
        return switch (request) {
            case Service.OpenConnectionRequest open -> {
                connections.open(
                        Connections.requireId(open.connectionId), Objects.requireNonNullElse(open.info, Map.of()));
                yield wire.write(new Service.OpenConnectionResponse(null));
            }
            case Service.CloseConnectionRequest close -> reply(close.connectionId, wire, connection -> {
                connections.close(connection);
                return new Service.CloseConnectionResponse(null);
            });
            case Service.ConnectionSyncRequest sync -> reply(sync.connectionId, wire,
                    connection -> new Service.ConnectionSyncResponse(connection.sync(sync.connProps), null));
            case Service.DatabasePropertyRequest ask ->
                    reply(ask.connectionId, wire, _ -> new Service.DatabasePropertyResponse(Map.of(), null));
            case Service.CommitRequest commit -> reply(commit.connectionId, wire, _ -> empty("commit"));
            case Service.RollbackRequest rollback -> reply(rollback.connectionId, wire, _ -> empty("rollback"));
            case Service.CreateStatementRequest create -> reply(create.connectionId, wire, connection ->
                    new Service.CreateStatementResponse(connection.id(), connection.newStatement(), null));
            case Service.CloseStatementRequest close -> reply(close.connectionId, wire, connection -> {
                connection.closeStatement(close.statementId);
                prepared.invalidate(new Prepared(connection, close.statementId));
                return new Service.CloseStatementResponse(null);
            });
            case Service.PrepareRequest prepare ->
                    reply(prepare.connectionId, wire, connection -> prepare(connection, requireSql(prepare.sql)));
            case Service.PrepareAndExecuteRequest run -> with(run.connectionId, connection ->
                    execute(connection, run.statementId, requireSql(run.sql), List.of(), run.maxRowCount, wire));
            case Service.ExecuteRequest run when run.statementHandle != null ->
                    with(run.statementHandle.connectionId, connection -> execute(connection, run, wire));
            case Service.FetchRequest fetch ->
                    with(fetch.connectionId, connection -> connection.take(fetch.statementId, fetch.offset));
            case Service.SyncResultsRequest _ -> throw JdbcConnection.lostResult();
            case Service.ExecuteBatchRequest _, Service.PrepareAndExecuteBatchRequest _ -> throw RowanException.invalid(
                    "Batches are not supported. Write all the rows with one INSERT");
            default -> {
                MetadataQuery query = MetadataQuery.of(request);
                yield with(query.connectionId(), connection -> list(connection, query, wire));
            }
        };
    }

    private byte[] with(@Nullable String connectionId, Call call) throws InterruptedException {
        Connections.Use use = connections.use(connectionId);
        try (var _ = use.caller().enter()) {
            return call.on(use.connection());
        }
    }

    private byte[] reply(@Nullable String connectionId, Wire wire, Function<JdbcConnection, Service.Response> call)
            throws InterruptedException {
        return with(connectionId, connection -> wire.write(call.apply(connection)));
    }

    /** The library keeps these replies' constructors to itself. */
    private static Service.Response empty(String kind) {
        return JsonService.MAPPER.convertValue(Map.of("response", kind), Service.Response.class);
    }

    private static String requireSql(@Nullable String sql) {
        if (sql == null) {
            throw RowanException.invalid("The statement has no SQL. If it was prepared, prepare it again");
        }
        return sql;
    }

    private Service.Response prepare(JdbcConnection connection, String sql) {
        Description description = statements.describe(new SqlTask(sql, List.of(), connection.context()));
        int statement = connection.newStatement();
        prepared.put(new Prepared(connection, statement), sql);
        Meta.Signature signature = Signatures.of(sql, description.columns(), description.parameters());
        return new Service.PrepareResponse(new Meta.StatementHandle(connection.id(), statement, signature), null);
    }

    private byte[] execute(JdbcConnection connection, Service.ExecuteRequest request, Wire wire)
            throws InterruptedException {
        Meta.StatementHandle handle = request.statementHandle;
        String sql = handle.signature != null && handle.signature.sql != null
                ? handle.signature.sql
                : prepared.getIfPresent(new Prepared(connection, handle.id));
        List<TypedValue> values = Objects.requireNonNullElse(request.parameterValues, List.of());
        return execute(connection, handle.id, requireSql(sql), Parameters.of(values), 0, wire);
    }

    private byte[] execute(
            JdbcConnection connection, int id, String sql, List<SqlParameter> parameters, long maxRows, Wire wire)
            throws InterruptedException {
        SqlTask given = new SqlTask(sql, parameters, connection.context());
        SqlStatement statement = given.hidingSecrets(given::statement);
        String queryId = Statements.idOf(statement);
        Cursor cursor = new Cursor(wire, (columns, first) -> executed(new Service.ResultSetResponse(
                connection.id(), id, false, Signatures.of(sql, columns, List.of()), first, -1, null)), maxRows);
        if (!statement.writes()) {
            return open(connection, id, cursor,
                    (started, reply) -> statements.query(queryId, given, statement, started, reply));
        }
        connection.checkMayWrite(id);
        connection.closeStatement(id);
        TaskStatus task = statements.write(queryId, given, statement);
        if (statement.isDryRun()) {
            return open(connection, id, cursor, (_, reply) -> statements.report(queryId, task, reply));
        }
        return wire.write(executed(new Service.ResultSetResponse(
                connection.id(), id, false, null, null, task.progress().processed(), null)));
    }

    private static Service.Response executed(Service.ResultSetResponse result) {
        return new Service.ExecuteResponse(List.of(result), false, null);
    }

    private byte[] list(JdbcConnection connection, MetadataQuery query, Wire wire) throws InterruptedException {
        int id = connection.newStatement();
        SqlTask given = query.task();
        SqlStatement statement = given.statement();
        Cursor cursor = new Cursor(wire, (columns, first) -> new Service.ResultSetResponse(
                connection.id(), id, true, Signatures.of(given.sqlQuery(), columns, List.of()), first, -1, null), 0);
        return open(connection, id, cursor,
                (started, reply) -> statements.query(Statements.idOf(statement), given, statement, started, reply));
    }

    private static byte[] open(JdbcConnection connection, int id, Cursor cursor, Cursor.Source source)
            throws InterruptedException {
        connection.hold(id, cursor);
        cursor.start(source);
        return connection.take(id, 0);
    }
}
