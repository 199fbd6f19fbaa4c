package dev.rowan.connectors.read;

import dev.rowan.engine.exec.Execution;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** A load's input, whatever its source and format. */
public interface RecordSource {
    /** Reads it all on every core. Each thread gets one consumer. A single thread reads in the input's order. */
    void read(Execution execution, Supplier<Consumer<Records>> consumers);

    /** Any thread may ask. */
    long bytesRead();

    long totalBytes();

    /** Among the fields read so far, those that the input itself declares to be dates or timestamps. */
    default Set<String> timeFields() {
        return Set.of();
    }
}
