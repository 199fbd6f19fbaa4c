package dev.rowan.segments.scan;

import dev.rowan.contracts.scan.Fragment;
import dev.rowan.contracts.scan.SegmentNode;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.exec.Engine;
import dev.rowan.engine.exec.Execution;
import dev.rowan.fanout.wire.FragmentCodec;
import dev.rowan.fanout.wire.ResultFrames;
import dev.rowan.service.ErrorReply;
import dev.rowan.service.connection.ClientConnection;
import dev.rowan.service.connection.StreamedResponse;
import dev.rowan.service.connection.Watchdog;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;

/** Runs the fragments that query services send. One ends with its time, or when its connection is closed. */
@RestController
class FragmentEndpoint {
    private static final Logger LOG = LoggerFactory.getLogger(FragmentEndpoint.class);
    private static final int MAX_REQUEST_BYTES = 256 << 20;

    private final SegmentNode node;
    private final Engine engine;
    private final Watchdog watchdog;

    FragmentEndpoint(SegmentNode node, Engine engine, Watchdog watchdog) {
        this.node = node;
        this.engine = engine;
        this.watchdog = watchdog;
    }

    @PostMapping(SegmentNode.PATH)
    void run(HttpServletRequest request, HttpServletResponse response) throws IOException {
        // A query service reads one result at a time, and holds back the others meanwhile.
        ClientConnection.current().ifPresent(ClientConnection::removeWriteTimeout);
        StreamedResponse.send(response, ResultFrames.CONTENT_TYPE, out -> {
            try (Execution execution = engine.start()) {
                Fragment fragment = FragmentCodec.decode(bodyOf(request));
                watchdog.watch(execution, fragment.options().timeoutMillis());
                node.run(fragment, execution, ResultFrames.rowWriter(fragment.plan().types(), out));
            } catch (RuntimeException e) {
                if (!(e instanceof RowanException)) {
                    LOG.error("A fragment failed", e);
                }
                ResultFrames.writeFailure(ErrorReply.of(e).toException(), out);
                return;
            }
            ResultFrames.writeEnd(out);
        });
    }

    private static byte[] bodyOf(HttpServletRequest request) throws IOException {
        long length = request.getContentLengthLong();
        if (length < 0 || length > MAX_REQUEST_BYTES) {
            throw RowanException.invalid("A fragment needs a Content-Length of at most %d bytes", MAX_REQUEST_BYTES);
        }
        return request.getInputStream().readNBytes((int) length);
    }
}
