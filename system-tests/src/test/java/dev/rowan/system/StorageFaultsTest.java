package dev.rowan.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.rowan.service.FreePorts;
import dev.rowan.service.Settings;
import dev.rowan.standalone.RowanProcess;
import dev.rowan.system.testing.Balancer;
import dev.rowan.system.testing.Programs;
import dev.rowan.system.testing.Rowans;
import dev.rowan.system.testing.Sales;
import dev.rowan.system.testing.SeaweedFs;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** One Rowan, with deep storage on S3 and its home on a small file system that only it has mounted. */
@EnabledOnOs(OS.LINUX)
@Timeout(900)
class StorageFaultsTest {
    private static final int ROWS = 5_000;
    private static final List<String> OWN_MOUNTS = List.of("unshare", "--map-root-user", "--mount");
    private static final Duration PATIENCE = Duration.ofMinutes(3);
    private static SeaweedFs s3;
    private static Balancer network;
    private static RowanProcess rowan;
    private static Path input;
    private static Path log;
    /** As the process sees it. */
    private static Path home;

    private final Map<Sales, List<Path>> copies = new HashMap<>();

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        assumeTrue(Programs.run(Stream.concat(OWN_MOUNTS.stream(), Stream.of("true")).toList()).status() == 0,
                "This user may not create namespaces");
        s3 = new SeaweedFs(folder.resolve("s3"));
        network = new Balancer("127.0.0.1", 0);
        reconnect();
        input = Sales.write(Rowans.input(folder).resolve("sales.csv"), ROWS);
        Path mountPoint = folder.resolve("home");
        List<String> mounted = new ArrayList<>(OWN_MOUNTS);
        mounted.addAll(List.of("sh", "-c", "mount -t tmpfs -o size=128m disk \"$0\" && exec \"$@\"", "" + mountPoint));
        rowan = RowanProcess.startUnder(mounted, mountPoint, FreePorts.find(1).getFirst(), Map.of(
                Settings.PRACTICE, "false",
                Settings.INPUT_ROOTS, input.getParent().toString(),
                Settings.DEEP_STORAGE, "s3://" + SeaweedFs.BUCKET + "/deep",
                "ROWAN_S3_ENDPOINT", "http://127.0.0.1:" + network.port(),
                "ROWAN_S3_ACCESS_KEY_ID", SeaweedFs.KEY_ID,
                "ROWAN_S3_SECRET_ACCESS_KEY", SeaweedFs.SECRET), "start").awaitReady();
        log = mountPoint.resolve("log");
        home = Path.of("/proc/" + rowan.pid() + "/root" + mountPoint);
    }

    private static void reconnect() {
        network.add(new InetSocketAddress(InetAddress.getLoopbackAddress(), s3.port()));
    }

    @AfterAll
    static void stop() throws IOException {
        if (rowan != null) {
            rowan.kill();
        }
        if (s3 != null) {
            s3.close();
            network.close();
        }
    }

    @Test
    void aCopyThatIsOverwrittenWhileItIsMappedIsFetchedAgain() throws IOException {
        Sales sales = loaded("corrupt");
        assertThat(sales.totals()).isEqualTo(Sales.Totals.of(ROWS));
        for (Path copy : copies.get(sales)) {
            try (FileChannel file = FileChannel.open(copy, StandardOpenOption.WRITE)) {
                file.write(ByteBuffer.wrap("x".repeat((int) file.size() / 2).getBytes(UTF_8)), 64);
            }
            await().atMost(PATIENCE).until(() -> Files.readString(log).contains(copy.getFileName() + "] has been"));
        }

        assertThat(sales.totals()).isEqualTo(Sales.Totals.of(ROWS));
    }

    @Test
    void aCopyThatIsCutShortWhileItIsMappedIsFetchedAgain() throws IOException {
        Sales sales = loaded("truncated");
        assertThat(sales.totals()).isEqualTo(Sales.Totals.of(ROWS));

        truncateCopiesOf(sales);

        assertThat(sales.totals()).isEqualTo(Sales.Totals.of(ROWS));
    }

    @Test
    void aFileThatIsDamagedInDeepStorageTooIsNamedUntilItIsRestored(@TempDir Path backup) throws IOException {
        Sales sales = loaded("lost");
        Path copy = copies.get(sales).getFirst();
        Path object = backup.resolve(URLDecoder.decode(copy.getFileName().toString(), UTF_8));
        Files.createDirectories(object.getParent());
        byte[] whole = Files.readAllBytes(copy);
        Files.write(object, Arrays.copyOf(whole, whole.length / 2));
        s3.upload(backup, "deep");
        truncateCopiesOf(sales);

        assertThatThrownBy(sales::totals).hasMessageContainingAll(copy.getFileName().toString(), "is corrupt");

        Files.write(object, whole);
        s3.upload(backup, "deep");
        assertThat(sales.totals()).isEqualTo(Sales.Totals.of(ROWS));
    }

    @Test
    void withoutS3WhatIsCachedIsAnsweredAndTheRestSaysWhyNot() throws IOException {
        Sales cached = loaded("cached");
        Sales distant = loaded("distant");
        truncateCopiesOf(distant);
        network.cut();
        try {
            String load = rowan.client().submit(cached.spec(true, List.of(input)));

            assertThat(cached.totals()).isEqualTo(Sales.Totals.of(ROWS));
            assertThatThrownBy(distant::totals).hasMessageContaining("cannot be read from deep storage");
            assertThatThrownBy(() -> rowan.client().await(load, () -> {})).hasMessageContaining("s3://lake/deep");
        } finally {
            reconnect();
        }

        assertThat(distant.totals()).isEqualTo(Sales.Totals.of(ROWS));
        cached.append(input);
        assertThat(cached.totals()).isEqualTo(Sales.Totals.of(ROWS).plus(Sales.Totals.of(ROWS)));
    }

    @Test
    void aFullDiskRefusesLoadsButNotQueriesUntilThereIsRoom() throws IOException {
        Sales sales = loaded("cramped");
        await().atMost(PATIENCE).until(() -> Files.readString(log).contains("The embedded Kafka is at"));
        Path ballast = home.resolve("ballast");
        try (OutputStream out = Files.newOutputStream(ballast)) {
            assertThatThrownBy(() -> out.write(new byte[128 << 20])).hasMessageContaining("No space left");

            assertThatThrownBy(() -> sales.append(input)).hasMessageMatching("(?s).*(No space left|disk is full).*");
            await().atMost(PATIENCE).until(() -> Files.readString(log).contains("The embedded Kafka has failed"));
            assertThat(sales.totals()).isEqualTo(Sales.Totals.of(ROWS));
        } finally {
            Files.delete(ballast);
        }

        await().atMost(PATIENCE).until(() -> Files.readString(log).split("The embedded Kafka is at").length > 2);
        sales.append(input);
        assertThat(sales.totals()).isEqualTo(Sales.Totals.of(ROWS).plus(Sales.Totals.of(ROWS)));
    }

    private Sales loaded(String table) throws IOException {
        List<Path> before = allCopies();
        Sales sales = new Sales(rowan.client(), table);
        sales.append(input);
        copies.put(sales, allCopies().stream().filter(copy -> !before.contains(copy)).toList());
        assertThat(copies.get(sales)).isNotEmpty();
        return sales;
    }

    private static List<Path> allCopies() throws IOException {
        try (Stream<Path> files = Files.list(home.resolve("segment-cache/copies"))) {
            return files.toList();
        }
    }

    private void truncateCopiesOf(Sales sales) throws IOException {
        for (Path copy : copies.get(sales)) {
            Files.write(copy, new byte[0]);
        }
    }
}
