package dev.rowan.contracts.spec;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.type.JsonValues;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.JsonNodeFactory;

/**
 * Files that SQL reads as a table. In a plan it is a scan whose table's name says all this, so that any node can read
 * it, and unused columns and rows are left out as for any table. That name may hold secrets.
 *
 * @param maxParseExceptions how many unreadable rows may be skipped
 */
public record ExternalTable(JsonNode inputSource, JsonNode inputFormat, long maxParseExceptions) {
    /** The context key, in a request and in an error, that lists the text columns which hold lists. */
    public static final String MULTI_VALUE_COLUMNS = "multiValueColumns";

    public static ExternalTable of(Plan.Scan scan) {
        return JsonMapper.shared().readValue(scan.table().substring(Plan.Scan.EXTERNAL.length()), ExternalTable.class);
    }

    public String tableName() {
        return Plan.Scan.EXTERNAL + JsonMapper.shared().writeValueAsString(this);
    }

    public InputSourceSpec source() {
        return InputSourceParser.parse(new SpecObject(inputSource, "inputSource"));
    }

    public InputFormatSpec format() {
        return InputFormatParser.parse(
                new SpecObject(JsonNodeFactory.instance.objectNode().set("inputFormat", inputFormat), ""), source());
    }

    /** Stops a plan that took these columns for single strings. Whoever made it can plan it again. */
    public static RowanException holdsLists(List<String> columns) {
        return new RowanException(
                RowanException.Category.INVALID_INPUT,
                "The columns %s hold lists. Name them in the context key [%s]".formatted(columns, MULTI_VALUE_COLUMNS),
                Map.of(MULTI_VALUE_COLUMNS, JsonValues.write(columns)),
                null);
    }
}
