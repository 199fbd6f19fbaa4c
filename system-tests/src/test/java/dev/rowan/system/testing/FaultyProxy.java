package dev.rowan.system.testing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.primitives.Bytes;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/** Passes HTTP requests to a loopback port, and spoils every other try of each one, starting with the first. */
public final class FaultyProxy implements AutoCloseable {
    private static final String END_OF_HEAD = "\r\n\r\n";

    public enum Fault { UNAVAILABLE, ANSWER_LOST, ANSWER_CUT_SHORT }

    private final Listener listener;
    private final int target;
    private final Map<String, Integer> tries = new ConcurrentHashMap<>();
    private final Map<String, Integer> faultsByMethod = new ConcurrentHashMap<>();
    private final Set<Fault> injected = ConcurrentHashMap.newKeySet();

    public FaultyProxy(int target) throws IOException {
        this.target = target;
        listener = new Listener("127.0.0.1", 0, this::serve);
    }

    public String url() {
        return "http://127.0.0.1:" + listener.port();
    }

    public Set<Fault> injected() {
        return injected;
    }

    /** Each as its method and its target. */
    public Set<String> requests() {
        return tries.keySet();
    }

    private void serve(Socket client) throws IOException {
        InputStream in = new BufferedInputStream(client.getInputStream());
        OutputStream out = client.getOutputStream();
        List<String> head = readHead(in);
        if (head.removeIf(line -> line.equalsIgnoreCase("Expect: 100-continue"))) {
            out.write(("HTTP/1.1 100 Continue" + END_OF_HEAD).getBytes(ISO_8859_1));
        }
        byte[] body = in.readNBytes(contentLength(head));
        Fault fault = faultFor(head.getFirst());
        if (fault == Fault.UNAVAILABLE) {
            out.write(withClose(List.of("HTTP/1.1 503 Slow Down", "Content-Length: 0")));
        } else {
            byte[] answer = forward(head, body);
            out.write(answer, 0, fault == null ? answer.length : fault == Fault.ANSWER_LOST ? 0 : cut(answer));
        }
    }

    /** Each method meets the faults in turn. */
    private Fault faultFor(String requestLine) {
        if (tries.merge(requestLine.replace(" HTTP/1.1", ""), 1, Integer::sum) % 2 == 0) {
            return null;
        }
        int turn = faultsByMethod.merge(requestLine.substring(0, requestLine.indexOf(' ')), 1, Integer::sum) - 1;
        Fault fault = Fault.values()[turn % Fault.values().length];
        injected.add(fault);
        return fault;
    }

    private byte[] forward(List<String> head, byte[] body) throws IOException {
        try (Socket upstream = new Socket(InetAddress.getLoopbackAddress(), target)) {
            upstream.getOutputStream().write(withClose(head));
            upstream.getOutputStream().write(body);
            InputStream in = new BufferedInputStream(upstream.getInputStream());
            List<String> answer = readHead(in);
            // The server can keep a connection open after a refusal, though it was asked to close it.
            int length = contentLength(answer);
            return Bytes.concat(withClose(answer), length > 0 ? in.readNBytes(length) : in.readAllBytes());
        }
    }

    /** In the middle of the body. */
    private static int cut(byte[] answer) {
        int body = new String(answer, ISO_8859_1).indexOf(END_OF_HEAD) + END_OF_HEAD.length();
        return (body + answer.length) / 2;
    }

    private static List<String> readHead(InputStream in) throws IOException {
        StringBuilder head = new StringBuilder();
        while (head.indexOf(END_OF_HEAD, head.length() - END_OF_HEAD.length()) < 0) {
            int next = in.read();
            if (next < 0) {
                throw new EOFException();
            }
            head.append((char) next);
        }
        return new ArrayList<>(head.toString().strip().lines().toList());
    }

    private static int contentLength(List<String> head) {
        return head.stream()
                .filter(line -> line.matches("(?i)Content-Length:.*"))
                .mapToInt(line -> Integer.parseInt(line.replaceAll("\\D", "")))
                .sum();
    }

    /** One request to a connection, so that the end of the stream is the end of the answer. */
    private static byte[] withClose(List<String> head) {
        return head.stream()
                .filter(line -> !line.matches("(?i)Connection:.*"))
                .collect(Collectors.joining("\r\n", "", "\r\nConnection: close" + END_OF_HEAD))
                .getBytes(ISO_8859_1);
    }

    @Override
    public void close() throws IOException {
        listener.close();
    }
}
