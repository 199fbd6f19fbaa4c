package dev.rowan.benchmarks.streams;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowan.engine.vector.Hashes;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;

/** Synthetic events of a job site, as JSON of about 300 bytes, or padded with fields that no table keeps. */
final class Events {
    /** Every event begins so, and then has thirteen digits. */
    private static final String START = "{\"ts\":";
    private static final int POOL_BYTES = 64 << 20;
    private static final String[] DEVICES = {"phone", "desktop", "tablet", "tv"};
    private static final String[] BROWSERS = {"Chrome", "Safari", "Edge", "Firefox", "Samsung", "Opera", "Brave"};
    private static final String[] CHANNELS =
            {"search", "direct", "email", "social", "partner", "push", "display", "sms"};
    private static final String[] JOBS = {"nurse", "driver", "engineer", "teacher", "cashier", "welder", "analyst"};

    private final SplittableRandom random = new SplittableRandom(1);
    private final int bytes;

    Events(int bytes) {
        this.bytes = bytes;
    }

    byte[] next(long time) {
        int tenant = skewed(2000);
        int country = skewed(200);
        int page = skewed(500_000);
        double kind = random.nextDouble();
        StringBuilder json = new StringBuilder(START).append(time)
                .append(",\"tenant_id\":").append(tenant)
                .append(",\"campaign\":\"campaign-").append(tenant).append('-').append(skewed(25))
                .append("\",\"country\":\"").append((char) ('A' + country % 26)).append((char) ('A' + country / 26))
                .append("\",\"device\":\"").append(pick(DEVICES))
                .append("\",\"browser\":\"").append(pick(BROWSERS))
                .append("\",\"channel\":\"").append(pick(CHANNELS))
                .append("\",\"event_type\":\"").append(kind < 0.85 ? "view" : kind < 0.98 ? "click" : "apply")
                .append("\",\"url\":\"/jobs/").append(JOBS[page % JOBS.length]).append('/').append(hex(page))
                .append("\",\"referrer\":")
                .append(random.nextInt(10) < 6 ? null : "\"site" + skewed(5000) + ".example\"")
                .append(",\"user_id\":").append(Hashes.mix(random.nextInt(2_000_000)) >>> 12)
                .append(",\"status\":").append(random.nextInt(10) < 9 ? 200 : 404)
                .append(",\"latency_ms\":").append(5 + (int) (120 * random.nextExponential()))
                .append(",\"size_bytes\":").append(200 + skewed(2_000_000))
                .append(",\"revenue\":")
                .append(kind < 0.85 ? null : Math.round(150 * random.nextExponential()) / 100.0);
        for (int field = 0; json.length() < bytes; field++) {
            json.append(",\"detail_").append(field).append("\":{\"id\":").append(random.nextInt(1_000_000))
                    .append(",\"tags\":[\"").append(pick(JOBS)).append("\",\"").append(pick(CHANNELS))
                    .append("\"],\"text\":\"").repeat(hex(random.nextInt()) + " ", 8).append("\"}");
        }
        return json.append('}').toString().getBytes(UTF_8);
    }

    /** Events to send over and over, as making each anew would take the cores from the database. */
    List<byte[]> pool() {
        List<byte[]> pool = new ArrayList<>();
        for (int size = 0; size < POOL_BYTES; size += pool.getLast().length) {
            pool.add(next(System.currentTimeMillis()));
        }
        return pool;
    }

    /** Changes an event's time in place. */
    static void stamp(byte[] event, byte[] digits) {
        System.arraycopy(digits, 0, event, START.length(), digits.length);
    }

    private String pick(String[] values) {
        return values[skewed(values.length) - 1];
    }

    /** From 1 to the limit, and mostly small. */
    private int skewed(int limit) {
        return (int) Math.pow(limit + 1, random.nextDouble());
    }

    private static String hex(int value) {
        return HexFormat.of().toHexDigits(Hashes.mix(value));
    }
}
