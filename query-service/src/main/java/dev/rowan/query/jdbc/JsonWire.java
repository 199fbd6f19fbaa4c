package dev.rowan.query.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.util.RawValue;
import dev.rowan.engine.error.RowanException;
import dev.rowan.planner.sql.PlannedQuery;
import dev.rowan.query.sql.TextBuffer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Optional;
import org.apache.calcite.avatica.Meta;
import org.apache.calcite.avatica.remote.JsonService;
import org.apache.calcite.avatica.remote.Service;
import org.springframework.http.MediaType;

/** Avatica in JSON. Its messages are annotated for Jackson 2. */
final class JsonWire implements Wire {
    private final ObjectMapper requests = JsonService.MAPPER.copy()
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .registerModule(new SimpleModule().addDeserializer(Meta.CursorFactory.class, new Skipped()));

    /** A cursor factory names a class, which the library would load. */
    private static final class Skipped extends JsonDeserializer<Meta.CursorFactory> {
        @Override
        public Meta.CursorFactory deserialize(JsonParser parser, DeserializationContext context) throws IOException {
            parser.skipChildren();
            return Meta.CursorFactory.LIST;
        }
    }

    @Override
    public String contentType() {
        return MediaType.APPLICATION_JSON_VALUE;
    }

    @Override
    public Service.Request read(byte[] body) {
        try {
            return Optional.ofNullable(requests.readValue(body, Service.Request.class))
                    .orElseThrow(() -> RowanException.invalid("The body is no Avatica request in JSON"));
        } catch (IOException _) {
            // The parser's message would quote the body, which may hold a password.
            throw RowanException.invalid("The body is no Avatica request in JSON");
        }
    }

    @Override
    public byte[] write(Service.Response response) {
        try {
            return JsonService.MAPPER.writeValueAsBytes(response);
        } catch (JsonProcessingException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public FrameWriter frames(PlannedQuery query) {
        return new Frames(query);
    }

    private static final class Frames extends FrameWriter {
        private static final byte[] NULL = "null".getBytes(UTF_8);

        private final TextBuffer out = new TextBuffer();
        private boolean first = true;

        Frames(PlannedQuery query) {
            super(query);
        }

        @Override
        int bytes() {
            return out.size();
        }

        @Override
        Meta.Frame take(long offset, boolean done) {
            first = true;
            return new Meta.Frame(offset, done, List.of(new RawValue(new String(out.take(), UTF_8))));
        }

        private TextBuffer next() {
            if (!first) {
                out.put(',');
            }
            first = false;
            return out;
        }

        @Override
        void beginRow() {
            beginArray();
        }

        @Override
        void endRow() {
            endArray();
        }

        @Override
        void beginArray() {
            next().put('[');
            first = true;
        }

        @Override
        void endArray() {
            out.put(']');
            first = false;
        }

        @Override
        void putNull() {
            next().put(NULL);
        }

        @Override
        void putBoolean(boolean value) {
            next().put(Boolean.toString(value));
        }

        @Override
        void putWhole(long value) {
            next().putLong(value);
        }

        @Override
        void putReal(double value, boolean isFloat) {
            if (Double.isNaN(value)) {
                next().put("\"NaN\"");
            } else if (Double.isInfinite(value)) {
                // The driver takes only numbers, and rounds this one to infinity.
                next().put(value > 0 ? "1e999" : "-1e999");
            } else if (isFloat) {
                next().put(Float.toString((float) value));
            } else {
                next().putDouble(value);
            }
        }

        @Override
        void putText(byte[] utf8, int from, int to) {
            next().putJsonString(utf8, from, to);
        }
    }
}
