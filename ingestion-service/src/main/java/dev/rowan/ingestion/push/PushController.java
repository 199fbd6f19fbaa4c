package dev.rowan.ingestion.push;

import dev.rowan.contracts.spec.DataSchema;
import dev.rowan.contracts.spec.InputFormatSpec;
import dev.rowan.engine.error.RowanException;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Semaphore;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.MediaType;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.json.JsonMapper;

/** Tranquility's API for pushing events. */
@RestController
class PushController {
    private static final String KEY = "Idempotency-Key";
    private static final int MAX_KEY_LENGTH = 255;
    /** curl sends the last unless it is told otherwise. */
    private static final List<String> JSON_TYPES =
            List.of("application/json", "application/x-ndjson", "text/plain", "application/x-www-form-urlencoded");

    private final Semaphore memory = new Semaphore(BodyBudget.MAX_BODY_BYTES);
    private final Pushes pushes;
    private final JsonMapper json;

    PushController(Pushes pushes, JsonMapper json) {
        this.pushes = pushes;
        this.json = json;
    }

    record Result(int received, int sent) {}

    @PostMapping({"/v1/post", "/v1/post/{table}"})
    void push(@PathVariable(required = false) @Nullable String table, HttpServletRequest request,
            HttpServletResponse response) throws IOException {
        String type = Objects.toString(request.getContentType(), "application/json")
                .replaceFirst(";.*", "").strip().toLowerCase(Locale.ROOT);
        boolean smile = type.equals(Smile.MEDIA_TYPE);
        if (!smile && !JSON_TYPES.contains(type)) {
            throw RowanException.invalid("The Content-Type cannot be [%s]. Use application/json, text/plain or %s",
                    type, Smile.MEDIA_TYPE);
        }
        String key = request.getHeader(KEY);
        if (key != null && (key.isEmpty() || key.length() > MAX_KEY_LENGTH)) {
            throw RowanException.invalid("The %s must have 1 to %d characters", KEY, MAX_KEY_LENGTH);
        }
        int count;
        try (BodyBudget budget = new BodyBudget(memory)) {
            byte[] body = read(request, budget);
            InputFormatSpec.Delimited lines = table != null && type.equals("text/plain")
                    ? pushes.lineFormat(DataSchema.checkedTableName(table)).orElse(null)
                    : null;
            Map<String, PushedEvents> tables = table != null && lines != null
                    ? Map.of(table, PushBody.lines(body, lines))
                    : PushBody.json(smile ? Smile.toJson(body, budget::growTo) : body, table);
            pushes.push(tables, lines != null, key);
            count = tables.values().stream().mapToInt(PushedEvents::count).sum();
        }
        Map<String, Result> reply = Map.of("result", new Result(count, count));
        response.setContentType(smile ? Smile.MEDIA_TYPE : MediaType.APPLICATION_JSON_VALUE);
        response.getOutputStream().write(smile ? Smile.write(reply) : json.writeValueAsBytes(reply));
    }

    private static byte[] read(HttpServletRequest request, BodyBudget budget) throws IOException {
        String encoding = Objects.toString(request.getHeader("Content-Encoding"), "identity").toLowerCase(Locale.ROOT);
        if (encoding.equals("identity")) {
            return budget.read(request.getInputStream());
        }
        if (!encoding.equals("gzip") && !encoding.equals("x-gzip")) {
            throw RowanException.invalid("The Content-Encoding cannot be [%s]. Use gzip or identity", encoding);
        }
        try (InputStream plain = new GZIPInputStream(request.getInputStream())) {
            return budget.read(plain);
        } catch (java.util.zip.ZipException | EOFException e) {
            throw RowanException.invalid("The body is not whole gzip: %s", e.getMessage());
        }
    }
}
