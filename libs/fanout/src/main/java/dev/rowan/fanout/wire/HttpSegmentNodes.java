package dev.rowan.fanout.wire;

import dev.rowan.contracts.Trace;
import dev.rowan.contracts.node.Node;
import dev.rowan.contracts.scan.Fragment;
import dev.rowan.contracts.scan.SegmentNode;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.error.RowanException.Category;
import dev.rowan.engine.exec.BatchConsumer;
import dev.rowan.fanout.ExchangeCounters;
import java.io.IOException;
import java.io.InputStream;
import java.net.SocketException;
import java.util.Map;
import java.util.Optional;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import org.apache.hc.client5.http.classic.methods.HttpPost;
import org.apache.hc.client5.http.config.ConnectionConfig;
import org.apache.hc.client5.http.impl.classic.CloseableHttpClient;
import org.apache.hc.client5.http.impl.classic.HttpClients;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManager;
import org.apache.hc.client5.http.impl.io.PoolingHttpClientConnectionManagerBuilder;
import org.apache.hc.client5.http.ssl.DefaultClientTlsStrategy;
import org.apache.hc.client5.http.ssl.HostnameVerificationPolicy;
import org.apache.hc.core5.http.ClassicHttpResponse;
import org.apache.hc.core5.http.ContentType;
import org.apache.hc.core5.http.HttpHost;
import org.apache.hc.core5.http.HttpStatus;
import org.apache.hc.core5.http.NoHttpResponseException;
import org.apache.hc.core5.http.io.entity.ByteArrayEntity;
import org.apache.hc.core5.io.CloseMode;
import org.apache.hc.core5.util.TimeValue;
import org.apache.hc.core5.util.Timeout;

/**
 * Reaches segment nodes over connections that are kept alive. Calls block, so that a slow reader slows the node. On a
 * virtual thread an interrupt closes the connection, which is how a node learns that its query was cancelled.
 */
public final class HttpSegmentNodes implements AutoCloseable {
    private static final Timeout CONNECT_TIMEOUT = Timeout.ofSeconds(2);

    private final PoolingHttpClientConnectionManagerBuilder pool = PoolingHttpClientConnectionManagerBuilder.create()
            .setMaxConnPerRoute(Integer.MAX_VALUE)
            .setMaxConnTotal(Integer.MAX_VALUE)
            .setDefaultConnectionConfig(ConnectionConfig.custom()
                    .setConnectTimeout(CONNECT_TIMEOUT)
                    .setSocketTimeout(Timeout.DISABLED)
                    // Testing an idle connection takes a millisecond; sending again if it fails is cheaper.
                    .setValidateAfterInactivity(TimeValue.NEG_ONE_MILLISECOND)
                    .build());
    private final PoolingHttpClientConnectionManager connections;
    private final CloseableHttpClient client;
    private final String scheme;
    private final Map<String, String> headers;
    private final ExchangeCounters counters;

    /** @param tls decides alone which nodes are trusted */
    public HttpSegmentNodes(ExchangeCounters counters, Map<String, String> headers, Optional<SSLContext> tls) {
        tls.ifPresent(context -> pool.setTlsSocketStrategy(
                new DefaultClientTlsStrategy(context, HostnameVerificationPolicy.BUILTIN, null)));
        this.connections = pool.build();
        this.client = HttpClients.createMinimal(connections);
        this.scheme = tls.isPresent() ? "https" : "http";
        this.headers = headers;
        this.counters = counters;
    }

    public SegmentNode at(Node node) {
        return (fragment, _, consumer) -> {
            try {
                call(new HttpHost(scheme, node.host(), node.port()), fragment, consumer);
            } catch (IOException e) {
                String message = "Segment node [%s] did not answer: %s".formatted(node.hostAndPort(), e);
                throw new RowanException(Category.SERVICE_UNAVAILABLE, message, Map.of(), e);
            }
        };
    }

    private void call(HttpHost host, Fragment fragment, BatchConsumer consumer) throws IOException {
        byte[] body = FragmentCodec.encode(fragment);
        counters.sent(body.length);
        HttpPost request = post(body);
        ClassicHttpResponse response;
        try {
            response = client.executeOpen(host, request, null);
        } catch (NoHttpResponseException | SocketException | SSLException e) {
            if (Thread.currentThread().isInterrupted()) {
                throw e;
            }
            // The node may have closed this connection while it was idle, and then the others too.
            connections.closeIdle(TimeValue.ZERO_MILLISECONDS);
            request = post(body);
            response = client.executeOpen(host, request, null);
        }
        try {
            if (response.getCode() != HttpStatus.SC_OK) {
                throw new IOException("HTTP status " + response.getCode());
            }
            InputStream frames = response.getEntity().getContent();
            if (ResultFrames.read(frames, fragment.plan().types(), consumer, counters::received)) {
                // This hands the connection back for the next call.
                frames.close();
            }
        } finally {
            // Closing an unfinished response would read it to its end first.
            request.cancel();
        }
    }

    private HttpPost post(byte[] body) {
        HttpPost request = new HttpPost(SegmentNode.PATH);
        request.setHeader(Trace.HEADER, Trace.current().header());
        headers.forEach(request::setHeader);
        request.setEntity(new ByteArrayEntity(body, ContentType.APPLICATION_OCTET_STREAM));
        return request;
    }

    @Override
    public void close() {
        client.close(CloseMode.IMMEDIATE);
    }
}
