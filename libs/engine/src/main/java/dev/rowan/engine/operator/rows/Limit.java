package dev.rowan.engine.operator.rows;

import dev.rowan.engine.exec.BatchConsumer;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.RowSource;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.vector.Batch;

/** Keeps a range of a source's rows, and stops reading once it has them. */
public final class Limit implements BatchConsumer {
    /** No more rows than this are few enough to be buffered. */
    private static final int FEW_ROWS = 1 << 16;

    private final BatchConsumer consumer;
    private long toSkip;
    private long toGive;
    private boolean wanted = true;

    private Limit(BatchConsumer consumer, long offset, long limit) {
        this.consumer = consumer;
        this.toSkip = offset;
        this.toGive = limit;
    }

    public static RowSource of(RowSource input, long offset, long limit, Execution execution) {
        if (offset == 0 && limit == Plan.NO_LIMIT) {
            return input;
        }
        return RowSource.of(limit == 0 ? 0 : 1, limit <= FEW_ROWS, consumer -> _ -> {
            Limit range = new Limit(consumer, offset, limit);
            execution.stream(input, range);
            return range.wanted;
        });
    }

    @Override
    public boolean accept(Batch batch) {
        int skipped = (int) Math.min(toSkip, batch.size());
        int given = (int) Math.min(toGive, batch.size() - skipped);
        toSkip -= skipped;
        toGive -= given;
        if (given == batch.size()) {
            wanted = consumer.accept(batch);
        } else if (given > 0) {
            wanted = consumer.accept(batch.select(Rows.sequence(skipped, given, batch.scratch()), given));
        }
        return wanted && toGive > 0;
    }
}
