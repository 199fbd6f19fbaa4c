package dev.rowan.contracts.spec;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a load's bytes come from. */
public sealed interface InputSourceSpec {
    record Inline(String data) implements InputSourceSpec {}

    /** @param snapshotVersion null for the latest */
    record Delta(String tablePath, @Nullable DeltaFilter filter, @Nullable Long snapshotVersion)
            implements InputSourceSpec {}

    /** The listed files, and those below {@code baseDir} whose names match the wildcard {@code filter}. */
    record Local(@Nullable String baseDir, String filter, List<String> files) implements InputSourceSpec {}
}
