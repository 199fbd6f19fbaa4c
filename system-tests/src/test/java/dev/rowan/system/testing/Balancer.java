package dev.rowan.system.testing;

import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** Does for TCP what a Kubernetes Service does: each new connection goes to the next of the servers that are listed. */
public final class Balancer implements AutoCloseable {
    private final Listener listener;
    private final List<InetSocketAddress> targets = new CopyOnWriteArrayList<>();
    private final Set<Socket> open = ConcurrentHashMap.newKeySet();
    private final AtomicInteger turn = new AtomicInteger();

    /** @param port 0 for any that is free */
    public Balancer(String address, int port) throws IOException {
        listener = new Listener(address, port, this::serve);
    }

    public int port() {
        return listener.port();
    }

    public void add(InetSocketAddress target) {
        targets.add(target);
    }

    /** The connections that it has stay open. */
    public void remove(InetSocketAddress target) {
        targets.remove(target);
    }

    /** Forgets every server, and breaks every connection. */
    public void cut() throws IOException {
        targets.clear();
        for (Socket socket : open) {
            socket.close();
        }
    }

    private void serve(Socket client) throws IOException {
        open.add(client);
        List<InetSocketAddress> listed = List.copyOf(targets);
        try (Socket upstream = new Socket()) {
            if (!listed.isEmpty()) {
                upstream.connect(listed.get(turn.getAndIncrement() % listed.size()));
                Thread.startVirtualThread(() -> copy(client, upstream));
                copy(upstream, client);
            }
        } finally {
            open.remove(client);
        }
    }

    private static void copy(Socket from, Socket to) {
        try (to) {
            to.setTcpNoDelay(true);
            from.getInputStream().transferTo(to.getOutputStream());
        } catch (IOException _) {
            // Either side may hang up.
        }
    }

    @Override
    public void close() throws IOException {
        listener.close();
        cut();
    }
}
