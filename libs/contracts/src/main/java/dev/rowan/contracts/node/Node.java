package dev.rowan.contracts.node;

import java.net.URI;
import java.util.Set;

/**
 * One running process.
 *
 * @param id the same after a restart, so that segments keep their place
 * @param startedAt epoch milliseconds; it tells a restarted process from the one before it
 */
public record Node(String id, Set<Role> roles, String host, int port, long startedAt) {
    public Node {
        roles = Set.copyOf(roles);
    }

    public String hostAndPort() {
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + port;
    }

    public URI uri() {
        return URI.create("http://" + hostAndPort());
    }
}
