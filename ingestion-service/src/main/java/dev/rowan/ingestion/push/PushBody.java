package dev.rowan.ingestion.push;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowan.contracts.spec.DataSchema;
import dev.rowan.contracts.spec.InputFormatSpec;
import dev.rowan.engine.error.RowanException;
import java.util.Arrays;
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
        }).add(body, from, to);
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
    static PushedEvents lines(byte[] body, InputFormatSpec.Delimited format) {
        byte[] delimiter = format.delimiter().getBytes(UTF_8);
        PushedEvents events = new PushedEvents();
        for (int from = 0, to = 0, line = 1; from < body.length; from = to + 1, line++) {
            boolean blank = true;
            for (to = from; to < body.length && body[to] != '\n'; to++) {
                blank &= body[to] == ' ' || body[to] == '\r' || body[to] == '\t';
            }
            // It would run on into the lines that share its Kafka record.
            if (format.quoted() && hasOpenQuote(body, from, to, delimiter)) {
                throw RowanException.invalid("Line %d has a quote that is not closed", line);
            }
            if (!blank) {
                events.add(body, from, to);
            }
        }
        return events;
    }

    /** Only a quote at the start of a field opens, and one that is doubled does not close. */
    private static boolean hasOpenQuote(byte[] text, int from, int to, byte[] delimiter) {
        boolean open = false;
        boolean fieldStart = true;
        for (int at = from; at < to; at++) {
            if (open) {
                boolean doubled = text[at] == '"' && at + 1 < to && text[at + 1] == '"';
                open = text[at] != '"' || doubled;
                at += doubled ? 1 : 0;
            } else if (Arrays.equals(text, at, Math.min(at + delimiter.length, to), delimiter, 0, delimiter.length)) {
                fieldStart = true;
                at += delimiter.length - 1;
            } else if (text[at] != ' ') {
                open = fieldStart && text[at] == '"';
                fieldStart = false;
            }
        }
        return open;
    }
}
