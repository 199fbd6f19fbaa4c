package dev.rowan.standalone.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.rowan.service.security.Passwords;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Objects;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

/** The password is no argument, which other users of the machine could see. */
@Command(name = "password", description = "Reads a password, and prints its hash for the users file.")
public final class PasswordCommand implements Callable<Integer> {
    private final Terminal terminal;

    public PasswordCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws IOException {
        String password = terminal.interactive()
                ? new String(Objects.requireNonNullElse(
                        requireNonNull(System.console()).readPassword("Password: "), new char[0]))
                : new BufferedReader(new InputStreamReader(System.in, UTF_8)).readLine();
        terminal.say("%s", Passwords.hash(Objects.requireNonNullElse(password, "")));
        return 0;
    }
}
