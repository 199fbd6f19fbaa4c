package dev.rowan.connectors.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Collectors;

/** Serves files on loopback as a web server or S3 does, and misbehaves on request. */
final class FakeServer implements AutoCloseable {
    private static final int KEYS_PER_PAGE = 2;

    enum Fault { UNAVAILABLE, CUT_SHORT }

    final NavigableMap<String, String> files = new ConcurrentSkipListMap<>();
    final Map<String, String> redirects = new ConcurrentHashMap<>();
    /** Each spoils one request. */
    final Queue<Fault> faults = new ConcurrentLinkedQueue<>();
    final List<String> authorizations = new CopyOnWriteArrayList<>();
    final List<String> ranges = new CopyOnWriteArrayList<>();
    volatile boolean servesRanges = true;

    private final HttpServer server;

    FakeServer() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0, "/", this::serve);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.start();
    }

    String host() {
        return "127.0.0.1:" + server.getAddress().getPort();
    }

    URI uri(String path) {
        return URI.create("http://" + host() + path);
    }

    private void serve(HttpExchange exchange) throws IOException {
        try (exchange) {
            String path = exchange.getRequestURI().getPath();
            String range = exchange.getRequestHeaders().getFirst("Range");
            authorizations.add(Objects.toString(exchange.getRequestHeaders().getFirst("Authorization"), "none"));
            ranges.add(String.valueOf(range));
            Fault fault = faults.poll();
            if (fault == Fault.UNAVAILABLE) {
                exchange.sendResponseHeaders(503, -1);
            } else if (redirects.containsKey(path)) {
                exchange.getResponseHeaders().set("Location", redirects.get(path));
                exchange.sendResponseHeaders(302, -1);
            } else if (String.valueOf(exchange.getRequestURI().getQuery()).contains("list-type")) {
                send(exchange, 200, page(path + "/", exchange.getRequestURI().getQuery()), fault);
            } else if (files.containsKey(path)) {
                sendFile(exchange, files.get(path), servesRanges ? range : null, fault);
            } else {
                exchange.sendResponseHeaders(404, -1);
            }
        }
    }

    private static void sendFile(HttpExchange exchange, String content, String range, Fault fault) throws IOException {
        exchange.getResponseHeaders().set("ETag", "\"" + content.hashCode() + "\"");
        if (exchange.getRequestMethod().equals("HEAD")) {
            exchange.getResponseHeaders().set("Content-Length", String.valueOf(content.length()));
            exchange.sendResponseHeaders(200, -1);
        } else if (range == null) {
            send(exchange, 200, content, fault);
        } else if (content.isEmpty()) {
            exchange.sendResponseHeaders(416, -1);
        } else {
            String[] ends = range.split("[=-]", -1);
            exchange.getResponseHeaders().set("Content-Range", range.replace('=', ' ') + "/" + content.length());
            send(exchange, 206, content.substring(Integer.parseInt(ends[1]), Integer.parseInt(ends[2]) + 1), fault);
        }
    }

    private static void send(HttpExchange exchange, int status, String body, Fault fault) throws IOException {
        exchange.sendResponseHeaders(status, body.isEmpty() ? -1 : body.length());
        exchange.getResponseBody().write(body.getBytes(UTF_8), 0, body.length() / (fault == null ? 1 : 2));
        exchange.getResponseBody().flush();
        if (fault != null) {
            throw new IOException("Hanging up");
        }
    }

    private String page(String bucket, String query) {
        Map<String, String> parameters = Arrays.stream(query.split("&"))
                .map(pair -> (pair.contains("=") ? pair : pair + "=").split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1]));
        List<String> paths = files.tailMap(parameters.getOrDefault("continuation-token", ""), false).keySet().stream()
                .filter(path -> path.startsWith(bucket + parameters.getOrDefault("prefix", "")))
                .toList();
        StringBuilder page = new StringBuilder("<ListBucketResult>");
        paths.stream().limit(KEYS_PER_PAGE).forEach(path -> page.append(
                "<Contents><Key>%s</Key><Size>%d</Size><ETag>%d</ETag></Contents>".formatted(
                        path.substring(bucket.length()), files.get(path).length(), files.get(path).hashCode())));
        if (paths.size() > KEYS_PER_PAGE) {
            page.append("<IsTruncated>true</IsTruncated><NextContinuationToken>%s</NextContinuationToken>"
                    .formatted(paths.get(KEYS_PER_PAGE - 1)));
        }
        return page + "</ListBucketResult>";
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
