package dev.rowan.service;

import dev.rowan.engine.error.RowanException;
import dev.rowan.service.security.Credentials;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Keeps web pages away from a server that asks for no credentials. A page on another site sends its own Origin, and a
 * page that has pointed its own name at loopback sends that name as the Host.
 */
public final class BrowserGuard {
    private static final String SETTING = "ROWAN_SERVER_NAMES";

    private final Set<String> names = new HashSet<>(List.of("localhost", Services.ADDRESS, "[::1]"));
    private final boolean asksForCredentials;

    public BrowserGuard(Settings settings) {
        asksForCredentials = Credentials.areAskedFor(settings);
        String advertised = NodeAddress.of(settings).advertised();
        names.add((advertised.contains(":") ? "[" + advertised + "]" : advertised).toLowerCase(Locale.ROOT));
        settings.list(SETTING).forEach(name -> names.add(name.toLowerCase(Locale.ROOT)));
    }

    public boolean knows(@Nullable String host) {
        return host == null || names.contains(withoutPort(host).toLowerCase(Locale.ROOT));
    }

    void check(@Nullable String host, @Nullable String origin) {
        // A browser keeps credentials by name, so a page under another name has none.
        if (!asksForCredentials && !knows(host)) {
            throw new RowanException(
                    RowanException.Category.FORBIDDEN,
                    "Host [" + host + "] is not a name of this server. Add it to " + SETTING + " to allow it");
        }
        if (origin != null
                && !origin.equalsIgnoreCase("http://" + host)
                && !origin.equalsIgnoreCase("https://" + host)) {
            throw new RowanException(
                    RowanException.Category.FORBIDDEN,
                    "Origin [" + origin + "] is refused: only this server's own pages may call it from a browser");
        }
    }

    private static String withoutPort(String host) {
        int colon = host.lastIndexOf(':');
        return colon > host.lastIndexOf(']') ? host.substring(0, colon) : host;
    }
}
