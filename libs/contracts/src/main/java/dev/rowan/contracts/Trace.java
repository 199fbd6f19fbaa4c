package dev.rowan.contracts;

import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.slf4j.MDC;

/** The id that the log lines of one request share across services. It travels in W3C's {@code traceparent} header. */
public record Trace(String id) {
    public static final String HEADER = "traceparent";
    private static final String LOG_FIELD = "traceId";
    private static final Pattern PARENT = Pattern.compile("[0-9a-f]{2}-(?!0{32})([0-9a-f]{32})-[0-9a-f]{16}-.+");
    private static final HexFormat HEX = HexFormat.of();

    /** Continues the caller's trace. As the standard asks, a header that is malformed begins a new one. */
    public static Trace from(@Nullable String header) {
        if (header != null) {
            Matcher parent = PARENT.matcher(header);
            if (parent.matches()) {
                return new Trace(parent.group(1));
            }
        }
        return new Trace(randomHex() + randomHex());
    }

    /** This thread's trace, or a new one for work that no request caused. */
    public static Trace current() {
        String id = MDC.get(LOG_FIELD);
        return id == null ? from(null) : new Trace(id);
    }

    /** Makes this the thread's trace until the result is closed. */
    public MDC.MDCCloseable enter() {
        return MDC.putCloseable(LOG_FIELD, id);
    }

    /** For work that another thread does on behalf of this trace. */
    public Runnable around(Runnable work) {
        return () -> {
            try (var _ = enter()) {
                work.run();
            }
        };
    }

    /** The header of an outgoing call. */
    public String header() {
        return "00-" + id + "-" + randomHex() + "-00";
    }

    private static String randomHex() {
        return HEX.toHexDigits(ThreadLocalRandom.current().nextLong());
    }
}
