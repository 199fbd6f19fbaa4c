package dev.rowan.connectors.storage;

import java.io.IOException;
import java.nio.file.Path;

/** Where segment files are kept for good. A key is a relative path that Rowan made up, never a user's text. */
public interface DeepStorage {
    /** A path at which to write a file that {@link #put} can then take cheaply. Nothing is there yet. */
    Path stagingPath(String key) throws IOException;

    /** Takes the file away and keeps it under the key. Once this returns, the file survives a power loss. */
    void put(String key, Path file) throws IOException;

    /**
     * A local file with the key's content, to be mapped and never changed.
     *
     * @param cacheFolder where a storage that is not local may put its copy
     */
    Path fetch(String key, Path cacheFolder) throws IOException;

    /** Removes the file, staged or stored, if there is one. */
    void delete(String key) throws IOException;
}
