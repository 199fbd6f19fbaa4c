package dev.rowan.connectors.remote;

import dev.rowan.connectors.source.InputFile;
import dev.rowan.contracts.spec.S3Location;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.ObjLongConsumer;

/** The objects below one prefix of the operator's S3, for Rowan's own use. Failures are RowanExceptions. */
public final class S3Folder {
    private final S3Account account;
    private final S3Location root;

    public S3Folder(S3Account account, S3Location root) {
        account.checkConfigured();
        this.account = account;
        this.root = root;
    }

    public Optional<InputFile> find(String key) {
        return account.service().find(root.resolve(key));
    }

    public void upload(String key, Path file) throws IOException {
        S3Upload.run(account.service(), file, root.resolve(key));
    }

    /** Gives each object's key, and its time of last change in epoch milliseconds. */
    public void list(ObjLongConsumer<String> found) {
        S3Location prefix = root.resolve("");
        account.service().listObjects(prefix, object ->
                found.accept(object.key().substring(prefix.key().length()), object.lastModified().toEpochMilli()));
    }

    public void delete(String key) {
        S3Location object = root.resolve(key);
        S3Service service = account.service();
        service.call("delete [" + object + "]",
                () -> service.client.deleteObject(request -> request.bucket(object.bucket()).key(object.key())));
    }
}
