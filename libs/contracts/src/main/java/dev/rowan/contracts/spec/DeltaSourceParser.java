package dev.rowan.contracts.spec;

import java.util.List;

final class DeltaSourceParser {
    private static final int MAX_DEPTH = 50;

    private DeltaSourceParser() {}

    static InputSourceSpec.Delta parse(SpecObject source) {
        source.allow("type tablePath filter snapshotVersion");
        return new InputSourceSpec.Delta(
                source.name("tablePath"),
                source.has("filter") ? filter(source.object("filter"), 1) : null,
                source.has("snapshotVersion") ? source.number("snapshotVersion", 0, 0) : null);
    }

    private static DeltaFilter filter(SpecObject filter, int depth) {
        String type = filter.choice("type", null, "and", "or", "not", "=", ">", ">=", "<", "<=");
        if (depth > MAX_DEPTH) {
            throw filter.invalid("type", "is nested more than " + MAX_DEPTH + " deep");
        }
        return switch (type) {
            case "and" -> new DeltaFilter.And(operands(filter, depth));
            case "or" -> new DeltaFilter.Or(operands(filter, depth));
            case "not" -> new DeltaFilter.Not(filter(filter.allow("type filter").object("filter"), depth + 1));
            default -> new DeltaFilter.Comparison(
                    type, filter.allow("type column value").name("column"), filter.text("value"));
        };
    }

    private static List<DeltaFilter> operands(SpecObject filter, int depth) {
        List<SpecObject> operands = filter.allow("type filters").objects("filters");
        if (operands.isEmpty()) {
            throw filter.invalid("filters", "must not be empty");
        }
        return operands.stream().map(operand -> filter(operand, depth + 1)).toList();
    }
}
