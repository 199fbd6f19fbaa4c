package dev.rowan.service.security;

import dev.rowan.contracts.access.Caller;
import dev.rowan.engine.error.RowanException;
import java.net.URI;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import tools.jackson.databind.json.JsonMapper;

/** What a call to one of the services needs: the shared token, and TLS if it is on. */
public final class ServiceAccess {
    static final String SCHEME = "Rowan-Service";

    /** With the token, it says for whom a service is calling. */
    static final String CALLER_HEADER = "X-Rowan-Caller";

    private final Map<String, String> headers;
    private final @Nullable SSLContext tls;

    public ServiceAccess(Map<String, String> variables) {
        String tokens = variables.get(Credentials.SERVICE_TOKEN);
        headers = tokens == null
                ? Map.of()
                : Map.of(HttpHeaders.AUTHORIZATION, SCHEME + " " + tokens.split(",", 2)[0].strip());
        tls = variables.containsKey(Tls.CERTIFICATE) ? Tls.trustingServices(variables) : null;
    }

    /** For a call of the service's own. */
    public Map<String, String> headers() {
        return headers;
    }

    /** For a request that is passed on, which must have no more rights than its sender. */
    public Map<String, String> headersFor(Caller caller) {
        if (headers.isEmpty()) {
            return headers;
        }
        Map<String, String> both = new HashMap<>(headers);
        both.put(CALLER_HEADER, Base64.getEncoder().encodeToString(JsonMapper.shared().writeValueAsBytes(caller)));
        return both;
    }

    /** The caller of a process that asks for no credentials, which must not widen a request that was passed on. */
    public static Caller unchecked(Function<String, @Nullable String> requestHeaders) {
        if (requestHeaders.apply(CALLER_HEADER) != null) {
            throw new RowanException(
                    RowanException.Category.UNAUTHORIZED, "This service has no " + Credentials.SERVICE_TOKEN);
        }
        return Caller.SERVER;
    }

    static Caller callerIn(String header) {
        return JsonMapper.shared().readValue(Base64.getDecoder().decode(header), Caller.class);
    }

    public Optional<SSLContext> tls() {
        return Optional.ofNullable(tls);
    }

    /** The address with the scheme that the services speak. */
    public URI secure(URI address) {
        return tls == null ? address : URI.create("https:" + address.getRawSchemeSpecificPart());
    }

    /** A user is not to blame for this, and must not be asked to sign in again. */
    public static RowanException refusedBy(URI address) {
        return new RowanException(RowanException.Category.SERVICE_UNAVAILABLE,
                address + " does not accept this service's " + Credentials.SERVICE_TOKEN);
    }
}
