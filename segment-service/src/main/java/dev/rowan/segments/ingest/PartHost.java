package dev.rowan.segments.ingest;

import com.google.common.hash.Hasher;
import com.google.common.hash.Hashing;
import dev.rowan.connectors.format.Portion;
import dev.rowan.connectors.remote.Cancellation;
import dev.rowan.connectors.source.InputFile;
import dev.rowan.connectors.source.InputSources;
import dev.rowan.contracts.spec.IndexSpec;
import dev.rowan.contracts.task.PartRunner;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.exec.Engine;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.json.JsonMapper;

/** Runs parts of loads on this node, for itself or for another. */
@RestController
class PartHost implements PartRunner {
    /** Parts take no task slot, or two tasks could each wait for the other's node. */
    private static final int MAX_RUNNING = 8;
    /** How long a part goes on when nobody asks after it. */
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private final Map<String, RunningPart> parts = new ConcurrentHashMap<>();
    private final BatchLoader loader;
    private final InputSources sources;
    private final Engine engine;

    PartHost(BatchLoader loader, InputSources sources, Engine engine) {
        this.loader = loader;
        this.sources = sources;
        this.engine = engine;
    }

    static String digest(List<InputFile> files) {
        Hasher digest = Hashing.sha256().newHasher();
        for (InputFile file : files) {
            digest.putUnencodedChars(file.name()).putLong(file.size());
            digest.putLong(file.table() == null ? -1 : file.table().version());
        }
        return digest.hash().toString();
    }

    @Override
    public synchronized void start(PartRunner.Part part) {
        if (parts.values().stream().filter(RunningPart::isRunning).count() >= MAX_RUNNING) {
            throw new RowanException(RowanException.Category.CAPACITY_EXCEEDED, "The node is busy with other parts");
        }
        start(part, spec -> listAgain(spec, part));
    }

    /** @param listing gives all the load's files */
    void start(PartRunner.Part part, Function<IndexSpec, List<InputFile>> listing) {
        RunningPart running = new RunningPart(engine.start());
        parts.put(part.id(), running);
        Thread.ofPlatform().daemon().name("rowan-part").start(() -> running.run(() -> {
            IndexSpec spec = IndexSpec.parse(JsonMapper.shared().readTree(part.payload()));
            List<InputFile> files = Cancellation.during(running.execution(), () -> listing.apply(spec));
            return loader.writePart(spec, files, new Portion(part.fromByte(), part.toByte()), part.lookups(), running);
        }));
        Thread.startVirtualThread(() -> {
            while (!running.lapse(PATIENCE)) {
                LockSupport.parkNanos(PATIENCE.toNanos() / 4);
            }
            parts.remove(part.id());
        });
    }

    /** Listing here keeps this node within its own guards. A refusal says nothing of the input, only of the node. */
    private List<InputFile> listAgain(IndexSpec spec, PartRunner.Part part) {
        String problem = "it sees other files";
        try {
            List<InputFile> files = sources.list(spec.source());
            if (digest(files).equals(part.listing())) {
                return files;
            }
        } catch (RowanException e) {
            problem = e.getMessage();
        }
        throw new RowanException(RowanException.Category.SERVICE_UNAVAILABLE, "The node cannot help: " + problem);
    }

    @Override
    public Status status(String id) {
        RunningPart running = parts.get(id);
        if (running == null) {
            throw new RowanException(RowanException.Category.NOT_FOUND, "The node has lost the part");
        }
        return running.status();
    }

    @Override
    public void discard(String id) {
        Optional.ofNullable(parts.get(id)).ifPresent(RunningPart::discard);
    }
}
