package dev.rowan.service.security;

import dev.rowan.engine.error.RowanException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gives the accounts as they are now. A change to the file counts within a second, and needs no restart. */
final class UsersFile implements Supplier<Accounts> {
    private static final Logger LOG = LoggerFactory.getLogger(UsersFile.class);
    private static final Duration FRESH = Duration.ofSeconds(1);

    private final Path file;
    private final ReentrantLock reading = new ReentrantLock();
    private byte[] content;
    private String lastProblem = "";
    private volatile Accounts accounts;
    private volatile long readAt = System.nanoTime();

    UsersFile(Path file) {
        this.file = file;
        try {
            content = Files.readAllBytes(file);
            accounts = Accounts.parse(content);
        } catch (IOException | RowanException e) {
            throw RowanException.invalid("%s", problem(e));
        }
    }

    @Override
    public Accounts get() {
        if (System.nanoTime() - readAt > FRESH.toNanos() && reading.tryLock()) {
            try {
                reread();
                readAt = System.nanoTime();
            } finally {
                reading.unlock();
            }
        }
        return accounts;
    }

    private void reread() {
        try {
            byte[] now = Files.readAllBytes(file);
            if (!Arrays.equals(now, content)) {
                accounts = Accounts.parse(now);
                content = now;
                LOG.info("Read {} users from {}", accounts.users().size(), file);
            }
            lastProblem = "";
        } catch (IOException | RowanException e) {
            if (!problem(e).equals(lastProblem)) {
                lastProblem = problem(e);
                LOG.error("{}. The users and rights stay as they were", lastProblem);
            }
        }
    }

    private String problem(Exception failure) {
        return Credentials.USERS_FILE + " [" + file + "] is refused. "
                + (failure instanceof RowanException ? failure.getMessage() : failure);
    }
}
