package dev.rowan.service.connection;

import jakarta.servlet.http.HttpServletResponse;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;

/**
 * Sends a body of unknown length. A small one goes out whole, with a Content-Length. A failure before the first byte
 * has gone is thrown, to become an error response; a later one breaks the connection.
 */
public final class StreamedResponse extends OutputStream {
    static final int HELD_BYTES = 256 << 10;

    private static final Logger LOG = LoggerFactory.getLogger(StreamedResponse.class);

    private final HttpServletResponse response;
    private final String contentType;
    private final ByteArrayOutputStream held = new ByteArrayOutputStream(0);
    private boolean streaming;

    /** Writes a whole body. Flushing or closing the stream has no effect. */
    @FunctionalInterface
    public interface Body {
        void writeTo(OutputStream out) throws IOException;
    }

    private StreamedResponse(HttpServletResponse response, String contentType) {
        this.response = response;
        this.contentType = contentType;
    }

    /** Other headers are set on the response beforehand. */
    public static void send(HttpServletResponse response, String contentType, Body body) throws IOException {
        StreamedResponse out = new StreamedResponse(response, contentType);
        try {
            body.writeTo(out);
            out.finish();
        } catch (IOException | RuntimeException | Error e) {
            if (!out.streaming) {
                throw e;
            }
            ClientConnection.current().orElseThrow(() -> new IOException("The response is incomplete", e)).breakOff(e);
            // A client that stops reading is no news.
            LOG.atLevel(e instanceof IOException ? Level.DEBUG : Level.WARN)
                    .log("Broke off a response: {}", e.toString());
        }
    }

    @Override
    public void write(int value) throws IOException {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public void write(byte[] bytes, int from, int length) throws IOException {
        if (!streaming && length <= HELD_BYTES - held.size()) {
            held.write(bytes, from, length);
            return;
        }
        if (!streaming) {
            begin();
        }
        response.getOutputStream().write(bytes, from, length);
    }

    private void finish() throws IOException {
        if (!streaming) {
            response.setContentLength(held.size());
            begin();
        }
    }

    private void begin() throws IOException {
        streaming = true;
        response.setContentType(contentType);
        held.writeTo(response.getOutputStream());
    }
}
