package dev.rowan.service.security;

import dev.rowan.engine.error.RowanException;
import dev.rowan.service.Settings;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;

/** The settings that make a process ask for credentials. */
public final class Credentials {
    public static final String SERVICE_TOKEN = "ROWAN_SERVICE_TOKEN";
    public static final String ADMIN_PASSWORD = "ROWAN_ADMIN_PASSWORD";
    public static final String USERS_FILE = "ROWAN_USERS_FILE";
    public static final String OIDC_ISSUER = "ROWAN_OIDC_ISSUER";
    public static final String OIDC_AUDIENCE = "ROWAN_OIDC_AUDIENCE";
    public static final String ADMIN = "admin";

    private static final int MIN_TOKEN_LENGTH = 16;

    private Credentials() {}

    public static boolean areAskedFor(Settings settings) {
        return Stream.of(SERVICE_TOKEN, ADMIN_PASSWORD, USERS_FILE, OIDC_ISSUER, OIDC_AUDIENCE)
                .anyMatch(settings.variables()::containsKey);
    }

    /** For a command that starts every service itself, and so can make up their token. */
    public static Settings withServiceToken(Settings settings) {
        return areAskedFor(settings) && settings.text(SERVICE_TOKEN).isEmpty()
                ? settings.with(SERVICE_TOKEN, UUID.randomUUID().toString())
                : settings;
    }

    /** Those that are accepted. There are two while one replaces another. */
    static List<String> serviceTokens(Settings settings) {
        List<String> tokens = settings.list(SERVICE_TOKEN);
        if (tokens.isEmpty() && !settings.standalone()) {
            throw RowanException.invalid("Set %s to a secret that all the services share", SERVICE_TOKEN);
        }
        if (!tokens.stream().allMatch(token -> token.length() >= MIN_TOKEN_LENGTH && token.matches("\\p{Graph}+"))) {
            throw RowanException.invalid(
                    "%s must have at least %d ASCII characters, and no spaces", SERVICE_TOKEN, MIN_TOKEN_LENGTH);
        }
        return tokens;
    }
}
