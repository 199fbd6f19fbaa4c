package dev.rowan.connectors.storage;

import dev.rowan.connectors.remote.S3Folder;
import dev.rowan.connectors.source.InputFile;
import dev.rowan.engine.error.RowanException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ObjLongConsumer;

/** Deep storage on S3, read through a cache on the local disk. */
public final class S3Storage implements DeepStorage {
    private final S3Folder objects;
    private final DiskCache cache;

    public S3Storage(S3Folder objects, DiskCache cache) {
        this.objects = objects;
        this.cache = cache;
    }

    @Override
    public Path stagingPath(String key) {
        return cache.stagingPath(key);
    }

    @Override
    public void put(String key, Path file) throws IOException {
        Path staged = Files.move(file, stagingPath(key));
        try {
            objects.upload(key, staged);
            cache.adopt(key, staged);
        } catch (RowanException e) {
            throw new IOException(e.getMessage());
        } finally {
            Files.deleteIfExists(staged);
        }
    }

    @Override
    public <T> T fetch(String key, Function<Path, T> opener) throws IOException {
        return cache.open(key, () -> read(key), opener);
    }

    @Override
    public InputFile read(String key) throws IOException {
        return objects.find(key).orElseThrow(() -> new NoSuchFileException(key));
    }

    @Override
    public void delete(String key) throws IOException {
        cache.remove(key);
        objects.delete(key);
    }

    @Override
    public void list(ObjLongConsumer<String> found) {
        objects.list(found);
    }

    @Override
    public Optional<DiskCache> cache() {
        return Optional.of(cache);
    }
}
