package dev.rowan.standalone.demo;

import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.SplittableRandom;

/** Invented visits to a web shop. */
final class SampleEvents {
    private static final Instant START = Instant.parse("2025-01-06T00:00:00Z");
    private static final Duration SPAN = Duration.ofDays(7);
    private static final List<String> COUNTRIES = List.of("US", "IN", "DE", "BR", "JP", "GB", "FR", "NG", "MX", "NZ");
    private static final List<String> DEVICES = List.of("phone", "desktop", "tablet");
    private static final List<String> ACTIONS = List.of("view", "search", "add_to_cart", "purchase");
    private static final int VISITORS = 200_000;
    private static final int PRODUCTS = 5_000;
    private static final int MAX_CENTS = 20_000;

    private SampleEvents() {}

    record Visit(
            long time, String country, String device, String action, String product, int visitor, double revenue) {}

    /** A week of them, as CSV. */
    static void write(Path file, int rows) throws IOException {
        SplittableRandom random = new SplittableRandom(1);
        try (Writer out = Files.newBufferedWriter(file)) {
            out.write("time,country,device,action,product,visitor,revenue\n");
            for (int row = 0; row < rows; row++) {
                Visit visit = visit(START.toEpochMilli() + SPAN.toMillis() * row / rows, random);
                out.write(visit.time() + "," + visit.country() + "," + visit.device() + "," + visit.action() + ","
                        + visit.product() + "," + visit.visitor() + "," + visit.revenue() + "\n");
            }
        }
    }

    static Visit visit(long time, SplittableRandom random) {
        String action = ACTIONS.get(skewed(random, ACTIONS.size()));
        return new Visit(
                time,
                COUNTRIES.get(skewed(random, COUNTRIES.size())),
                DEVICES.get(skewed(random, DEVICES.size())),
                action,
                "product-" + skewed(random, PRODUCTS),
                random.nextInt(VISITORS),
                action.equals("purchase") ? random.nextInt(MAX_CENTS) / 100.0 : 0);
    }

    /** Low numbers are the common ones, as in real traffic. */
    private static int skewed(SplittableRandom random, int bound) {
        return (int) (random.nextDouble() * random.nextDouble() * bound);
    }
}
