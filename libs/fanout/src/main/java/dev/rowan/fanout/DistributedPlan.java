package dev.rowan.fanout;

import static java.util.Objects.requireNonNull;

import dev.rowan.contracts.scan.Fragment;
import dev.rowan.contracts.scan.QueryOptions;
import dev.rowan.engine.exec.BatchConsumer;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.RowSource;
import dev.rowan.engine.operator.PlanInputs;
import dev.rowan.engine.operator.PlanRunner;
import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.plan.Plans;
import dev.rowan.engine.scan.SegmentSlice;
import dev.rowan.engine.table.Catalog;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.BatchBuilder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One plan while it runs on a cluster: the fragments and broadcast rows behind the inputs of its remainder. */
final class DistributedPlan implements PlanSplitter.Inputs, PlanInputs {
    private static final long MAX_BROADCAST_BYTES = 32 << 20;
    /** A broadcast is also at most this share of the memory at which operators spill. */
    private static final int BROADCAST_SHARE = 8;

    private final Catalog catalog;
    private final QueryOptions options;
    private final Exchange exchange;
    private final Execution execution;
    private final Map<String, Plan> fragments = new HashMap<>();
    private final Map<String, List<Batch>> broadcasts = new HashMap<>();

    DistributedPlan(Catalog catalog, QueryOptions options, Exchange exchange, Execution execution) {
        this.catalog = catalog;
        this.options = options;
        this.exchange = exchange;
        this.execution = execution;
    }

    void execute(Plan plan, BatchConsumer consumer) {
        run(new PlanSplitter(this).remainder(plan), consumer);
    }

    private void run(Plan remainder, BatchConsumer consumer) {
        execution.stream(new PlanRunner(execution, this).open(remainder), consumer);
    }

    @Override
    public Plan.Input gather(Plan fragment) {
        String name = "fragment " + fragments.size();
        fragments.put(name, fragment);
        return new Plan.Input(name, fragment.types());
    }

    @Override
    public Optional<Plan.Input> delegate(Plan whole) {
        return exchange.keepWhole(whole, SegmentTimes.segmentsRead(whole, catalog))
                ? Optional.of(gather(whole))
                : Optional.empty();
    }

    @Override
    public Optional<Plan.Input> broadcast(Plan remainder) {
        long maxBytes = Math.min(MAX_BROADCAST_BYTES, execution.engine().memory().spillThreshold() / BROADCAST_SHARE);
        BatchBuilder rows = new BatchBuilder(remainder.types());
        run(remainder, batch -> {
            rows.add(batch);
            return rows.bytes() <= maxBytes;
        });
        exchange.stopCalls();
        if (rows.bytes() > maxBytes || !execution.reserve().tryResize(rows.bytes())) {
            return Optional.empty();
        }
        String name = "broadcast " + broadcasts.size();
        broadcasts.put(name, List.of(rows.build()));
        return Optional.of(new Plan.Input(name, remainder.types()));
    }

    @Override
    public RowSource input(Plan.Input input) {
        Plan fragment = fragments.get(input.name());
        if (fragment == null) {
            return RowSource.of(requireNonNull(broadcasts.get(input.name())));
        }
        Map<String, List<Batch>> sent = new HashMap<>();
        for (Plan.Input read : Plans.find(fragment, Plan.Input.class)) {
            sent.put(read.name(), requireNonNull(broadcasts.get(read.name())));
        }
        return exchange.open(
                new Fragment(fragment, SegmentTimes.segmentsRead(fragment, catalog), sent, options), execution);
    }

    @Override
    public List<SegmentSlice> segments(Plan.Scan scan) {
        throw new IllegalStateException("The scan of [" + scan.table() + "] was left out of the fragments");
    }
}
