package dev.rowan.service;

import dev.rowan.contracts.InternalPaths;
import dev.rowan.contracts.spec.InputSourceSpec;
import dev.rowan.engine.error.RowanException;
import jakarta.servlet.ReadListener;
import jakarta.servlet.ServletInputStream;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletRequestWrapper;
import java.io.IOException;

/** A request whose path has no doubled or trailing slash, and whose body cannot outgrow the limit. */
final class TidyRequest extends HttpServletRequestWrapper {
    private final String path;
    private final boolean countsBytes;
    private long bytesRead;

    private TidyRequest(HttpServletRequest request, String path, boolean countsBytes) {
        super(request);
        this.path = path;
        this.countsBytes = countsBytes;
    }

    static HttpServletRequest of(HttpServletRequest request) {
        String query = request.getQueryString();
        if (query != null && query.contains("%00")) {
            throw RowanException.invalid("A query parameter may not hold the character U+0000");
        }
        String path = tidy(request.getRequestURI());
        // Plans that services send each other carry the broadcast sides of joins, which only memory limits.
        // An upload is streamed to disk, and has a limit of its own.
        boolean limited = !path.startsWith(InternalPaths.ROOT) && !path.equals(InputSourceSpec.Upload.PATH);
        if (limited) {
            checkSize(request.getContentLengthLong());
        }
        boolean countsBytes = limited && request.getContentLengthLong() < 0;
        return countsBytes || !path.equals(request.getRequestURI())
                ? new TidyRequest(request, path, countsBytes)
                : request;
    }

    private static String tidy(String path) {
        String single = path.contains("//") ? path.replaceAll("/+", "/") : path;
        return single.length() > 1 && single.endsWith("/") ? single.substring(0, single.length() - 1) : single;
    }

    private static void checkSize(long bytes) {
        if (bytes > FrontFilter.MAX_REQUEST_BYTES) {
            throw RowanException.invalid(
                    "The request is larger than the limit of %d MiB", FrontFilter.MAX_REQUEST_BYTES >> 20);
        }
    }

    @Override
    public String getRequestURI() {
        return path;
    }

    @Override
    public ServletInputStream getInputStream() throws IOException {
        ServletInputStream body = super.getInputStream();
        return countsBytes ? new CountedBody(body) : body;
    }

    private final class CountedBody extends ServletInputStream {
        private final ServletInputStream body;

        CountedBody(ServletInputStream body) {
            this.body = body;
        }

        @Override
        public int read() throws IOException {
            int next = body.read();
            count(next < 0 ? 0 : 1);
            return next;
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            int read = body.read(buffer, offset, length);
            count(Math.max(read, 0));
            return read;
        }

        private void count(int bytes) {
            bytesRead += bytes;
            checkSize(bytesRead);
        }

        @Override
        public boolean isFinished() {
            return body.isFinished();
        }

        @Override
        public boolean isReady() {
            return body.isReady();
        }

        @Override
        public void setReadListener(ReadListener listener) {
            body.setReadListener(listener);
        }
    }
}
