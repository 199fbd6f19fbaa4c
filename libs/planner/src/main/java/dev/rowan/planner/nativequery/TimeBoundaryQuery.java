package dev.rowan.planner.nativequery;

import dev.rowan.engine.aggregate.AggregateCall;
import dev.rowan.engine.aggregate.Aggregates;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.time.Instants;
import dev.rowan.engine.vector.LongVector;
import java.util.List;
import tools.jackson.core.JsonGenerator;

/** The times of the first and last rows. The {@code dataSourceMetadata} query is the last under another name. */
final class TimeBoundaryQuery implements NativeQuery {
    private static final String MIN = "minTime";
    private static final String MAX = "maxTime";

    private final Environment environment;
    private final List<String> names;
    private final Plan plan;

    TimeBoundaryQuery(Clause query, Environment environment) {
        this.environment = environment;
        QueryInput input = new QueryInput(query, environment);
        if (query.get("queryType").text().equals("dataSourceMetadata")) {
            names = List.of("maxIngestedEventTime");
        } else {
            boolean both = query.get("bound").text("").isEmpty();
            names = both ? List.of(MIN, MAX) : List.of(query.get("bound").oneOf(MIN, MAX));
        }
        List<AggregateCall> calls =
                names.stream().map(name -> Aggregates.call(name.equals(MIN) ? "min" : "max", input.time())).toList();
        Plan ends = new Plan.Aggregate(input.rows(), List.of(), calls);
        plan = new Plan.Filter(ends, Functions.call("notnull", ends.columns().getFirst()));
    }

    @Override
    public void write(JsonGenerator json) {
        RowWriter.forEachRow(environment, plan, (batch, row) -> {
            RowWriter.startResult(json, Instants.format(RowWriter.bucketOf(batch, row)));
            json.writeStartObject();
            for (int i = 0; i < names.size(); i++) {
                json.writeStringProperty(names.get(i), Instants.format(((LongVector) batch.column(i)).values()[row]));
            }
            json.writeEndObject();
            json.writeEndObject();
        });
    }

    @Override
    public Relation asDataSource() {
        return new Relation(plan, names);
    }
}
