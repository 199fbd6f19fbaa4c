package dev.rowan.service.security;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowan.contracts.access.Caller;
import dev.rowan.engine.error.RowanException;
import dev.rowan.service.Settings;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;

/** Finds out who a request is from. */
public final class Gate {
    private final List<byte[]> serviceTokens;
    private final Optional<String> adminPassword;
    private final Supplier<Accounts> accounts;
    private final @Nullable BearerTokens tokens;
    private volatile Passwords passwords;

    public Gate(Settings settings) {
        serviceTokens = Credentials.serviceTokens(settings).stream().map(token -> token.getBytes(UTF_8)).toList();
        adminPassword = settings.text(Credentials.ADMIN_PASSWORD);
        accounts = settings.text(Credentials.USERS_FILE)
                .<Supplier<Accounts>>map(file -> new UsersFile(Path.of(file)))
                .orElse(() -> Accounts.BUILT_IN);
        tokens = settings.text(Credentials.OIDC_ISSUER).or(() -> settings.text(Credentials.OIDC_AUDIENCE)).isPresent()
                ? new BearerTokens(settings)
                : null;
        passwords = new Passwords(accounts.get(), adminPassword);
    }

    /** No credentials make a caller anonymous, and wrong ones are refused. */
    public Caller identify(HttpServletRequest request) {
        String authorization = request.getHeader(HttpHeaders.AUTHORIZATION);
        return authorization == null
                ? Caller.ANONYMOUS
                : identify(authorization, request.getHeader(ServiceAccess.CALLER_HEADER));
    }

    Caller identify(String authorization, @Nullable String onBehalfOf) {
        int space = authorization.indexOf(' ');
        String scheme = authorization.substring(0, Math.max(space, 0));
        String secret = authorization.substring(space + 1).strip();
        if (scheme.equalsIgnoreCase("Basic")) {
            return identifyBasic(secret);
        }
        if (scheme.equalsIgnoreCase("Bearer") && tokens != null) {
            return tokens.check(secret, accounts.get());
        }
        if (scheme.equals(ServiceAccess.SCHEME)
                && serviceTokens.stream().anyMatch(token -> MessageDigest.isEqual(secret.getBytes(UTF_8), token))) {
            return onBehalfOf == null ? Caller.SERVICE : ServiceAccess.callerIn(onBehalfOf);
        }
        throw refusal("These credentials are not accepted. Send Basic ones" + (tokens == null ? "" : " or a token"));
    }

    /** For a protocol that carries the name and the password itself. Wrong ones are refused. */
    public Caller signIn(String name, String password) {
        return passwords().check(name, password).orElseThrow(() -> refusal("The user name or the password is wrong"));
    }

    private Caller identifyBasic(String encoded) {
        try {
            String[] parts = new String(Base64.getDecoder().decode(encoded), UTF_8).split(":", 2);
            return signIn(parts[0], parts.length < 2 ? "" : parts[1]);
        } catch (IllegalArgumentException _) {
            throw refusal("The Basic credentials are not Base64");
        }
    }

    /** What was remembered of logins goes with the accounts that it was about. */
    @SuppressWarnings("ReferenceEquality")
    private Passwords passwords() {
        Accounts now = accounts.get();
        Passwords known = passwords;
        if (known.accounts() != now) {
            known = new Passwords(now, adminPassword);
            passwords = known;
        }
        return known;
    }

    /** A page that has its own sign-in form says so, or the browser would put a password box over it. */
    public void challenge(HttpServletRequest request, HttpServletResponse response) {
        if (request.getHeader("X-Requested-With") == null) {
            response.addHeader(HttpHeaders.WWW_AUTHENTICATE, "Basic realm=\"Rowan\", charset=\"UTF-8\"");
            if (tokens != null) {
                response.addHeader(HttpHeaders.WWW_AUTHENTICATE, "Bearer realm=\"Rowan\"");
            }
        }
    }

    static RowanException refusal(String message) {
        return new RowanException(RowanException.Category.UNAUTHORIZED, message);
    }
}
