package dev.rowan.query.sql;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.type.JsonValues;
import dev.rowan.planner.sql.SqlParameter;
import dev.rowan.planner.sql.SqlStatement;
import dev.rowan.planner.sql.SqlTask;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The body of a request to the SQL endpoint. Unknown fields are ignored, and null stands for absent. */
record SqlRequest(SqlTask given, SqlStatement statement, ResultOptions options) {
    static SqlRequest ofText(String sql) {
        return of(Map.of("query", sql));
    }

    static SqlRequest ofJson(byte[] body) {
        return of(members(JsonValues.parse(body, 0, body.length), "The request"));
    }

    private static SqlRequest of(Map<String, ? extends @Nullable Object> body) {
        if (!(body.get("query") instanceof String sql)) {
            throw RowanException.invalid("The request needs a [query], as a string");
        }
        SqlTask given = new SqlTask(sql, parameters(body.get("parameters")), members(body.get("context"), "[context]"));
        SqlStatement statement = given.hidingSecrets(given::statement);
        ResultOptions options = new ResultOptions(
                ResultFormat.named(Objects.toString(body.get("resultFormat"), "object")),
                flag(body, "header", false),
                flag(body, "typesHeader", false),
                flag(body, "sqlTypesHeader", false),
                flag(statement.context(), "sqlStringifyArrays", true));
        if (!options.header() && (options.typesHeader() || options.sqlTypesHeader())) {
            throw RowanException.invalid(
                    "Cannot include '%s' without 'header'", options.typesHeader() ? "typesHeader" : "sqlTypesHeader");
        }
        return new SqlRequest(given, statement, options);
    }

    private static List<SqlParameter> parameters(@Nullable Object given) {
        if (!(Objects.requireNonNullElse(given, List.of()) instanceof List<?> items)) {
            throw RowanException.invalid("[parameters] must be a list");
        }
        List<SqlParameter> parameters = new ArrayList<>(items.size());
        for (Object item : items) {
            Map<String, @Nullable Object> parameter = members(item, "Each of [parameters]");
            if (!(parameter.get("type") instanceof String type)) {
                throw RowanException.invalid("Parameter [%d] needs a [type]", parameters.size() + 1);
            }
            parameters.add(new SqlParameter(type, parameter.get("value")));
        }
        return parameters;
    }

    private static Map<String, @Nullable Object> members(@Nullable Object given, String what) {
        if (!(Objects.requireNonNullElse(given, Map.of()) instanceof Map<?, ?> object)) {
            throw RowanException.invalid("%s must be a JSON object", what);
        }
        Map<String, @Nullable Object> members = new HashMap<>();
        object.forEach((name, value) -> members.put(String.valueOf(name), value));
        return members;
    }

    private static boolean flag(Map<String, ? extends @Nullable Object> members, String name, boolean absent) {
        Object value = members.get(name);
        return value == null ? absent : switch (value.toString().toLowerCase(Locale.ROOT)) {
            case "true" -> true;
            case "false" -> false;
            default -> throw RowanException.invalid("[%s] must be true or false, but is [%s]", name, value);
        };
    }
}
