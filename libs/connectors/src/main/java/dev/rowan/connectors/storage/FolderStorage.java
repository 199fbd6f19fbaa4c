package dev.rowan.connectors.storage;

import dev.rowan.connectors.source.ChannelRange;
import dev.rowan.connectors.source.InputFile;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ObjLongConsumer;

/** Deep storage in a local or shared folder. Files are written beside their place, renamed, and read where they lie. */
public final class FolderStorage implements DeepStorage {
    private static final String STAGING_SUFFIX = ".partial";

    private final Path root;

    public FolderStorage(Path root) {
        this.root = root.toAbsolutePath().normalize();
    }

    @Override
    public Path stagingPath(String key) throws IOException {
        Path staged = pathOf(key + STAGING_SUFFIX);
        createFolder(folderOf(staged));
        return staged;
    }

    @Override
    public void put(String key, Path file) throws IOException {
        Path target = pathOf(key);
        Path staged = Files.move(file, stagingPath(key));
        sync(staged);
        Files.move(staged, target, StandardCopyOption.ATOMIC_MOVE);
        sync(folderOf(target));
    }

    @Override
    public <T> T fetch(String key, Function<Path, T> opener) throws IOException {
        Path file = pathOf(key);
        if (!Files.isRegularFile(file)) {
            throw new NoSuchFileException(file.toString());
        }
        return opener.apply(file);
    }

    @Override
    public InputFile read(String key) throws IOException {
        Path file = pathOf(key);
        return new InputFile(key, Files.size(file), (from, to) -> {
            FileChannel channel = FileChannel.open(file);
            return new ChannelRange(channel, from, to, channel);
        });
    }

    @Override
    public Optional<DiskCache> cache() {
        return Optional.empty();
    }

    @Override
    public void delete(String key) throws IOException {
        Files.deleteIfExists(pathOf(key + STAGING_SUFFIX));
        Files.deleteIfExists(pathOf(key));
    }

    @Override
    public void list(ObjLongConsumer<String> found) throws IOException {
        // The root may be a link to another disk, which a walk would not enter.
        Path start = root.resolve(".");
        Files.walkFileTree(start, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                found.accept(root.relativize(file.normalize()).toString(), attributes.lastModifiedTime().toMillis());
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
                // Files are renamed and deleted during the walk, and a volume's lost+found is not ours to read.
                if (failure instanceof NoSuchFileException || (failure instanceof AccessDeniedException
                        && !file.equals(start))) {
                    return FileVisitResult.CONTINUE;
                }
                throw failure;
            }
        });
    }

    private Path pathOf(String key) {
        Path path = root.resolve(key).normalize();
        if (!path.startsWith(root) || path.equals(root)) {
            throw new IllegalArgumentException("The key [" + key + "] is outside deep storage");
        }
        return path;
    }

    /** Synchronized so that no thread stores into a folder that another has made but not yet synced. */
    private synchronized void createFolder(Path folder) throws IOException {
        if (!Files.isDirectory(folder)) {
            createFolder(folderOf(folder));
            Files.createDirectories(folder);
            sync(folderOf(folder));
        }
    }

    private static Path folderOf(Path path) {
        return Objects.requireNonNull(path.getParent());
    }

    static void sync(Path path) throws IOException {
        try (FileChannel channel = FileChannel.open(path, StandardOpenOption.READ)) {
            channel.force(true);
        }
    }
}
