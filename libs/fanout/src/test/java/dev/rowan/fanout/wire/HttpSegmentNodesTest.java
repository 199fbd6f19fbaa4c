package dev.rowan.fanout.wire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import dev.rowan.contracts.node.Node;
import dev.rowan.contracts.node.Role;
import dev.rowan.contracts.scan.Fragment;
import dev.rowan.contracts.scan.QueryOptions;
import dev.rowan.contracts.scan.SegmentNode;
import dev.rowan.engine.codec.BatchCodec;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.error.RowanException.Category;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.Vector;
import dev.rowan.fanout.ExchangeCounters;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class HttpSegmentNodesTest {
    private static final List<DataType> TYPES = List.of(DataType.LONG);
    private static final Batch ROW = Batch.of(List.of(Vector.of(DataType.LONG, List.of(7L))), 1, Scratch.HEAP);
    private static final Fragment FRAGMENT =
            new Fragment(new Plan.Values(TYPES, List.of()), Map.of(), Map.of(), QueryOptions.UNCACHED);

    private final ExchangeCounters counters = new ExchangeCounters();
    private final HttpSegmentNodes nodes = new HttpSegmentNodes(counters, Map.of(), Optional.empty());
    private final Set<InetSocketAddress> clientEnds = ConcurrentHashMap.newKeySet();
    private final List<Object> received = new ArrayList<>();
    private HttpServer server;

    private interface Reply {
        void writeTo(OutputStream out) throws IOException;
    }

    @AfterEach
    void stop() {
        nodes.close();
        server.stop(0);
    }

    @Test
    void callsShareOneConnectionAndTheirBytesAreCounted() throws IOException {
        serve(0, HttpSegmentNodesTest::oneRow);

        call(true);
        call(true);

        assertThat(received).containsExactly(7L, 7L);
        assertThat(clientEnds).hasSize(1);
        assertThat(counters.totals().bytesSent()).isEqualTo(2L * FragmentCodec.encode(FRAGMENT).length);
        assertThat(counters.totals().bytesReceived()).isEqualTo(2L * (new BatchCodec(TYPES).encode(ROW).length + 10));
    }

    @Test
    void aNodeThatRestartedIsReachedOnANewConnection() throws IOException {
        serve(0, HttpSegmentNodesTest::oneRow);
        call(true);
        server.stop(0);
        serve(server.getAddress().getPort(), HttpSegmentNodesTest::oneRow);

        call(true);

        assertThat(received).containsExactly(7L, 7L);
    }

    @Test
    void aResultWithoutItsEndMarkerMeansALostNode() throws IOException {
        serve(0, out -> ResultFrames.rowWriter(TYPES, out).accept(ROW));

        assertThatThrownBy(() -> call(true)).isInstanceOfSatisfying(
                RowanException.class, e -> assertThat(e.category()).isEqualTo(Category.SERVICE_UNAVAILABLE));
    }

    @Test
    void aFailureAfterSomeRowsKeepsItsCategoryMessageAndContext() throws IOException {
        serve(0, out -> {
            ResultFrames.rowWriter(TYPES, out).accept(ROW);
            ResultFrames.writeFailure(new RowanException(Category.TIMEOUT, "Too slow", Map.of("a", "b"), null), out);
        });

        assertThatThrownBy(() -> call(true)).hasMessage("Too slow").isInstanceOfSatisfying(RowanException.class, e -> {
            assertThat(e.category()).isEqualTo(Category.TIMEOUT);
            assertThat(e.context()).isEqualTo(Map.of("a", "b"));
        });
    }

    @Test
    void aConsumerThatStopsEndsAnEndlessResult() throws Exception {
        CountDownLatch disconnected = new CountDownLatch(1);
        serve(0, out -> {
            try {
                Stream.generate(() -> ROW).forEach(ResultFrames.rowWriter(TYPES, out)::accept);
            } finally {
                disconnected.countDown();
            }
        });

        call(false);

        assertThat(received).containsExactly(7L);
        assertThat(disconnected.await(30, TimeUnit.SECONDS)).isTrue();
    }

    @Test
    void anInterruptEndsTheWaitForASilentNode() throws Exception {
        Semaphore called = new Semaphore(0);
        Semaphore answer = new Semaphore(0);
        serve(0, _ -> {
            called.release();
            answer.acquireUninterruptibly();
        });
        FutureTask<Void> call = new FutureTask<>(() -> call(true), null);
        Thread caller = Thread.startVirtualThread(call);
        called.acquire();

        caller.interrupt();

        assertThatThrownBy(() -> call.get(30, TimeUnit.SECONDS)).hasMessageContaining("did not answer");
        answer.release();
    }

    private static void oneRow(OutputStream out) throws IOException {
        ResultFrames.rowWriter(TYPES, out).accept(ROW);
        ResultFrames.writeEnd(out);
    }

    private void serve(int port, Reply reply) throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
        server.createContext(SegmentNode.PATH, exchange -> {
            clientEnds.add(exchange.getRemoteAddress());
            FragmentCodec.decode(exchange.getRequestBody().readAllBytes());
            exchange.sendResponseHeaders(200, 0);
            try (OutputStream out = exchange.getResponseBody()) {
                reply.writeTo(out);
            }
        });
        server.start();
    }

    private void call(boolean wantsMore) {
        InetSocketAddress address = server.getAddress();
        Node node = new Node("n", Set.of(Role.SEGMENT), address.getAddress().getHostAddress(), address.getPort(), 0);
        nodes.at(node).run(FRAGMENT, null, batch -> received.addAll(batch.row(0)) && wantsMore);
    }
}
