package dev.rowan.system.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** Finds and runs the programs that {@code ./rowan test} installs. */
public final class Programs {
    /** Tests run in their module's folder. */
    public static final Path CHECKOUT = Path.of("..").toAbsolutePath().normalize();

    private Programs() {}

    /** @param output standard output and error together */
    public record Outcome(int status, String output) {
        public String orFail() {
            assertThat(status).as(output).isZero();
            return output;
        }
    }

    /** The copy in that folder of the cache, or else the one on the PATH. */
    public static String find(String folder, String name) {
        String cache = System.getenv().getOrDefault("XDG_CACHE_HOME", System.getProperty("user.home") + "/.cache");
        Path installed = Path.of(cache, "rowan", folder, "bin", name);
        return Files.isExecutable(installed) ? installed.toString() : name;
    }

    public static String java() {
        return Path.of(System.getProperty("java.home"), "bin", "java").toString();
    }

    /** Runs it in the checkout. */
    public static Outcome run(List<String> command) {
        try {
            Process process =
                    new ProcessBuilder(command).directory(CHECKOUT.toFile()).redirectErrorStream(true).start();
            String output = new String(process.getInputStream().readAllBytes(), UTF_8);
            return new Outcome(process.onExit().join().exitValue(), output);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    public static Process start(Path log, List<String> command) throws IOException {
        return new ProcessBuilder(command).redirectErrorStream(true).redirectOutput(log.toFile()).start();
    }
}
