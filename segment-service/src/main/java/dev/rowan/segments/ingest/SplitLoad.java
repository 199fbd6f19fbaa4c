package dev.rowan.segments.ingest;

import dev.rowan.connectors.format.RecordSources;
import dev.rowan.connectors.source.InputFile;
import dev.rowan.contracts.spec.IndexSpec;
import dev.rowan.contracts.task.PartRunner;
import dev.rowan.contracts.task.TaskContext;
import dev.rowan.contracts.task.TaskProgress;
import dev.rowan.engine.error.RowanException;
import dev.rowan.segments.sink.SegmentStore;
import dev.rowan.service.ErrorReply;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** One load whose files several nodes read. It follows the parts, moves those that fail, and adds up their rows. */
final class SplitLoad {
    private static final Duration POLL = Duration.ofMillis(50);
    private static final String SELF = "this node";

    private final IndexSpec spec;
    private final String payload;
    private final List<InputFile> files;
    private final String listing;
    private final PartHost self;
    private final Map<String, PartRunner> nodes = new LinkedHashMap<>();
    private final List<Share> shares = new ArrayList<>();
    private final SegmentStore store;
    private final TaskContext context;

    /** A range of the input's bytes, and the try that is under way for it. */
    private static final class Share {
        final long from;
        final long to;
        /** The nodes that may still try it, of which the first is doing so. */
        final List<String> candidates;
        volatile TaskProgress progress = TaskProgress.NONE;
        @Nullable String tryId;
        PartRunner.@Nullable Written result;

        Share(long from, long to, List<String> candidates) {
            this.from = from;
            this.to = to;
            this.candidates = candidates;
        }
    }

    private SplitLoad(
            IndexSpec spec, String payload, List<InputFile> files, PartHost self, SegmentStore store,
                    TaskContext context) {
        this.spec = spec;
        this.payload = payload;
        this.files = files;
        this.self = self;
        this.store = store;
        this.context = context;
        listing = PartHost.digest(files);
        nodes.put(SELF, self);
    }

    /** Empty where the load is one part. Perfect rollup, hashes and ranges need all of a chunk's rows in one place. */
    static Optional<SplitLoad> of(
            IndexSpec spec, String payload, List<InputFile> files, Team team, SegmentStore store, TaskContext context) {
        Map<String, PartRunner> others = spec.partitioning().perfectRollup() ? Map.of() : team.others().get();
        List<Long> cuts = team.cuts(files, others.size() + 1, RecordSources.dividesFiles(spec.format()));
        if (cuts.size() <= 2) {
            return Optional.empty();
        }
        SplitLoad load = new SplitLoad(spec, payload, files, team.self(), store, context);
        load.nodes.putAll(others);
        for (int part = 0; part < cuts.size() - 1; part++) {
            List<String> candidates = new ArrayList<>(load.nodes.keySet());
            Collections.rotate(candidates, -part);
            load.shares.add(new Share(cuts.get(part), cuts.get(part + 1), candidates));
        }
        return Optional.of(load);
    }

    PartRunner.Written write(Map<String, Map<String, String>> lookups) {
        long totalBytes = files.stream().mapToLong(InputFile::size).sum();
        context.reportProgress(() -> ledger().progress(
                shares.stream().mapToLong(share -> share.progress.processedBytes()).sum(), totalBytes));
        try {
            while (true) {
                context.execution().checkpoint();
                shares.stream().filter(share -> share.result == null).forEach(share -> advance(share, lookups));
                ledger().checkTolerance();
                if (shares.stream().allMatch(share -> share.result != null)) {
                    break;
                }
                LockSupport.parkNanos(POLL.toNanos());
            }
        } finally {
            shares.stream().filter(share -> share.result == null).forEach(this::abandon);
        }
        ledger().checkSomeRowIsReadable();
        List<PartRunner.Written> parts = shares.stream().map(share -> Objects.requireNonNull(share.result)).toList();
        Set<String> emptyFields = new TreeSet<>(parts.getFirst().emptyFields());
        parts.forEach(part -> emptyFields.retainAll(part.emptyFields()));
        return new PartRunner.Written(parts.stream().flatMap(part -> part.segments().stream()).toList(), emptyFields);
    }

    private RowLedger ledger() {
        RowLedger total = BatchLoader.newLedger(spec);
        shares.forEach(share -> total.add(share.progress));
        return total;
    }

    private void advance(Share share, Map<String, Map<String, String>> lookups) {
        PartRunner.Status status;
        try {
            status = runnerOf(share).status(share.tryId == null ? start(share, lookups) : share.tryId);
        } catch (RuntimeException e) {
            retry(share, ErrorReply.of(e).errorMessage());
            return;
        }
        share.progress = status.progress();
        share.result = status.result();
        if (share.result != null) {
            share.result.segments()
                    .forEach(added -> context.onRollback(() -> store.delete(added.segment().storageKey())));
        } else if (status.failure() != null) {
            if (status.failure().category() == RowanException.Category.INVALID_INPUT) {
                // Any node would read the same bytes.
                throw RowanException.invalid("%s", status.failure().message());
            }
            retry(share, status.failure().message());
        }
    }

    private String start(Share share, Map<String, Map<String, String>> lookups) {
        String id = UUID.randomUUID().toString();
        share.tryId = id;
        PartRunner.Part part = new PartRunner.Part(id, payload, listing, share.from, share.to, lookups);
        context.log("Reading part %d on %s".formatted(shares.indexOf(share) + 1, share.candidates.getFirst()));
        if (share.candidates.getFirst().equals(SELF)) {
            self.start(part, _ -> files);
        } else {
            runnerOf(share).start(part);
        }
        return id;
    }

    private void retry(Share share, String reason) {
        abandon(share);
        String problem = "Part %d failed on %s: %s"
                .formatted(shares.indexOf(share) + 1, share.candidates.removeFirst(), reason);
        if (share.candidates.isEmpty()) {
            throw new RowanException(RowanException.Category.RUNTIME_FAILURE, problem + ". No node is left to try");
        }
        context.log(problem);
        share.progress = TaskProgress.NONE;
    }

    private void abandon(Share share) {
        String id = share.tryId;
        share.tryId = null;
        try {
            if (id != null) {
                runnerOf(share).discard(id);
            }
        } catch (RuntimeException _) {
            context.log("Cannot reach %s, which will drop its part by itself".formatted(share.candidates.getFirst()));
        }
    }

    private PartRunner runnerOf(Share share) {
        return Objects.requireNonNull(nodes.get(share.candidates.getFirst()));
    }
}
