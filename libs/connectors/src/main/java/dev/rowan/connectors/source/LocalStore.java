package dev.rowan.connectors.source;

import dev.rowan.engine.error.RowanException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.FileVisitOption;
import java.nio.file.FileVisitResult;
import java.nio.file.FileVisitor;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** The local folders that the operator lets specs read. */
final class LocalStore implements Store {
    private final List<Path> roots;
    private final List<Path> own;

    /** @param own Rowan's own files and folders, which stay closed even where they lie below a root */
    LocalStore(List<Path> roots, List<Path> own) {
        this.roots = roots.stream().map(root -> root.toAbsolutePath().normalize()).toList();
        this.own = own;
    }

    @Override
    public Optional<InputFile> find(String location) {
        Path path = resolve(location);
        return allowed(path).map(real -> {
            if (!Files.isRegularFile(real)) {
                throw RowanException.invalid("The input [%s] is not a file, but a folder or a device", path);
            }
            try {
                return new InputFile(path.toString(), Files.size(real), (from, to) -> open(real, from, to));
            } catch (IOException e) {
                throw RowanException.invalid("Cannot read [%s]: %s", path, e);
            }
        });
    }

    @Override
    public List<InputFile> list(String folder, Predicate<String> wanted) {
        Path start = resolve(folder);
        if (allowed(start).isEmpty()) {
            return List.of();
        }
        List<String> names = new ArrayList<>();
        try {
            Files.walkFileTree(start, Set.of(FileVisitOption.FOLLOW_LINKS), Integer.MAX_VALUE, collector(names));
        } catch (IOException e) {
            throw RowanException.invalid("Cannot list the input files: %s", e);
        }
        return names.stream().filter(wanted).sorted().map(this::file).toList();
    }

    /** What tells a file from others, whatever links lead to it. */
    Path identity(InputFile file) {
        Path path = Path.of(file.name());
        return realPath(path).orElse(path);
    }

    private FileVisitor<Path> collector(List<String> names) {
        return new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) throws IOException {
                if (isBelow(folder.toRealPath(), own)) {
                    return FileVisitResult.SKIP_SUBTREE;
                }
                allowed(folder);
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                names.add(file.toString());
                return FileVisitResult.CONTINUE;
            }
        };
    }

    private InputStream open(Path real, long from, long to) throws IOException {
        // Checked again, as this can be much later than the listing.
        Path checked = allowed(real).orElseThrow(() -> new NoSuchFileException(real.toString()));
        FileChannel channel = FileChannel.open(checked, StandardOpenOption.READ, LinkOption.NOFOLLOW_LINKS);
        return new ChannelRange(channel, from, to, channel);
    }

    /** A relative path starts at the first root. */
    private Path resolve(String location) {
        String path = location.replaceFirst("^file:(//(localhost)?(?=/))?", "");
        try {
            return roots.isEmpty() ? Path.of(path).toAbsolutePath() : roots.getFirst().resolve(path);
        } catch (InvalidPathException e) {
            throw RowanException.invalid("The input [%s] is not a path: %s", location, e.getReason());
        }
    }

    /** The path with every link followed. The refusal does not tell whether a file outside the roots exists. */
    private Optional<Path> allowed(Path path) {
        Optional<Path> real = realPath(path);
        boolean inside = real.map(found -> isBelow(found, roots))
                .orElseGet(() -> roots.stream().anyMatch(path.normalize()::startsWith));
        if (!inside) {
            throw new RowanException(RowanException.Category.FORBIDDEN,
                    "The input [%s] is outside ROWAN_INPUT_ROOTS %s. Move it there, or add its folder to that setting"
                            .formatted(path, roots));
        }
        if (real.isPresent() && isBelow(real.get(), own)) {
            throw Refusals.ownStorage(path.toString());
        }
        return real;
    }

    private static boolean isBelow(Path real, List<Path> folders) {
        return folders.stream().anyMatch(folder -> realPath(folder).filter(real::startsWith).isPresent());
    }

    private static Optional<Path> realPath(Path path) {
        try {
            return Optional.of(path.toRealPath());
        } catch (IOException _) {
            return Optional.empty();
        }
    }
}
