package dev.rowan.service.security;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.rowan.contracts.access.Caller;
import dev.rowan.contracts.access.Grants;
import dev.rowan.engine.error.RowanException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.Semaphore;
import org.springframework.security.authentication.BadCredentialsException;
import org.springframework.security.authentication.UsernamePasswordAuthenticationToken;
import org.springframework.security.authentication.dao.DaoAuthenticationProvider;
import org.springframework.security.core.userdetails.User;
import org.springframework.security.core.userdetails.UserDetails;
import org.springframework.security.core.userdetails.UsernameNotFoundException;
import org.springframework.security.crypto.bcrypt.BCryptPasswordEncoder;
import org.springframework.security.crypto.password.PasswordEncoder;
import org.springframework.util.function.SingletonSupplier;

/** Checks passwords against one version of the accounts. Only a first login pays for bcrypt. */
public final class Passwords {
    private static final int MAX_BYTES = 72;
    private static final int REMEMBERED = 10_000;
    private static final int MAX_WAITING = 32;
    private static final PasswordEncoder BCRYPT = new BCryptPasswordEncoder();

    /** A flood of wrong passwords may take neither every core nor every request thread. */
    private static final Semaphore HASHING =
            new Semaphore(Math.max(1, Runtime.getRuntime().availableProcessors() / 4), true);

    private final Accounts accounts;
    private final SingletonSupplier<Optional<Accounts.User>> admin;
    private final DaoAuthenticationProvider provider = new DaoAuthenticationProvider(this::details);
    private final byte[] salt = UUID.randomUUID().toString().getBytes(UTF_8);
    private final Cache<String, Optional<Caller>> verdicts =
            Caffeine.newBuilder().maximumSize(REMEMBERED).executor(Runnable::run).build();

    Passwords(Accounts accounts, Optional<String> adminPassword) {
        adminPassword.ifPresent(password -> checkLength(password, Credentials.ADMIN_PASSWORD));
        this.accounts = accounts;
        this.admin = SingletonSupplier.of(
                () -> adminPassword.map(given -> new Accounts.User(hash(given), Grants.ALL)));
        provider.setPasswordEncoder(BCRYPT);
    }

    /** What the users file holds for a password. */
    public static String hash(String password) {
        checkLength(password, "A password");
        return requireNonNull(BCRYPT.encode(password));
    }

    private static void checkLength(String password, String what) {
        if (password.isEmpty() || password.getBytes(UTF_8).length > MAX_BYTES) {
            throw RowanException.invalid("%s must have 1 to %d bytes", what, MAX_BYTES);
        }
    }

    Accounts accounts() {
        return accounts;
    }

    Optional<Caller> check(String name, String password) {
        // bcrypt would ignore what follows its limit.
        return name.contains(":") || password.getBytes(UTF_8).length > MAX_BYTES
                ? Optional.empty()
                : verdicts.get(fingerprint(name + ":" + password), _ -> verify(name, password));
    }

    private String fingerprint(String credentials) {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-256");
            digest.update(salt);
            return HexFormat.of().formatHex(digest.digest(credentials.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    private Optional<Caller> verify(String name, String password) {
        if (HASHING.getQueueLength() >= MAX_WAITING) {
            throw new RowanException(
                    RowanException.Category.CAPACITY_EXCEEDED, "Too many passwords are being checked. Try again");
        }
        HASHING.acquireUninterruptibly();
        try {
            provider.authenticate(UsernamePasswordAuthenticationToken.unauthenticated(name, password));
            return find(name).map(user -> new Caller("user:" + name, name, user.grants()));
        } catch (BadCredentialsException _) {
            return Optional.empty();
        } finally {
            HASHING.release();
        }
    }

    private Optional<Accounts.User> find(String name) {
        return (name.equals(Credentials.ADMIN) ? admin.obtain() : Optional.<Accounts.User>empty())
                .or(() -> Optional.ofNullable(accounts.users().get(name)));
    }

    private UserDetails details(String name) {
        return find(name).map(user -> new User(name, user.passwordHash(), List.of()))
                .orElseThrow(() -> new UsernameNotFoundException(name));
    }
}
