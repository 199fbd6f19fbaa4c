package dev.rowan.benchmarks;

import java.net.URI;
import java.nio.file.Path;
import picocli.CommandLine.Option;

/** The options of every benchmark. The launcher fills them in for the throw-away Rowan that it starts. */
public final class Target {
    @Option(names = "--work", description = "Where the input goes; Rowan must be allowed to read it")
    private Path work = Path.of("target", "bench");

    @Option(names = "--rowan", description = "Rowan's address")
    private URI rowan = URI.create("http://127.0.0.1:8888");

    public Path work() {
        return work.toAbsolutePath();
    }

    public URI rowan() {
        return rowan;
    }
}
