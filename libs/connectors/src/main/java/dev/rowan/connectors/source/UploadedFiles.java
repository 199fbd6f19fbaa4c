package dev.rowan.connectors.source;

import dev.rowan.connectors.storage.DeepStorage;
import dev.rowan.contracts.spec.InputSourceSpec;
import dev.rowan.engine.error.RowanException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.NoSuchFileException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** Finds the files that users have staged in deep storage. */
final class UploadedFiles {
    private UploadedFiles() {}

    static InputFile find(InputSourceSpec.Upload upload, @Nullable DeepStorage storage) {
        try {
            if (storage == null || upload.expiry().isBefore(Instant.now())) {
                throw new NoSuchFileException(upload.storageKey());
            }
            InputFile stored = storage.read(upload.storageKey());
            return new InputFile(upload.name(), stored.size(), stored.opener());
        } catch (NoSuchFileException _) {
            throw RowanException.invalid("The upload [%s] has expired or was deleted. Upload it again", upload.name());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
