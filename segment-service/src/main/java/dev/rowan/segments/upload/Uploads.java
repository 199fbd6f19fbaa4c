package dev.rowan.segments.upload;

import com.google.common.io.ByteStreams;
import dev.rowan.connectors.storage.DeepStorage;
import dev.rowan.contracts.spec.InputSourceSpec;
import dev.rowan.engine.error.RowanException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.Objects;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Files that users have staged in deep storage. The node that took one keeps a marker for it, and deletes it a day
 * after it has expired, so that a task which began in time can finish.
 */
final class Uploads {
    static final String LIMIT_SETTING = "ROWAN_MAX_UPLOAD_MIB";

    private static final Duration LIFE = Duration.ofDays(1);
    private static final Logger LOG = LoggerFactory.getLogger(Uploads.class);

    private final DeepStorage storage;
    private final Path markers;
    private final long maxBytes;
    private final InstantSource clock;

    Uploads(DeepStorage storage, Path markers, long maxBytes, InstantSource clock) {
        this.storage = storage;
        this.markers = markers;
        this.maxBytes = maxBytes;
        this.clock = clock;
    }

    /** @param announcedBytes negative if that is not known */
    InputSourceSpec.Upload store(String name, InputStream content, long announcedBytes) throws IOException {
        checkSize(announcedBytes);
        InputSourceSpec.Upload upload = InputSourceSpec.Upload.create(name, clock.instant().plus(LIFE));
        Files.createFile(Files.createDirectories(markers).resolve(upload.id()));
        try {
            Path staged = storage.stagingPath(upload.storageKey());
            checkSize(Files.copy(ByteStreams.limit(content, maxBytes + 1), staged));
            storage.put(upload.storageKey(), staged);
            return upload;
        } catch (IOException | RuntimeException e) {
            delete(upload.id());
            throw e;
        }
    }

    private void checkSize(long bytes) {
        if (bytes > maxBytes) {
            throw RowanException.invalid("The upload is larger than the limit of %d MiB. Compress it, raise %s, or "
                    + "load it from an input root", maxBytes >> 20, LIMIT_SETTING);
        }
    }

    void delete(String id) throws IOException {
        storage.delete(new InputSourceSpec.Upload(id, id).storageKey());
        Files.deleteIfExists(markers.resolve(id));
    }

    void deleteExpired() {
        for (String id : Objects.requireNonNullElse(markers.toFile().list(), new String[0])) {
            try {
                if (new InputSourceSpec.Upload(id, id).expiry().plus(LIFE).isBefore(clock.instant())) {
                    delete(id);
                }
            } catch (IOException | RuntimeException e) {
                LOG.warn("Cannot delete the expired upload {}: {}", id, e.toString());
            }
        }
    }
}
