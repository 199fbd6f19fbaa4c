package dev.rowan.benchmarks.compare;

import java.io.IOException;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A database in the comparison. */
interface Contender extends AutoCloseable {
    String name();

    /** Returns once the rows are durable and queryable. */
    void load(InputFile input) throws Exception;

    boolean canRun(Workload.Query query);

    /** Returns once the whole answer has arrived. Turning it into rows is left for later, and so is not timed. */
    Supplier<List<List<@Nullable Object>>> run(Workload.Query query, long seed) throws Exception;

    @Override
    void close() throws IOException, SQLException;
}
