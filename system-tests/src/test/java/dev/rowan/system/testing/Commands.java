package dev.rowan.system.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowan.standalone.RowanClient;
import dev.rowan.standalone.command.LoadCommand;
import dev.rowan.standalone.command.SqlCommand;
import dev.rowan.standalone.command.Terminal;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.util.function.Function;
import picocli.CommandLine;

/** Runs the commands that are clients of a Rowan, in this process. */
public final class Commands {
    private Commands() {}

    /** @param output standard output and error together */
    public record Outcome(int status, String output) {}

    public static Outcome load(RowanClient rowan, String... arguments) {
        return run(terminal -> new LoadCommand(() -> rowan, terminal), arguments);
    }

    public static Outcome sql(RowanClient rowan, String... arguments) {
        return run(terminal -> new SqlCommand(() -> rowan, terminal), arguments);
    }

    private static Outcome run(Function<Terminal, Object> command, String... arguments) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        PrintStream out = new PrintStream(bytes, true, UTF_8);
        int status = new CommandLine(command.apply(new Terminal(out, out, false)))
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((failure, _, _) -> {
                    out.println(failure.getMessage());
                    return 1;
                })
                .execute(arguments);
        return new Outcome(status, bytes.toString(UTF_8));
    }
}
