package dev.rowan.segments.scan;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.rowan.engine.segment.Segment;
import java.io.IOException;
import java.nio.file.ClosedWatchServiceException;
import java.nio.file.Path;
import java.nio.file.StandardWatchEventKinds;
import java.nio.file.WatchEvent;
import java.nio.file.WatchKey;
import java.nio.file.WatchService;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Notices that something has written to a segment file that is open. Its checksums were verified before, so only the
 * operating system can tell, and it does so at no cost to queries.
 */
final class FileChanges implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(FileChanges.class);

    private final WatchService watcher;
    private final Cache<Path, Segment> open = Caffeine.newBuilder().weakValues().executor(Runnable::run).build();

    FileChanges(WatchService watcher) {
        this.watcher = watcher;
        Thread.ofPlatform().daemon().name("rowan-file-changes").start(this::listen);
    }

    Segment open(Path file) {
        try {
            requireNonNull(file.getParent()).register(watcher, StandardWatchEventKinds.ENTRY_MODIFY);
        } catch (IOException e) {
            LOG.warn("A change to [{}] would go unnoticed: {}", file, e.toString());
        }
        Segment segment = Segment.open(file);
        open.put(file, segment);
        return segment;
    }

    private void distrust(Path file) {
        Segment segment = open.asMap().remove(file);
        if (segment != null) {
            segment.distrust();
            LOG.warn("The segment file [{}] has been written to, and will be read again", file.getFileName());
        }
    }

    private void listen() {
        try {
            while (true) {
                WatchKey folder = watcher.take();
                for (WatchEvent<?> event : folder.pollEvents()) {
                    if (event.context() instanceof Path name && folder.watchable() instanceof Path parent) {
                        distrust(parent.resolve(name));
                    }
                }
                folder.reset();
            }
        } catch (InterruptedException | ClosedWatchServiceException _) {
            // The process is stopping.
        }
    }

    @Override
    public void close() throws IOException {
        watcher.close();
    }
}
