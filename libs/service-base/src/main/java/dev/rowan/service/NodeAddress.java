package dev.rowan.service;

import dev.rowan.engine.error.RowanException;
import dev.rowan.service.security.Credentials;
import java.net.InetAddress;
import java.net.UnknownHostException;

/**
 * Where a process listens, and where the others find it.
 *
 * @param bind the address to listen on, which may be a wildcard
 * @param advertised the host that other services call
 */
public record NodeAddress(InetAddress bind, String advertised) {
    public static final String BIND = "ROWAN_BIND";
    public static final String ADVERTISED_HOST = "ROWAN_ADVERTISED_HOST";

    public static NodeAddress of(Settings settings) {
        String name = settings.text(BIND).orElse(Services.ADDRESS);
        InetAddress bind;
        try {
            bind = InetAddress.getByName(name);
        } catch (UnknownHostException _) {
            throw RowanException.invalid("%s must be an address of this machine, not [%s]", BIND, name);
        }
        if (!bind.isLoopbackAddress() && !Credentials.areAskedFor(settings)) {
            throw RowanException.invalid("%s must be a loopback address, as Rowan asks for no credentials. Set %s",
                    BIND, settings.standalone() ? Credentials.ADMIN_PASSWORD : Credentials.SERVICE_TOKEN);
        }
        if (!bind.isAnyLocalAddress()) {
            return new NodeAddress(bind, settings.text(ADVERTISED_HOST).orElse(bind.getHostAddress()));
        }
        return new NodeAddress(bind, settings.standalone()
                ? settings.text(ADVERTISED_HOST).orElse(Services.ADDRESS)
                : settings.required(ADVERTISED_HOST, "the name or address at which the other services reach this one"));
    }
}
