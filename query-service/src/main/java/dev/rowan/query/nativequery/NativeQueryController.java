package dev.rowan.query.nativequery;

import dev.rowan.contracts.catalog.TableSnapshot;
import dev.rowan.engine.table.Table;
import dev.rowan.engine.time.Granularity;
import dev.rowan.planner.nativequery.Clause;
import dev.rowan.planner.nativequery.NativeQueries;
import dev.rowan.planner.nativequery.SegmentOrigin;
import dev.rowan.query.run.CatalogView;
import dev.rowan.query.run.QueryIds;
import dev.rowan.query.run.QueryRunner;
import dev.rowan.query.run.RunningQuery;
import dev.rowan.service.connection.StreamedResponse;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.json.JsonMapper;

/** Druid's native query endpoint. */
@RestController
final class NativeQueryController {
    private final QueryRunner runner;
    private final JsonMapper mapper;

    NativeQueryController(QueryRunner runner, JsonMapper mapper) {
        this.runner = runner;
        this.mapper = mapper;
    }

    @PostMapping("/druid/v2")
    void query(HttpServletRequest request, HttpServletResponse response) throws IOException {
        Clause query = Clause.of(mapper.readTree(request.getInputStream()), "");
        Clause context = query.get("context");
        String id = QueryIds.from(context.members(), "queryId");
        try (RunningQuery running = runner.start(id, context.members())) {
            response.setHeader("X-Druid-Query-Id", id);
            boolean pretty = request.getParameterMap().containsKey("pretty");
            ObjectWriter writer = pretty ? mapper.writerWithDefaultPrettyPrinter() : mapper.writer();
            running.answer(() -> answer(query, running, writer, response));
        }
    }

    private static void answer(Clause query, RunningQuery running, ObjectWriter writer, HttpServletResponse response)
            throws IOException {
        CatalogView catalog = running.catalog();
        Consumer<JsonGenerator> result =
                NativeQueries.prepare(query, catalog, running.executor(), table -> origins(catalog, table));
        StreamedResponse.send(response, MediaType.APPLICATION_JSON_VALUE, out -> {
            // Closing after a failure would complete the JSON, and a part could pass for the whole.
            JsonGenerator json = writer.createGenerator(out);
            result.accept(json);
            json.close();
        });
    }

    /** As in Druid, it is accepted whether or not the query is still running. */
    @DeleteMapping("/druid/v2/{id}")
    @ResponseStatus(HttpStatus.ACCEPTED)
    void cancel(@PathVariable String id) {
        runner.cancel(id);
    }

    private static List<SegmentOrigin> origins(CatalogView catalog, Table table) {
        if (catalog.rollup(table.name()).isPresent()) {
            return List.of(new SegmentOrigin(table.fields(), Map.of(), Granularity.NONE.toJson(), true, Map.of()));
        }
        TableSnapshot snapshot = catalog.snapshot(table.name()).orElseThrow();
        return table.segments().stream()
                .map(snapshot::schemaOf)
                .map(schema -> new SegmentOrigin(schema.fields(), schema.aggregators(), schema.queryGranularity(),
                        schema.rollup(), schema.timestampSpec()))
                .toList();
    }
}
