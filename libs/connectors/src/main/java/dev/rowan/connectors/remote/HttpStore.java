package dev.rowan.connectors.remote;

import dev.rowan.connectors.source.ChannelRange;
import dev.rowan.connectors.source.InputFile;
import dev.rowan.connectors.source.Store;
import dev.rowan.contracts.spec.AllowedHosts;
import dev.rowan.contracts.spec.InputSourceSpec;
import dev.rowan.contracts.spec.Secrets;
import dev.rowan.engine.error.RowanException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Files on web servers. One that is served by ranges, with an ETag or a date to tell its version, is read in place.
 * Any other is downloaded once, to a file without a name.
 */
public final class HttpStore implements Store {
    private static final int MAX_REDIRECTS = 10;
    private static final Set<Integer> REDIRECTS = Set.of(301, 302, 303, 307, 308);
    private static final int RANGE_NOT_SATISFIABLE = 416;
    private static final int COPY_BYTES = 128 << 10;

    private final AllowedHosts hosts;
    private final Path scratch;
    private final InputSourceSpec.Http credentials;

    /** @param credentials their headers go to the origins of their URIs, and to no other */
    public HttpStore(AllowedHosts hosts, Path scratch, InputSourceSpec.Http credentials) {
        this.hosts = hosts;
        this.scratch = scratch;
        this.credentials = credentials;
    }

    @Override
    public Optional<InputFile> find(String location) {
        String name = Secrets.redact(location);
        if (location.contains(Secrets.MASK)) {
            throw RowanException.invalid("The URL [%s] is a masked copy. Give the real one", name);
        }
        URI uri = resolve(URI.create(""), location, name);
        return Retries.run("read [" + name + "]", () -> probe(uri, name));
    }

    @Override
    public List<InputFile> list(String folder, Predicate<String> wanted) {
        throw RowanException.invalid("[%s] cannot be listed: HTTP has no folders", Secrets.redact(folder));
    }

    private Optional<InputFile> probe(URI uri, String name) throws IOException {
        HttpURLConnection reply = get(uri, name, "0-0");
        try {
            int status = reply.getResponseCode();
            if (status == HttpURLConnection.HTTP_NOT_FOUND) {
                return Optional.empty();
            }
            String range = String.valueOf(reply.getHeaderField("Content-Range"));
            String version = versionOf(reply);
            if (status == HttpURLConnection.HTTP_PARTIAL && version != null && range.matches("bytes 0-0/\\d{1,18}")) {
                long size = Long.parseLong(range.substring(range.indexOf('/') + 1));
                return Optional.of(
                        ResumingStream.file(name, size, (from, to) -> connect(uri, name, version, size, from, to)));
            }
            if (status != HttpURLConnection.HTTP_OK) {
                reply.disconnect();
                reply = get(uri, name, null);
            }
            return Optional.of(download(reply, name));
        } finally {
            reply.disconnect();
        }
    }

    private ResumingStream.Connection connect(URI uri, String name, String version, long size, long from, long to)
            throws IOException {
        String range = from + "-" + (to - 1);
        HttpURLConnection reply = get(uri, name, range);
        // A server may answer with the whole file where that is what was asked for, and with less than a long range.
        boolean inPlace = reply.getResponseCode() == HttpURLConnection.HTTP_OK
                ? from == 0 && reply.getContentLengthLong() == size
                : String.valueOf(reply.getHeaderField("Content-Range")).matches("bytes " + from + "-\\d+/" + size);
        if (!inPlace || !version.equals(versionOf(reply))) {
            reply.disconnect();
            throw Retries.changed(name);
        }
        return new ResumingStream.Connection(reply.getInputStream(), reply::disconnect);
    }

    private InputFile download(HttpURLConnection reply, String name) throws IOException {
        if (reply.getResponseCode() != HttpURLConnection.HTTP_OK) {
            throw refused(name, reply.getResponseCode());
        }
        Path path = Files.createTempFile(Files.createDirectories(scratch), "download", null);
        long room = Files.getFileStore(path).getUsableSpace() / 2;
        // The name goes at once, and the space when the collector finds the channel unused.
        FileChannel copy = FileChannel.open(
                path, StandardOpenOption.READ, StandardOpenOption.WRITE, StandardOpenOption.DELETE_ON_CLOSE);
        try {
            InputStream body = reply.getInputStream();
            OutputStream target = Channels.newOutputStream(copy);
            byte[] buffer = new byte[COPY_BYTES];
            long size = 0;
            for (int count = body.read(buffer); count >= 0; count = body.read(buffer)) {
                size += count;
                if (size > room) {
                    throw RowanException.invalid("[%s] is not served by ranges, and its copy would take more than half "
                            + "of the free disk space", name);
                }
                target.write(buffer, 0, count);
            }
            if (size < reply.getContentLengthLong()) {
                throw new EOFException("The connection ended after " + size + " bytes");
            }
            return new InputFile(name, size, (from, to) -> new ChannelRange(copy, from, to, () -> {}));
        } catch (IOException | RuntimeException e) {
            copy.close();
            throw e;
        }
    }

    /** Follows redirects, and gives a success, a 404 or a 416. */
    private HttpURLConnection get(URI first, String name, @Nullable String range) throws IOException {
        URI uri = first;
        for (int redirects = 0; redirects <= MAX_REDIRECTS; redirects++) {
            HttpURLConnection reply = request(uri, range);
            int status = reply.getResponseCode();
            if (status / 100 == 2 || status == HttpURLConnection.HTTP_NOT_FOUND || status == RANGE_NOT_SATISFIABLE) {
                return reply;
            }
            String next = reply.getHeaderField("Location");
            reply.disconnect();
            if (Retries.mayPass(status)) {
                throw new IOException("HTTP " + status);
            }
            if (!REDIRECTS.contains(status) || next == null) {
                throw refused(name, status);
            }
            uri = resolve(uri, next, name);
        }
        throw RowanException.invalid("[%s] redirects more than %d times", name, MAX_REDIRECTS);
    }

    private HttpURLConnection request(URI uri, @Nullable String range) throws IOException {
        hosts.check(uri);
        HttpURLConnection request = (HttpURLConnection) uri.toURL().openConnection();
        request.setInstanceFollowRedirects(false);
        request.setConnectTimeout((int) Retries.SILENCE.toMillis());
        request.setReadTimeout((int) Retries.SILENCE.toMillis());
        request.setRequestProperty("Accept", "*/*");
        if (credentials.uris().stream().anyMatch(own -> AllowedHosts.sameOrigin(own, uri))) {
            credentials.headers().forEach((header, value) -> {
                if (!header.equalsIgnoreCase("Range")) {
                    request.setRequestProperty(header, value);
                }
            });
        }
        request.setRequestProperty("Accept-Encoding", "identity");
        if (range != null) {
            request.setRequestProperty("Range", "bytes=" + range);
        }
        return request;
    }

    private static URI resolve(URI base, String reference, String name) {
        try {
            URI uri = base.resolve(new URI(reference.replace(" ", "%20")));
            if (String.valueOf(uri.getScheme()).matches("(?i)https?") && uri.getPort() <= Character.MAX_VALUE) {
                return uri;
            }
        } catch (URISyntaxException _) {
            // Its message would repeat the URL.
        }
        throw RowanException.invalid("[%s] is, or redirects to, something other than an http or https URL", name);
    }

    private static @Nullable String versionOf(HttpURLConnection reply) {
        String tag = reply.getHeaderField("ETag");
        return tag != null ? tag : reply.getHeaderField("Last-Modified");
    }

    private static RowanException refused(String name, int status) {
        boolean denied = status == HttpURLConnection.HTTP_UNAUTHORIZED || status == HttpURLConnection.HTTP_FORBIDDEN;
        return RowanException.invalid("Cannot read [%s]: the server answered HTTP %d%s", name, status,
                denied ? ". Check httpAuthenticationUsername and httpAuthenticationPassword" : "");
    }
}
