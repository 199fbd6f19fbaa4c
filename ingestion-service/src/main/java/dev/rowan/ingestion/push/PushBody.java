package dev.rowan.ingestion.push;

import dev.rowan.contracts.spec.DataSchema;
import dev.rowan.engine.error.RowanException;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.json.JsonMapper;

/** Splits a request's body into events. Their text is kept as it was written, so that no number loses a digit. */
final class PushBody {
    private static final int MAX_TABLES = 100;
    private static final JsonMapper JSON = JsonMapper.shared();

    private PushBody() {}

    /**
     * Reads an array of objects, or objects that follow each other. The body's line breaks are overwritten.
     *
     * @param table null where each event names its own
     */
    static Map<String, PushedEvents> json(byte[] body, @Nullable String table) {
        Map<String, PushedEvents> tables = new LinkedHashMap<>();
        try (JsonParser parser = JSON.createParser(body)) {
            int number = 0;
            for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
                boolean isOuterArray = token == JsonToken.END_ARRAY
                        || (token == JsonToken.START_ARRAY && parser.streamReadContext().getParent().inRoot());
                if (!isOuterArray) {
                    readEvent(parser, body, ++number, table, tables);
                }
            }
        }
        return tables;
    }

    private static void readEvent(
            JsonParser parser, byte[] body, int number, @Nullable String table, Map<String, PushedEvents> tables) {
        if (!parser.isExpectedStartObjectToken()) {
            throw RowanException.invalid("Event %d is not a JSON object", number);
        }
        int from = (int) parser.currentTokenLocation().getByteOffset();
        if (from < 0) {
            throw RowanException.invalid("The body must be UTF-8");
        }
        String target = table == null ? readTable(parser, number) : table;
        parser.skipChildren();
        int to = (int) parser.currentLocation().getByteOffset();
        for (int at = from; at < to; at++) {
            body[at] = body[at] == '\n' ? (byte) ' ' : body[at];
        }
        tables.computeIfAbsent(target, name -> {
            DataSchema.checkedTableName(name);
            return new PushedEvents();
        }).add(body, from, to, false);
        if (tables.size() > MAX_TABLES) {
            throw RowanException.invalid("One request may go to at most %d tables", MAX_TABLES);
        }
    }

    /** Reads to the end of the object. */
    private static String readTable(JsonParser parser, int number) {
        String table = null;
        for (String name = parser.nextName(); name != null; name = parser.nextName()) {
            boolean names = name.equals("dataSource") || (name.equals("feed") && table == null);
            table = parser.nextToken() == JsonToken.VALUE_STRING && names ? parser.getString() : table;
            parser.skipChildren();
        }
        if (table == null) {
            throw RowanException.invalid(
                    "Event %d has no [dataSource] or [feed]. Name the table there, or in the path", number);
        }
        return table;
    }

    /** Lines of CSV or TSV. Blank ones are no events. */
    static PushedEvents lines(byte[] body) {
        PushedEvents events = new PushedEvents();
        for (int from = 0, to = 0; from < body.length; from = to + 1) {
            boolean blank = true;
            int quotes = 0;
            for (to = from; to < body.length && body[to] != '\n'; to++) {
                blank &= body[to] == ' ' || body[to] == '\r' || body[to] == '\t';
                quotes += body[to] == '"' ? 1 : 0;
            }
            if (!blank) {
                events.add(body, from, to, quotes > 0);
            }
        }
        return events;
    }
}
