package dev.rowan.contracts.spec;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.rowan.engine.error.RowanException;
import java.net.URI;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The hosts that specs may reach. Names are compared as they are written, so a check never touches the network. */
public final class AllowedHosts {
    public static final String SETTING = "ROWAN_ALLOWED_HOSTS";

    private static final Pattern AUTHORITY = Pattern.compile("(\\[[0-9a-f:.]+\\]|[a-z0-9._-]+)(?::([0-9]{1,5}))?");
    private static final Map<String, Integer> DEFAULT_PORTS = Map.of("http", 80, "https", 443, "hdfs", 8020);
    private static final int ANY_PORT = -1;

    private final Set<Address> allowed = new HashSet<>();

    private record Address(String host, int port) {
        static Optional<Address> parse(@Nullable String authority, int defaultPort) {
            Matcher parts = AUTHORITY.matcher(Objects.toString(authority, "").toLowerCase(Locale.ROOT));
            if (!parts.matches()) {
                return Optional.empty();
            }
            String port = parts.group(2);
            return Optional.of(new Address(parts.group(1), port == null ? defaultPort : Integer.parseInt(port)));
        }

        static Optional<Address> of(URI uri) {
            Integer port = DEFAULT_PORTS.get(String.valueOf(uri.getScheme()).toLowerCase(Locale.ROOT));
            return port == null ? Optional.empty() : parse(uri.getRawAuthority(), port);
        }
    }

    /** @param entries each is {@code host}, for any port, or {@code host:port} */
    public AllowedHosts(List<String> entries) {
        for (String entry : entries) {
            allowed.add(Address.parse(entry, ANY_PORT).orElseThrow(() -> RowanException.invalid(
                    "%s must list items of the form host or host:port, not [%s]", SETTING, Secrets.redact(entry))));
        }
    }

    public void check(URI uri) {
        Address address = Address.of(uri).orElseThrow(
                () -> RowanException.invalid(
                        "[%s] names no host that Rowan can reach", Secrets.redact(uri.toString())));
        check(address);
    }

    /** @param hostAndPort as in Kafka's lists of brokers */
    public void check(String hostAndPort) {
        check(Address.parse(hostAndPort, ANY_PORT).orElseThrow(
                () -> RowanException.invalid("[%s] names no host that Rowan can reach", hostAndPort)));
    }

    private void check(Address address) {
        if (!allowed.contains(address) && !allowed.contains(new Address(address.host(), ANY_PORT))) {
            throw new RowanException(RowanException.Category.FORBIDDEN,
                    "The host [%s:%d] is not in %s. Add it to that setting to read from it"
                            .formatted(address.host(), address.port(), SETTING));
        }
    }

    /** Whether both have the same scheme, host and port. */
    public static boolean sameOrigin(URI first, URI second) {
        Optional<Address> address = Address.of(first);
        return address.isPresent() && address.equals(Address.of(second))
                && first.getScheme().equalsIgnoreCase(second.getScheme());
    }
}
