package dev.rowan.service;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.rowan.contracts.Idempotent;
import dev.rowan.contracts.node.Node;
import dev.rowan.contracts.node.NodeRegistry;
import dev.rowan.contracts.node.Role;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.error.RowanException.Category;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpConnectTimeoutException;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.SequencedSet;
import java.util.Set;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.web.client.RestClientException;
import org.springframework.web.service.annotation.GetExchange;

/**
 * Calls the metadata service on whichever of its replicas answers: those that the operator named, and those in the
 * registry. While none does, a query's reads fail at once, and all else waits.
 */
public final class MetadataReplicas {
    public static final String WAIT_SECONDS = "ROWAN_CATALOG_WAIT_SECONDS";

    private static final Duration TIMEOUT = Duration.ofSeconds(30);
    /** Heartbeats find out within this time that a replica has gone silent, and turn the other calls away from it. */
    private static final Duration HEARTBEAT_TIMEOUT = Duration.ofSeconds(8);
    private static final Duration PAUSE = Duration.ofMillis(250);

    private final ServiceClients clients;
    private final List<URI> named;
    private final Duration wait;
    private final boolean servesQueries;
    private volatile List<URI> registered = List.of();
    private volatile URI preferred;
    private volatile boolean stopping;

    MetadataReplicas(ServiceClients clients, Settings settings) {
        this.clients = clients;
        this.named = settings.list(Settings.METADATA_URL).stream().map(URI::create).toList();
        if (named.isEmpty() || named.stream().anyMatch(address -> address.getHost() == null)) {
            throw RowanException.invalid("Set %s to the metadata service's http:// address", Settings.METADATA_URL);
        }
        this.wait = waitOf(settings);
        this.servesQueries = settings.roles().contains(Role.QUERY);
        this.preferred = named.get(ThreadLocalRandom.current().nextInt(named.size()));
    }

    /** How long a call waits for a catalog that is down. */
    public static Duration waitOf(Settings settings) {
        return settings.seconds(WAIT_SECONDS, 120);
    }

    void learn(List<Node> live) {
        registered = live.stream().filter(node -> node.roles().contains(Role.METADATA)).map(Node::uri).toList();
    }

    void stopWaiting() {
        stopping = true;
    }

    <T> T create(Class<T> contract) {
        boolean heartbeats = contract == NodeRegistry.class;
        Cache<URI, T> replicas = Caffeine.newBuilder().maximumSize(100).executor(Runnable::run).build();
        Function<URI, T> connect = address -> replicas.get(
                address, _ -> clients.create(contract, address, heartbeats ? HEARTBEAT_TIMEOUT : TIMEOUT));
        T first = connect.apply(preferred);
        return contract.cast(Proxy.newProxyInstance(
                contract.getClassLoader(), new Class<?>[] {contract}, (proxy, method, arguments) -> {
                    if (method.isDefault()) {
                        return InvocationHandler.invokeDefault(proxy, method, arguments);
                    }
                    if (method.getDeclaringClass() == Object.class) {
                        return invoke(first, method, arguments);
                    }
                    boolean repeatable = method.isAnnotationPresent(GetExchange.class)
                            || method.isAnnotationPresent(Idempotent.class);
                    boolean waits = !heartbeats && (!servesQueries || !repeatable || Patience.isAsked());
                    return call(address -> invoke(connect.apply(address), method, arguments), repeatable, waits);
                }));
    }

    private @Nullable Object call(Function<URI, @Nullable Object> send, boolean repeatable, boolean waits) {
        long start = System.nanoTime();
        while (true) {
            RuntimeException last = null;
            for (URI address : candidates()) {
                try {
                    Object reply = send.apply(address);
                    preferred = address;
                    return reply;
                } catch (RestClientException | RowanException e) {
                    if (e instanceof RowanException refusal && refusal.category() != Category.SERVICE_UNAVAILABLE) {
                        throw e;
                    }
                    if (!repeatable && !hadNoEffect(e)) {
                        throw unavailable("did not answer, so the change may or may not have been made", e);
                    }
                    last = e;
                }
            }
            if (!waits || stopping || Thread.currentThread().isInterrupted()
                    || System.nanoTime() - start > wait.toNanos()) {
                throw unavailable("is down", requireNonNull(last));
            }
            Patience.checkpoint();
            LockSupport.parkNanos(PAUSE.toNanos());
        }
    }

    /** The one that answered last comes first, for as long as it is still a replica. */
    private Set<URI> candidates() {
        SequencedSet<URI> all = new LinkedHashSet<>(named);
        all.addAll(registered);
        URI last = preferred;
        if (all.contains(last)) {
            all.addFirst(last);
        }
        return all;
    }

    private static boolean hadNoEffect(RuntimeException failure) {
        return failure instanceof RowanException refusal
                ? ErrorReply.NOT_BEGUN.equals(refusal.context())
                : failure.getCause() instanceof ConnectException
                        || failure.getCause() instanceof HttpConnectTimeoutException;
    }

    private static RowanException unavailable(String problem, RuntimeException cause) {
        Map<String, String> context = hadNoEffect(cause) ? ErrorReply.NOT_BEGUN : Map.of();
        String detail = cause instanceof RowanException
                ? cause.getMessage()
                : "No metadata service answers (" + NestedExceptionUtils.getMostSpecificCause(cause) + ")";
        return new RowanException(
                Category.SERVICE_UNAVAILABLE, "The catalog " + problem + ". " + detail, context, cause);
    }

    private static @Nullable Object invoke(Object client, Method method, Object @Nullable [] arguments) {
        try {
            return method.invoke(client, arguments);
        } catch (InvocationTargetException e) {
            throw e.getCause() instanceof RuntimeException thrown ? thrown : new IllegalStateException(e.getCause());
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
