package dev.rowan.engine.type;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowan.engine.error.RowanException;
import java.io.ByteArrayOutputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.StreamWriteConstraints;
import tools.jackson.core.TokenStreamFactory;
import tools.jackson.core.json.JsonFactory;

/**
 * Converts between JSON text and the boxed form of {@link DataType.Kind#JSON}. Keys keep their order, and a whole
 * number too large for a long becomes a double.
 */
public final class JsonValues {
    /** The deepest nesting of objects and arrays that is read or written. */
    public static final int MAX_DEPTH = 500;

    private static final JsonFactory FACTORY = JsonFactory.builder()
            .streamReadConstraints(StreamReadConstraints.builder().maxNestingDepth(MAX_DEPTH).build())
            .streamWriteConstraints(StreamWriteConstraints.builder().maxNestingDepth(MAX_DEPTH).build())
            .enable(StreamReadFeature.USE_FAST_DOUBLE_PARSER)
            .disable(TokenStreamFactory.Feature.CHARSET_DETECTION)
            .build();

    private JsonValues() {}

    public static @Nullable Object parse(String text) {
        byte[] utf8 = text.getBytes(UTF_8);
        return parse(utf8, 0, utf8.length);
    }

    /** Reads text that holds exactly one value. */
    public static @Nullable Object parse(byte[] utf8, int from, int to) {
        try (JsonParser parser = FACTORY.createParser(ObjectReadContext.empty(), utf8, from, to - from)) {
            if (parser.nextToken() == null) {
                throw RowanException.invalid("Invalid JSON: the text is empty");
            }
            Object value = read(parser);
            if (parser.nextToken() != null) {
                throw RowanException.invalid("Invalid JSON: more text follows the value");
            }
            return value;
        } catch (JacksonException e) {
            throw RowanException.invalid("Invalid JSON: %s", e.getOriginalMessage());
        }
    }

    /** Reads the value that starts at the parser's current token, and leaves the parser on its last token. */
    public static @Nullable Object read(JsonParser parser) {
        return switch (parser.currentToken()) {
            case START_OBJECT -> {
                Map<String, @Nullable Object> members = new LinkedHashMap<>();
                for (String name = parser.nextName(); name != null; name = parser.nextName()) {
                    parser.nextToken();
                    members.put(name, read(parser));
                }
                yield members;
            }
            case START_ARRAY -> {
                List<@Nullable Object> items = new ArrayList<>();
                while (parser.nextToken() != JsonToken.END_ARRAY) {
                    items.add(read(parser));
                }
                yield items;
            }
            case VALUE_STRING -> parser.getString();
            case VALUE_NUMBER_INT -> parser.getNumberType() == JsonParser.NumberType.BIG_INTEGER
                    ? (Object) parser.getDoubleValue()
                    : (Object) parser.getLongValue();
            case VALUE_NUMBER_FLOAT -> parser.getDoubleValue();
            case VALUE_TRUE -> true;
            case VALUE_FALSE -> false;
            case VALUE_NULL -> null;
            default -> throw new IllegalStateException("No value starts at " + parser.currentToken());
        };
    }

    public static String write(@Nullable Object value) {
        return new String(writeUtf8(value), UTF_8);
    }

    /** Compact text, which the caller must not change. A serialized sketch is written as a base64 string. */
    public static byte[] writeUtf8(@Nullable Object value) {
        if (value instanceof StoredJsonObject stored) {
            return stored.text();
        }
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        try (JsonGenerator generator = FACTORY.createGenerator(ObjectWriteContext.empty(), text)) {
            write(value, generator);
        } catch (JacksonException e) {
            throw RowanException.invalid("Cannot write JSON: %s", e.getOriginalMessage());
        }
        return text.toByteArray();
    }

    public static void write(@Nullable Object value, JsonGenerator generator) {
        switch (value) {
            case null -> generator.writeNull();
            case String text -> generator.writeString(text);
            case Double _, Float _, BigDecimal _ -> generator.writeNumber(((Number) value).doubleValue());
            case BigInteger large -> generator.writeNumber(large);
            case Number whole -> generator.writeNumber(whole.longValue());
            case Boolean truth -> generator.writeBoolean(truth);
            case byte[] serialized -> generator.writeBinary(serialized);
            case Map<?, ?> members -> {
                generator.writeStartObject();
                for (Map.Entry<?, ?> member : members.entrySet()) {
                    generator.writeName(String.valueOf(member.getKey()));
                    write(member.getValue(), generator);
                }
                generator.writeEndObject();
            }
            case Collection<?> items -> {
                generator.writeStartArray();
                for (Object item : items) {
                    write(item, generator);
                }
                generator.writeEndArray();
            }
            default -> throw new IllegalArgumentException("Not a JSON value: " + value.getClass());
        }
    }
}
