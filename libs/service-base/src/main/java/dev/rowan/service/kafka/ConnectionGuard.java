package dev.rowan.service.kafka;

import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Proxy;
import java.net.InetSocketAddress;
import java.util.List;
import org.apache.kafka.common.network.Selectable;

/**
 * Checks each address before a Kafka client connects to it. A broker tells the client where to connect next, so
 * checking the spec is not enough. The client has no setting for this, so its selector is wrapped by reflection; if a
 * new version moves the field, making the client fails.
 */
final class ConnectionGuard {
    private ConnectionGuard() {}

    @FunctionalInterface
    interface Check {
        void accept(String hostAndPort) throws IOException;
    }

    /** @param path the fields that lead from the client to its {@code NetworkClient} */
    static void install(Object client, List<String> path, Check check) {
        try {
            Object network = client;
            for (String name : path) {
                network = field(network, name).get(network);
            }
            Field selector = field(network, "selector");
            selector.set(network, guarded((Selectable) selector.get(network), check));
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("This Kafka client cannot be kept to the allowed hosts", e);
        }
    }

    private static Field field(Object owner, String name) throws NoSuchFieldException {
        Field field = owner.getClass().getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    private static Object guarded(Selectable selector, Check check) {
        InvocationHandler handler = (_, method, arguments) -> {
            if (method.getName().equals("connect")) {
                check.accept(asWritten((InetSocketAddress) arguments[1]));
            }
            try {
                return method.invoke(selector, arguments);
            } catch (InvocationTargetException e) {
                throw e.getCause();
            }
        };
        return Proxy.newProxyInstance(Selectable.class.getClassLoader(), new Class<?>[] {Selectable.class}, handler);
    }

    private static String asWritten(InetSocketAddress address) {
        String host = address.getHostString();
        return (host.contains(":") ? "[" + host + "]" : host) + ":" + address.getPort();
    }
}
