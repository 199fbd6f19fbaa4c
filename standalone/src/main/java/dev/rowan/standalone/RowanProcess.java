package dev.rowan.standalone;

import dev.rowan.engine.error.RowanException;
import dev.rowan.service.Services;
import dev.rowan.service.Settings;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;

/** A Rowan command running in another JVM, with this one's class path and options. */
public final class RowanProcess implements AutoCloseable {
    private static final Duration START_TIMEOUT = Duration.ofMinutes(4);
    private static final Duration STOP_TIMEOUT = Duration.ofSeconds(40);
    private static final Duration POLL = Duration.ofMillis(200);

    private final Process process;
    private final RowanClient client;
    private final Path log;

    private RowanProcess(Process process, RowanClient client, Path log) {
        this.process = process;
        this.client = client;
        this.log = log;
    }

    /** Its output is appended to {@code log} in its home. */
    public static RowanProcess start(Path home, int port, Map<String, String> variables, String... arguments)
            throws IOException {
        return startUnder(List.of(), home, port, variables, arguments);
    }

    /** @param wrapper a command, such as {@code nice}, that runs the rest of its arguments in its own place */
    public static RowanProcess startUnder(
            List<String> wrapper, Path home, int port, Map<String, String> variables, String... arguments)
            throws IOException {
        return launch(wrapper, Rowan.class, home, port, variables, arguments);
    }

    /** Runs another class in the same way. */
    public static RowanProcess start(Class<?> main, Path home, int port) throws IOException {
        return launch(List.of(), main, home, port, Map.of());
    }

    private static RowanProcess launch(
            List<String> wrapper, Class<?> main, Path home, int port, Map<String, String> variables,
            String... arguments) throws IOException {
        List<String> command = new ArrayList<>(wrapper);
        command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
        command.addAll(ManagementFactory.getRuntimeMXBean().getInputArguments());
        command.addAll(List.of("-cp", System.getProperty("java.class.path"), main.getName()));
        command.addAll(List.of(arguments));
        Path log = Files.createDirectories(home).resolve("log");
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.appendTo(log.toFile()));
        builder.environment().keySet().removeIf(name -> name.startsWith("ROWAN_"));
        builder.environment().putAll(variables);
        builder.environment().putAll(Map.of(Settings.HOME, home.toString(), Settings.PORT, String.valueOf(port)));
        RowanClient client = RowanClient.asService(port, variables);
        return new RowanProcess(builder.start(), client, log);
    }

    public long pid() {
        return process.pid();
    }

    String managementAddress() {
        return Services.ADDRESS + ":" + client.get("/status/properties").path("rowan.managementPort").asString();
    }

    public ProcessHandle handle() {
        return process.toHandle();
    }

    public RowanClient client() {
        return client;
    }

    /** Throws, with the process's output, if it ends or takes too long instead. */
    public RowanProcess awaitReady() throws IOException {
        long deadline = System.nanoTime() + START_TIMEOUT.toNanos();
        while (!process.isAlive() || !client.isHealthy()) {
            if (!process.isAlive() || System.nanoTime() - deadline > 0) {
                kill();
                throw new RowanException(
                        RowanException.Category.RUNTIME_FAILURE, log + " says:\n" + Files.readString(log));
            }
            LockSupport.parkNanos(POLL.toNanos());
        }
        return this;
    }

    /** Ends it as {@code kill -9} does. */
    public void kill() {
        process.destroyForcibly().onExit().join();
    }

    @Override
    public void close() {
        process.destroy();
        process.onExit().completeOnTimeout(process, STOP_TIMEOUT.toMillis(), TimeUnit.MILLISECONDS).join();
        kill();
    }
}
