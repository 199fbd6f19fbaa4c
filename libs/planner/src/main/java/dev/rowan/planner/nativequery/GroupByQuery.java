package dev.rowan.planner.nativequery;

import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.type.DataType;
import dev.rowan.planner.expression.Scope;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;

/** An aggregation by time bucket and any dimensions, with subtotals, a having spec, an order and a limit. */
final class GroupByQuery implements NativeQuery {
    private final Clause query;
    private final QueryInput input;
    private final Timeline timeline;
    private final List<Dimension> dimensions;
    private final Subtotals subtotals;
    private final Outputs outputs;
    private final Plan kept;
    private final Expr bucket;

    GroupByQuery(Clause query, Environment environment) {
        this.query = query;
        input = NativeQueries.input(query, environment);
        timeline = input.timeline();
        dimensions = query.get("dimensions").map(spec -> Dimension.of(spec, input.scope()));
        subtotals = new Subtotals(query.get("subtotalsSpec"), dimensions);
        List<Clause> specs = query.get("aggregations").items();
        List<Aggregator> aggregators = specs.stream()
                .filter(spec -> !isGrouping(spec))
                .map(spec -> Aggregators.lower(spec, input.scope()))
                .toList();
        Plan groups = subtotals.aggregate(input.rows(), input.bucketKey(), aggregators);

        Iterator<Expr> columns = groups.columns().iterator();
        bucket = timeline.isOneBucket() ? Expr.of(timeline.start()) : columns.next();
        outputs = new Outputs(query, environment);
        for (Dimension dimension : dimensions) {
            outputs.add(dimension.name(), dimension.shown(columns.next()));
        }
        Expr set = subtotals.isPresent() ? columns.next() : Expr.of(0);
        Iterator<Aggregator> remaining = aggregators.iterator();
        for (Clause spec : specs) {
            if (isGrouping(spec)) {
                outputs.add(spec.get("name").text(), subtotals.grouping(spec.get("groupings"), set));
            } else {
                outputs.add(remaining.next(), columns.next());
            }
        }
        outputs.addPostAggregators();
        Scope results = outputs.scope().with(List.of(Relation.TIME), List.of(bucket));
        Clause having = query.get("having");
        kept = having.isPresent() ? Steps.filter(groups, having(having, results)) : groups;
    }

    private static boolean isGrouping(Clause aggregator) {
        return aggregator.type().equals("grouping");
    }

    private Expr having(Clause having, Scope results) {
        return having.blame(() -> switch (having.type()) {
            case "always" -> Expr.Literal.TRUE;
            case "never" -> Expr.Literal.FALSE;
            case "filter" -> Filters.lower(having.get("filter").required(), results);
            case "and" -> Functions.and(having.get("havingSpecs").map(term -> having(term, results)));
            case "or" -> Functions.or(having.get("havingSpecs").map(term -> having(term, results)));
            case "not" -> Functions.call("nottrue", having(having.get("havingSpec"), results));
            case "greaterThan" -> compare(">", having);
            case "lessThan" -> compare("<", having);
            case "equalTo" -> having.get("value").isPresent()
                    ? compare("==", having)
                    : Functions.call("isnull", outputs.finalized(having.get("aggregation")));
            case "dimSelector" -> Filters.onDimension(
                    having, results, value -> ValueFilters.selector(value, having.get("value")));
            default -> throw having.unknownType("having");
        });
    }

    private Expr compare(String operator, Clause having) {
        Expr value = PostAggregators.number(outputs.finalized(having.get("aggregation")));
        Expr constant = PostAggregators.constant(having.get("value"));
        boolean single = value.type().equals(DataType.FLOAT);
        return Functions.call(operator, value, single ? Functions.cast(constant, DataType.FLOAT) : constant);
    }

    /** Gives the bucket, then the outputs. An outer query needs no order, unless it decides which rows are kept. */
    private Plan plan(boolean needsOrder) {
        Clause spec = query.get("limitSpec");
        if (!spec.get("type").oneOf("default", "NoopLimitSpec", "noop").equals("default")) {
            spec = Clause.of(null, "");
        }
        long offset = spec.get("offset").wholeFrom(0, 0);
        long limit = Steps.limitOf(spec);
        List<Steps.Ordering> order = order(spec.get("columns").map(this::ordering));
        boolean sorts = needsOrder || offset > 0 || limit != Plan.NO_LIMIT;
        return Steps.page(kept, outputs.shownAfter(bucket), sorts ? order : List.of(), offset, limit);
    }

    /** Time comes before the order asked for, and dimensions settle ties. Subtotals follow each other by default. */
    private List<Steps.Ordering> order(List<Steps.Ordering> asked) {
        List<Steps.Ordering> time =
                timeline.isOneBucket() ? List.of() : List.of(Steps.Ordering.of(bucket, false));
        List<Steps.Ordering> set = subtotals.isPresent()
                ? List.of(Steps.Ordering.of(kept.columns().get(time.size() + dimensions.size()), false))
                : List.of();
        List<Steps.Ordering> values = dimensions.stream()
                .map(dimension -> Steps.Ordering.of(outputs.scope().column(dimension.name()), false))
                .toList();
        boolean timeLast = query.get("context").get("sortByDimsFirst").flag(false);
        List<List<Steps.Ordering>> parts;
        if (asked.isEmpty()) {
            parts = timeLast ? List.of(set, values, time) : List.of(set, time, values);
        } else {
            parts = timeLast ? List.of(asked, time, set, values) : List.of(time, asked, set, values);
        }
        return parts.stream().flatMap(List::stream).toList();
    }

    private Steps.Ordering ordering(Clause column) {
        Clause name = column.isObject() ? column.get("dimension") : column;
        Clause options = column.isObject() ? column : Clause.of(null, "");
        boolean descending = options.get("direction").oneOf("asc", "ascending", "desc", "descending").startsWith("d");
        Steps.Ordering natural = outputs.ordering(name, descending);
        boolean isDimension = dimensions.stream().anyMatch(dimension -> dimension.name().equals(name.text()));
        StringOrder order = isDimension ? StringOrder.of(options.get("dimensionOrder")) : StringOrder.NATURAL;
        return Steps.Ordering.of(order.key(natural.key()), natural.descending());
    }

    @Override
    public void write(JsonGenerator json) {
        Plan plan = plan(true);
        RowWriter writer = new RowWriter(plan, outputs.names());
        if (query.get("context").get("resultAsArray").flag(false)) {
            RowWriter.forEachRow(input.environment(), plan, (batch, row) -> {
                json.writeStartArray();
                if (!timeline.isOneBucket()) {
                    json.writeNumber(RowWriter.bucketOf(batch, row));
                }
                writer.writeValues(json, batch, row);
                json.writeEndArray();
            });
            return;
        }
        LastTimestamp timestamps = new LastTimestamp(timeline);
        RowWriter.forEachRow(input.environment(), plan, (batch, row) -> {
            json.writeStartObject();
            json.writeStringProperty("version", "v1");
            json.writeStringProperty("timestamp", timestamps.format(RowWriter.bucketOf(batch, row)));
            json.writeName("event");
            writer.writeObject(json, batch, row);
            json.writeEndObject();
        });
    }

    @Override
    public Relation asDataSource() {
        return outputs.asDataSource(plan(false), !timeline.isOneBucket());
    }

    /** Rows come in runs of one bucket, whose timestamp is formatted once. */
    private static final class LastTimestamp {
        private final Timeline timeline;
        private long time;
        private @Nullable String text;

        LastTimestamp(Timeline timeline) {
            this.timeline = timeline;
        }

        String format(long bucket) {
            if (text == null || bucket != time) {
                time = bucket;
                text = timeline.format(bucket);
            }
            return text;
        }
    }
}
