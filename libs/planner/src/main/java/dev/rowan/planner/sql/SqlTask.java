package dev.rowan.planner.sql;

import dev.rowan.contracts.spec.Secrets;
import dev.rowan.contracts.task.TaskDefinition;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.time.Instants;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** A statement that writes, as the payload of its task. Whoever runs it plans it again, for the tables as they are. */
public record SqlTask(String sqlQuery, List<SqlParameter> parameters, Map<String, @Nullable Object> sqlQueryContext) {
    public static final String TYPE = "query_controller";
    /** The context key that lists the streamed tables that the statement reads. */
    public static final String STREAMS_READ = "streamsRead";

    public static SqlTask of(TaskDefinition task) {
        return JsonMapper.shared().readValue(task.payload(), SqlTask.class);
    }

    public SqlStatement statement() {
        return new SqlStatement(sqlQuery, parameters, sqlQueryContext);
    }

    /** The same statement with its current time fixed, so that it means the same in every attempt. */
    public SqlTask at(long now) {
        Map<String, @Nullable Object> context = new HashMap<>(sqlQueryContext);
        context.putIfAbsent("sqlCurrentTimestamp", Instants.format(now));
        return new SqlTask(sqlQuery, parameters, context);
    }

    public SqlTask readingStreams(List<String> tables) {
        Map<String, @Nullable Object> context = new HashMap<>(sqlQueryContext);
        context.compute(STREAMS_READ, (_, _) -> tables.isEmpty() ? null : tables);
        return new SqlTask(sqlQuery, parameters, context);
    }

    /** Runs a step whose error might quote the statement. */
    public <T> T hidingSecrets(Supplier<T> step) {
        try {
            return step.get();
        } catch (RowanException e) {
            throw withoutSecrets(e);
        }
    }

    public RowanException withoutSecrets(RowanException failure) {
        Secrets secrets = Secrets.in(JsonMapper.shared().valueToTree(this));
        return new RowanException(
                failure.category(), secrets.hide(failure.getMessage()), failure.context(), failure.getCause());
    }

    public TaskDefinition define(String id, String table) {
        return define(id, TYPE, table);
    }

    public TaskDefinition define(String id, String type, String table) {
        ObjectNode payload = JsonNodeFactory.instance.objectNode().put("type", type).put("id", id);
        payload.put("dataSource", table).setAll(JsonMapper.shared().<ObjectNode>valueToTree(this));
        return new TaskDefinition(id, type, table, payload.toString());
    }
}
