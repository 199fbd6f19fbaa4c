package dev.rowan.connectors.remote;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.exec.Engine;
import dev.rowan.engine.exec.Execution;
import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class RetriesTest {
    @Test
    void cancellingEndsTheRetries() {
        RowanException reason = new RowanException(RowanException.Category.CANCELED, "Shut down");
        AtomicInteger tries = new AtomicInteger();

        try (Engine engine = new Engine(Path.of("unused")); Execution execution = engine.start()) {
            assertThatThrownBy(() -> Cancellation.during(execution, () -> Retries.run("read", () -> {
                if (tries.incrementAndGet() == 2) {
                    execution.cancel(reason);
                }
                throw new IOException("the connection was reset");
            }))).isSameAs(reason);
        }

        assertThat(tries).hasValue(2);
    }
}
