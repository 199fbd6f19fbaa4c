package dev.rowan.segments.sample;

import dev.rowan.connectors.source.InputSources;
import dev.rowan.contracts.access.Caller;
import dev.rowan.contracts.catalog.CatalogApi;
import dev.rowan.contracts.lookup.LookupStore;
import dev.rowan.contracts.spec.SamplerSpec;
import dev.rowan.contracts.spec.Secrets;
import dev.rowan.contracts.spec.StreamSamplerSpec;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.exec.Engine;
import dev.rowan.engine.exec.Execution;
import dev.rowan.engine.exec.MemoryBudget;
import dev.rowan.engine.type.Field;
import dev.rowan.engine.vector.Batch;
import dev.rowan.service.Settings;
import dev.rowan.service.connection.Watchdog;
import dev.rowan.service.kafka.KafkaClusters;
import jakarta.servlet.http.HttpServletRequest;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BiFunction;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Druid's sampler API. */
@RestController
class SamplerController {
    private static final int AT_ONCE = 2;
    /** Readers size their blocks by the budget, so a small one keeps them from reading far ahead. */
    private static final long MEMORY_BYTES = 32 << 20;

    private final Semaphore room = new Semaphore(AT_ONCE, true);
    private final InputSources sources;
    private final LookupStore lookups;
    private final CatalogApi catalog;
    private final KafkaClusters clusters;
    private final Watchdog watchdog;
    private final Path spillFolder;

    SamplerController(
            InputSources sources, LookupStore lookups, CatalogApi catalog, Watchdog watchdog, Settings settings,
            KafkaClusters clusters) {
        this.sources = sources;
        this.lookups = lookups;
        this.catalog = catalog;
        this.clusters = clusters;
        this.watchdog = watchdog;
        spillFolder = settings.home().resolve("spill");
    }

    @PostMapping(SamplerSpec.PATH)
    SampleReply sample(HttpServletRequest request) throws IOException, InterruptedException {
        JsonNode body = JsonMapper.shared().readTree(request.getInputStream());
        Caller caller = Caller.current();
        try {
            if (StreamSamplerSpec.isOne(body)) {
                caller.checkExternal();
                StreamSampler streams = new StreamSampler(clusters, caller.checkingLookups(lookups::entries));
                StreamSamplerSpec spec = StreamSamplerSpec.parse(body);
                return sample(spec.config().timeoutMillis(), (patience, work) -> streams.sample(spec, patience, work));
            }
            SamplerSpec spec = SamplerSpec.parse(body);
            caller.checkSource(spec.source());
            Sampler sampler =
                    new Sampler(sources, caller.checkingLookups(lookups::entries), table -> columnsOf(table, caller));
            return sample(spec.timeoutMillis(), (patience, work) -> sampler.sample(spec, patience, work));
        } catch (RowanException e) {
            throw new RowanException(e.category(), e.category() == RowanException.Category.TIMEOUT
                    ? "Sampling took longer than samplerConfig.timeoutMs allows"
                    : Secrets.in(body).hide(e.getMessage()));
        }
    }

    /** A proposal to append shows the table's columns and their types. */
    private List<Field> columnsOf(String table, Caller caller) {
        Long version = caller.mayRead(table) ? catalog.head().tables().get(table) : null;
        return version == null ? List.of() : catalog.table(table, version).table().fields();
    }

    private SampleReply sample(long timeoutMillis, BiFunction<Duration, Execution, SampleReply> sampling)
            throws InterruptedException {
        int cores = Runtime.getRuntime().availableProcessors();
        MemoryBudget memory = new MemoryBudget(MEMORY_BYTES, Long.MAX_VALUE);
        try (Engine engine = new Engine(spillFolder, cores, memory, Batch.MAX_ROWS);
                Execution execution = engine.start()) {
            watchdog.watch(execution, timeoutMillis);
            // A fifth of the time is kept for what follows the check of the guesses.
            Instant checkedBy = Instant.now().plusMillis(timeoutMillis / 5 * 4);
            if (!room.tryAcquire(timeoutMillis, TimeUnit.MILLISECONDS)) {
                throw new RowanException(
                        RowanException.Category.CAPACITY_EXCEEDED, "Other samples are being taken. Try again");
            }
            try {
                return sampling.apply(Duration.between(Instant.now(), checkedBy), execution);
            } finally {
                room.release();
            }
        }
    }
}
