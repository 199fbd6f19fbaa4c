package dev.rowan.connectors.storage;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowan.connectors.source.InputFile;
import dev.rowan.engine.error.RowanException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Local copies of remote files that never change, within a number of bytes. The copy that was used longest ago goes
 * first. One that is being opened stays; one that is open or mapped only loses its name, so its readers never notice.
 */
public final class DiskCache {
    private final Path copies;
    private final Path staging;
    private final long capacity;
    /** The least recently used comes first. */
    private final Map<String, Entry> entries = new LinkedHashMap<>(16, 0.75f, true);
    private long used;
    private volatile Listener listener = (_, _) -> {};

    @FunctionalInterface
    public interface Listener {
        /** Called under the cache's lock. The file's space is free only once its readers have let go of it. */
        void evicted(String key, long bytes);
    }

    @FunctionalInterface
    interface Origin {
        InputFile find() throws IOException;
    }

    private static final class Entry {
        long bytes;
        int users;
        volatile boolean present;
    }

    /** Takes over the copies that an earlier process left in the folder. */
    public DiskCache(Path folder, long capacity) throws IOException {
        this.copies = Files.createDirectories(folder.resolve("copies"));
        this.staging = Files.createDirectories(folder.resolve("staging"));
        this.capacity = capacity;
        for (Path unfinished : filesIn(staging)) {
            Files.delete(unfinished);
        }
        for (Path copy : filesIn(copies)) {
            Entry entry = new Entry();
            entry.bytes = Files.size(copy);
            entry.present = true;
            entries.put(URLDecoder.decode(String.valueOf(copy.getFileName()), UTF_8), entry);
            used += entry.bytes;
        }
        evict();
    }

    public long capacity() {
        return capacity;
    }

    public void onEviction(Listener newListener) {
        listener = newListener;
    }

    /** Notes a use of a file that is already open. */
    public synchronized void touch(String key) {
        var _ = entries.get(key);
    }

    /** Has the next use of the file fetch it again. */
    public synchronized void distrust(String key) {
        Entry entry = entries.get(key);
        if (entry != null) {
            entry.present = false;
        }
    }

    /** The bytes of all copies. */
    public synchronized long used() {
        return used;
    }

    /** Whether the file is here, or can come without pushing another out. */
    public synchronized boolean hasRoomFor(String key, long bytes) {
        return entries.containsKey(key) || used + bytes <= capacity;
    }

    Path stagingPath(String key) {
        return staging.resolve(URLEncoder.encode(key, UTF_8));
    }

    /** Downloads the file unless it is here. It stays until the opener returns, even if it is larger than the cache. */
    <T> T open(String key, Origin origin, Function<Path, T> opener) throws IOException {
        Entry entry = hold(key);
        try {
            synchronized (entry) {
                if (!entry.present || !Files.exists(pathOf(key))) {
                    download(key, entry, origin);
                }
            }
            try {
                return opener.apply(pathOf(key));
            } catch (RuntimeException e) {
                // The copy may be damaged, and the next try should get a new one.
                entry.present = false;
                throw e;
            }
        } finally {
            release(key, entry);
        }
    }

    /** Takes a file that has just been stored under the key, which saves fetching it. */
    void adopt(String key, Path file) throws IOException {
        Entry entry = hold(key);
        try {
            synchronized (entry) {
                reserve(entry, Files.size(file));
                install(key, entry, file);
            }
        } finally {
            release(key, entry);
        }
    }

    void remove(String key) throws IOException {
        Files.deleteIfExists(stagingPath(key));
        Entry entry = hold(key);
        entry.present = false;
        release(key, entry);
    }

    private void download(String key, Entry entry, Origin origin) throws IOException {
        Path partial = staging.resolve(UUID.randomUUID().toString());
        try {
            InputFile remote = origin.find();
            reserve(entry, remote.size());
            try (InputStream bytes = remote.open()) {
                Files.copy(bytes, partial);
            }
            install(key, entry, partial);
        } catch (RowanException e) {
            // Whatever the store blames, it is no fault of the query that asked.
            throw new IOException(e.getMessage());
        } finally {
            Files.deleteIfExists(partial);
        }
    }

    /** Synced first, so that a power loss cannot leave part of a file under its name. */
    private void install(String key, Entry entry, Path file) throws IOException {
        FolderStorage.sync(file);
        Files.move(file, pathOf(key), StandardCopyOption.ATOMIC_MOVE);
        entry.present = true;
    }

    private synchronized Entry hold(String key) {
        Entry entry = entries.computeIfAbsent(key, _ -> new Entry());
        entry.users++;
        return entry;
    }

    private synchronized void reserve(Entry entry, long bytes) throws IOException {
        used += bytes - entry.bytes;
        entry.bytes = bytes;
        evict();
    }

    private synchronized void release(String key, Entry entry) throws IOException {
        if (--entry.users == 0 && !entry.present) {
            entries.remove(key);
            used -= entry.bytes;
            Files.deleteIfExists(pathOf(key));
        }
        evict();
    }

    private synchronized void evict() throws IOException {
        Iterator<Map.Entry<String, Entry>> oldestFirst = entries.entrySet().iterator();
        while (used > capacity && oldestFirst.hasNext()) {
            Map.Entry<String, Entry> oldest = oldestFirst.next();
            if (oldest.getValue().users == 0) {
                Files.deleteIfExists(pathOf(oldest.getKey()));
                used -= oldest.getValue().bytes;
                listener.evicted(oldest.getKey(), oldest.getValue().bytes);
                oldestFirst.remove();
            }
        }
    }

    private Path pathOf(String key) {
        return copies.resolve(URLEncoder.encode(key, UTF_8));
    }

    /** Oldest first. */
    private static List<Path> filesIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> Map.entry(file, file.toFile().lastModified()))
                    .sorted(Map.Entry.comparingByValue())
                    .map(Map.Entry::getKey)
                    .toList();
        }
    }
}
