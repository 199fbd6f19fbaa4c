package dev.rowan.system.testing;

import java.io.Closeable;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;

/** Serves each connection to a port on a thread of its own, and then closes it. */
final class Listener implements Closeable {
    private final ServerSocket server;

    @FunctionalInterface
    interface Service {
        void serve(Socket client) throws IOException;
    }

    /** @param port 0 for any that is free */
    Listener(String address, int port, Service service) throws IOException {
        server = new ServerSocket(port, 100, InetAddress.getByName(address));
        Thread.startVirtualThread(() -> accept(service));
    }

    int port() {
        return server.getLocalPort();
    }

    private void accept(Service service) {
        try {
            while (true) {
                Socket client = server.accept();
                Thread.startVirtualThread(() -> serve(client, service));
            }
        } catch (IOException _) {
            // The listener was closed.
        }
    }

    private static void serve(Socket client, Service service) {
        try (client) {
            service.serve(client);
        } catch (IOException _) {
            // Either side may hang up.
        }
    }

    @Override
    public void close() throws IOException {
        server.close();
    }
}
