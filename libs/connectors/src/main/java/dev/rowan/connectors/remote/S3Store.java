package dev.rowan.connectors.remote;

import dev.rowan.connectors.source.InputFile;
import dev.rowan.connectors.source.Refusals;
import dev.rowan.connectors.source.Store;
import dev.rowan.contracts.spec.AllowedHosts;
import dev.rowan.contracts.spec.S3Access;
import dev.rowan.contracts.spec.S3Location;
import dev.rowan.engine.error.RowanException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The objects on S3 that a spec may read: all that its credentials reach, except Rowan's deep storage. */
public final class S3Store implements Store {
    private static final int MAX_OBJECTS = 1_000_000;

    private final S3Service service;
    private final @Nullable S3Location deepStorage;

    public S3Store(S3Account account, S3Access access, AllowedHosts hosts, @Nullable S3Location deepStorage) {
        this.service = account.serviceFor(access, hosts);
        this.deepStorage = deepStorage;
    }

    @Override
    public Optional<InputFile> find(String location) {
        S3Location object = allowed(S3Location.parse(location));
        if (object.key().isEmpty() || object.key().endsWith("/")) {
            throw RowanException.invalid("[%s] is a folder, not an object. Name it in prefixes", object);
        }
        return service.find(object);
    }

    @Override
    public List<InputFile> list(String folder, Predicate<String> wanted) {
        return startingWith(S3Location.parse(folder).resolve(""), object -> wanted.test(object.toString()));
    }

    /** In the order of their names. The prefix may end in the middle of a name. */
    public List<InputFile> startingWith(S3Location prefix, Predicate<S3Location> wanted) {
        List<InputFile> files = new ArrayList<>();
        service.list(allowed(prefix), (object, file) -> {
            if (!isOwn(object) && wanted.test(object)) {
                files.add(file);
            }
            if (files.size() > MAX_OBJECTS) {
                throw RowanException.invalid("[%s] holds more than %d objects. Load it in parts", prefix, MAX_OBJECTS);
            }
        });
        files.sort(Comparator.comparing(InputFile::name));
        return files;
    }

    private S3Location allowed(S3Location location) {
        if (isOwn(location)) {
            throw Refusals.ownStorage(location.toString());
        }
        return location;
    }

    private boolean isOwn(S3Location location) {
        return deepStorage != null && deepStorage.contains(location);
    }
}
