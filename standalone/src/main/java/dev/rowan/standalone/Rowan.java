package dev.rowan.standalone;

import picocli.CommandLine;
import picocli.CommandLine.Command;

/** The {@code rowan} command line. */
@Command(name = "rowan", subcommands = CommandLine.HelpCommand.class)
public final class Rowan {
    public static void main(String[] arguments) {
        int status = new CommandLine(new Rowan()).execute(arguments);
        if (status != 0) {
            System.exit(status);
        }
    }

    @Command(description = "Runs Rowan in the foreground.")
    void start() {
        Standalone.start(Standalone.settings(System.getenv()));
    }
}
