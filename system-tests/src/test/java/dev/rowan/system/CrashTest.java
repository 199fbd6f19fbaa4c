package dev.rowan.system;

import static org.assertj.core.api.Assertions.assertThat;

import dev.rowan.standalone.RowanClient;
import dev.rowan.standalone.RowanProcess;
import dev.rowan.system.testing.Rowans;
import dev.rowan.system.testing.Sales;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(300)
class CrashTest {
    private static final int FILE_ROWS = 1_000_000;
    private static final int FILES = 8;

    @Test
    void aLoadThatIsKilledLeavesTheTableAsItWasAndThenFinishesOnce(@TempDir Path folder) throws IOException {
        Path input = Rowans.input(folder);
        List<Path> files = new ArrayList<>(List.of(Sales.write(input.resolve("0.csv"), FILE_ROWS)));
        Sales.Totals before = Sales.Totals.of(100);
        Sales.Totals after = before.plus(Sales.Totals.of(FILE_ROWS));
        while (files.size() < FILES) {
            files.add(Files.createLink(input.resolve(files.size() + ".csv"), files.getFirst()));
            after = after.plus(Sales.Totals.of(FILE_ROWS));
        }

        String task;
        try (RowanProcess first = Rowans.standalone(folder)) {
            Sales sales = new Sales(first.client(), "sales");
            sales.append(Sales.write(input.resolve("small.csv"), 100));
            task = first.client().submit(sales.spec(true, files));
            while (first.client().report(task).at("/rowStats/buildSegments/processed").asLong() == 0) {
                LockSupport.parkNanos(Duration.ofMillis(10).toNanos());
            }
            first.kill();
        }

        try (RowanProcess second = Rowans.standalone(folder)) {
            RowanClient rowan = second.client();
            Sales sales = new Sales(rowan, "sales");
            Set<Sales.Totals> seen = new HashSet<>();
            rowan.await(task, () -> seen.add(sales.totals()));

            assertThat(seen).isSubsetOf(before, after);
            assertThat(sales.totals()).isEqualTo(after);
            assertThat(rowan.log(task)).contains("Attempt 2").containsOnlyOnce("Committed");
        }
    }
}
