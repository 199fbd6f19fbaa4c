package dev.rowan.connectors.storage;

import dev.rowan.connectors.source.InputFile;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ObjLongConsumer;

/** Where segment files are kept for good. A key is a relative path that Rowan made up, never a user's text. */
public interface DeepStorage {
    /** A path at which to write a file that {@link #put} can then take cheaply. Nothing is there yet. */
    Path stagingPath(String key) throws IOException;

    /** Takes the file away and keeps it under the key. Once this returns, the file survives a power loss. */
    void put(String key, Path file) throws IOException;

    /** Gives the opener a local file with the key's content. What it opens or maps stays valid; the path may not. */
    <T> T fetch(String key, Function<Path, T> opener) throws IOException;

    /** The content where it lies, for a file that is read once. */
    InputFile read(String key) throws IOException;

    /** Removes the file, staged or stored, if there is one. */
    void delete(String key) throws IOException;

    /** Gives the key of every file, staged or stored, with its time of last change in epoch milliseconds. */
    void list(ObjLongConsumer<String> found) throws IOException;

    /** Where {@link #fetch} keeps its copies, if the storage is not local. */
    Optional<DiskCache> cache();
}
