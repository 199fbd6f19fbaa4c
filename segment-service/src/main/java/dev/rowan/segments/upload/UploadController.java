package dev.rowan.segments.upload;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowan.connectors.storage.DeepStorage;
import dev.rowan.contracts.spec.InputSourceSpec;
import dev.rowan.engine.error.RowanException;
import dev.rowan.service.Settings;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.net.URLDecoder;
import java.time.InstantSource;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.util.UriComponentsBuilder;

/** Takes a file as the body of a request, and answers with the input source that reads it. */
@RestController
class UploadController implements AutoCloseable {
    private static final int DEFAULT_MAX_MB = 10 << 10;
    private static final int SWEEP_MINUTES = 10;

    private final Uploads uploads;
    private final ScheduledExecutorService sweeper =
            Executors.newSingleThreadScheduledExecutor(Thread.ofPlatform().daemon().name("rowan-uploads").factory());

    @SuppressWarnings("FutureReturnValueIgnored")
    UploadController(DeepStorage storage, Settings settings) {
        long maxBytes = (long) settings.number(Uploads.LIMIT_SETTING, DEFAULT_MAX_MB, 1 << 22) << 20;
        uploads = new Uploads(storage, settings.home().resolve("uploads"), maxBytes, InstantSource.system());
        sweeper.scheduleWithFixedDelay(uploads::deleteExpired, 1, SWEEP_MINUTES, TimeUnit.MINUTES);
    }

    record Reply(String type, String id, String name) {}

    @PostMapping(InputSourceSpec.Upload.PATH)
    Reply upload(HttpServletRequest request) throws IOException {
        if (Objects.toString(request.getContentType(), "").toLowerCase(Locale.ROOT).startsWith("multipart/")) {
            throw RowanException.invalid("Send the file as the whole body, as curl --data-binary does, not in a form");
        }
        InputSourceSpec.Upload upload =
                uploads.store(nameIn(request), request.getInputStream(), request.getContentLengthLong());
        return new Reply("upload", upload.id(), upload.name());
    }

    /** Asking the container for a parameter would have it read the body as a form. */
    private static String nameIn(HttpServletRequest request) {
        String name = UriComponentsBuilder.newInstance().query(request.getQueryString()).build()
                .getQueryParams().getFirst("name");
        try {
            return name == null ? "upload" : URLDecoder.decode(name, UTF_8);
        } catch (IllegalArgumentException _) {
            throw RowanException.invalid("The parameter [name] has a malformed percent escape");
        }
    }

    @DeleteMapping(InputSourceSpec.Upload.PATH + "/{id}")
    Map<String, String> delete(@PathVariable String id) throws IOException {
        uploads.delete(id);
        return Map.of("id", id);
    }

    @Override
    public void close() {
        sweeper.shutdownNow();
    }
}
