package dev.rowan.ingestion.push;

import java.io.ByteArrayOutputStream;
import java.util.function.IntConsumer;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.dataformat.smile.SmileMapper;

/** Tranquility's binary JSON. Its library is loaded only once it is used. */
final class Smile {
    static final String MEDIA_TYPE = "application/x-jackson-smile";

    private static final SmileMapper MAPPER = new SmileMapper();

    private Smile() {}

    /** @param growth hears of the text's size as it grows, which back-references let it do a long way */
    static byte[] toJson(byte[] smile, IntConsumer growth) {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        try (JsonParser parser = MAPPER.createParser(smile);
                JsonGenerator generator = JsonMapper.shared().createGenerator(text)) {
            while (parser.nextToken() != null) {
                generator.copyCurrentEventExact(parser);
                growth.accept(text.size());
            }
        }
        return text.toByteArray();
    }

    static byte[] write(Object value) {
        return MAPPER.writeValueAsBytes(value);
    }
}
