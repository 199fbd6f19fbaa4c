package dev.rowan.connectors.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.re2j.Pattern;
import dev.rowan.contracts.spec.InputSourceSpec;
import dev.rowan.engine.error.RowanException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the files that a spec names, within what the operator allows. */
public final class InputSources {
    private final List<Path> roots;

    /** @param roots the folders whose files may be read. A relative path in a spec starts at the first */
    public InputSources(List<Path> roots) {
        this.roots = roots.stream().map(root -> root.toAbsolutePath().normalize()).toList();
    }

    public List<InputFile> list(InputSourceSpec spec) {
        return switch (spec) {
            case InputSourceSpec.Inline inline -> List.of(InputFile.of("inline data", inline.data().getBytes(UTF_8)));
            case InputSourceSpec.Local local -> {
                try {
                    yield localFiles(local);
                } catch (IOException | UncheckedIOException | InvalidPathException e) {
                    throw RowanException.invalid("Cannot list the input files: %s", e);
                }
            }
        };
    }

    private List<InputFile> localFiles(InputSourceSpec.Local spec) throws IOException {
        // By real path, so that a file which is named twice is read once.
        Map<Path, InputFile> files = new LinkedHashMap<>();
        if (spec.baseDir() != null) {
            for (Path match : matches(spec.baseDir(), spec.filter())) {
                add(match, files);
            }
        }
        for (String file : spec.files()) {
            add(resolve(file), files);
        }
        if (files.isEmpty()) {
            throw RowanException.invalid("No file in [%s] matches the filter [%s]", spec.baseDir(), spec.filter());
        }
        return List.copyOf(files.values());
    }

    private List<Path> matches(String baseDir, String filter) throws IOException {
        Path folder = allowed(resolve(baseDir));
        String pattern = filter.codePoints()
                .mapToObj(c -> c == '*' ? ".*" : c == '?' ? "." : Pattern.quote(Character.toString(c)))
                .collect(Collectors.joining());
        Pattern wildcard = Pattern.compile(pattern, Pattern.DOTALL);
        List<Path> found = new ArrayList<>();
        try (Stream<Path> walk = Files.walk(folder, FileVisitOption.FOLLOW_LINKS)) {
            walk.forEach(path -> {
                if (Files.isDirectory(path)) {
                    allowed(path);
                } else if (wildcard.matches(String.valueOf(path.getFileName()))) {
                    found.add(path);
                }
            });
        }
        Collections.sort(found);
        return found;
    }

    private void add(Path path, Map<Path, InputFile> files) throws IOException {
        Path real = allowed(path);
        if (!Files.isRegularFile(real)) {
            throw RowanException.invalid("The input [%s] is not a file. Name a folder with baseDir and filter", path);
        }
        // Checked again when it is opened, which can be much later.
        InputFile.Opener opener = () -> Files.newInputStream(allowed(real), LinkOption.NOFOLLOW_LINKS);
        files.putIfAbsent(real, new InputFile(path.toString(), Files.size(real), opener));
    }

    private Path resolve(String path) {
        return roots.isEmpty() ? Path.of(path).toAbsolutePath() : roots.getFirst().resolve(path);
    }

    /** The path with every link followed. The refusal does not tell whether a file outside the roots exists. */
    private Path allowed(Path path) {
        Optional<Path> real = realPath(path);
        if (real.isPresent()
                && roots.stream().anyMatch(root -> realPath(root).filter(real.get()::startsWith).isPresent())) {
            return real.get();
        }
        if (real.isEmpty() && roots.stream().anyMatch(path.normalize()::startsWith)) {
            throw RowanException.invalid("The input [%s] does not exist, or cannot be read", path);
        }
        throw new RowanException(RowanException.Category.FORBIDDEN,
                "The input [%s] is outside ROWAN_INPUT_ROOTS %s. Move it there, or add its folder to that setting"
                        .formatted(path, roots));
    }

    private static Optional<Path> realPath(Path path) {
        try {
            return Optional.of(path.toRealPath());
        } catch (IOException _) {
            return Optional.empty();
        }
    }
}
