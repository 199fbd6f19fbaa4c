package dev.rowan.segments.worker;

import dev.rowan.planner.sql.SqlTask;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A task reads only what is committed, so the live rows of the tables that it is going to read are committed first. */
final class LiveSources {
    private LiveSources() {}

    static List<String> of(JsonNode payload) {
        Stream<JsonNode> reindexed = payload.findValues("inputSource").stream()
                .filter(source -> source.path("type").asString("").equals("druid"))
                .map(source -> source.path("dataSource"));
        return Stream.concat(payload.path("sqlQueryContext").path(SqlTask.STREAMS_READ).valueStream(), reindexed)
                .filter(JsonNode::isString)
                .map(JsonNode::asString)
                .distinct()
                .toList();
    }
}
