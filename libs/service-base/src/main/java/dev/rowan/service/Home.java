package dev.rowan.service;

import dev.rowan.engine.error.RowanException;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.UUID;

/** This process's hold on its data folder. The operating system lets go of it when the process dies. */
public final class Home implements AutoCloseable {
    private final FileChannel lock;
    private final String nodeId;

    private Home(FileChannel lock, String nodeId) {
        this.lock = lock;
        this.nodeId = nodeId;
    }

    public static Home lock(Path folder) {
        try {
            Files.createDirectories(folder.resolve("import"));
            FileChannel lock =
                    FileChannel.open(folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            if (lock.tryLock() == null) {
                lock.close();
                throw RowanException.invalid(
                        "Another Rowan process is using [%s]. Stop it, or set ROWAN_HOME to another folder", folder);
            }
            Path idFile = folder.resolve("node-id");
            if (!Files.exists(idFile) || Files.size(idFile) == 0) {
                Files.writeString(idFile, UUID.randomUUID().toString());
            }
            return new Home(lock, Files.readString(idFile).strip());
        } catch (IOException e) {
            throw RowanException.invalid("Cannot use [%s] as ROWAN_HOME: %s", folder, e);
        }
    }

    public String nodeId() {
        return nodeId;
    }

    @Override
    public void close() throws IOException {
        lock.close();
    }
}
