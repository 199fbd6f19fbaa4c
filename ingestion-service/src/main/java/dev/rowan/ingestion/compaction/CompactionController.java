package dev.rowan.ingestion.compaction;

import static java.util.Objects.requireNonNull;

import dev.rowan.contracts.access.Caller;
import dev.rowan.contracts.access.Right;
import dev.rowan.contracts.compaction.CompactionConfigs;
import dev.rowan.contracts.spec.CompactionConfig;
import dev.rowan.contracts.spec.DataSchema;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.time.Instants;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.time.Intervals;
import dev.rowan.planner.ingest.CompactionTarget;
import dev.rowan.planner.nativequery.Clause;
import java.io.InputStream;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Druid's API for automatic compaction, at the coordinator's paths and at the overlord's. */
@RestController
class CompactionController {
    private static final String CONFIG = CompactionConfigs.CONFIG_PATH;
    private static final String STATUS = CompactionConfigs.STATUS_PATH;
    private static final String OVERLORD = "/druid/indexer/v1/compaction";
    private static final String OVERLORD_CONFIG = OVERLORD + "/config/datasources";
    private static final String OVERLORD_STATUS = OVERLORD + "/status/datasources";
    private static final Map<String, Boolean> SUCCESS = Map.of("success", true);
    private static final int MAX_CONFIG_BYTES = 1 << 20;

    private final CompactionConfigs configs;
    private final AutoCompaction compaction;
    private final JsonMapper json;

    CompactionController(CompactionConfigs configs, AutoCompaction compaction, JsonMapper json) {
        this.configs = configs;
        this.compaction = compaction;
        this.json = json;
    }

    @GetMapping({CONFIG, OVERLORD_CONFIG})
    Map<String, Object> all() {
        Map<String, String> stored = new TreeMap<>(configs.all());
        Map<String, Object> reply = new LinkedHashMap<>(ClusterConfig.of(stored).describe());
        stored.remove(ClusterConfig.NAME);
        reply.put("compactionConfigs", stored.values().stream().map(json::readTree).toList());
        return reply;
    }

    @GetMapping({CONFIG + "/{table}", OVERLORD_CONFIG + "/{table}"})
    JsonNode config(@PathVariable String table) {
        return json.readTree(Optional.ofNullable(configs.all().get(table)).orElseThrow(() -> noConfig(table)));
    }

    @PostMapping({CONFIG, OVERLORD_CONFIG + "/{table}"})
    Map<String, Boolean> set(@PathVariable(required = false) @Nullable String table, InputStream body) {
        CompactionConfig config = CompactionConfig.parse(json.readTree(body));
        Caller.current().check(Right.ADMIN, config.table());
        var _ = new CompactionTarget(config.target());
        if (table != null && !table.equals(config.table())) {
            throw RowanException.invalid("The [dataSource] is [%s], but the path names [%s]", config.table(), table);
        }
        String text = config.json().toString();
        if (text.length() > MAX_CONFIG_BYTES) {
            throw RowanException.invalid("A compaction config has at most %d characters", MAX_CONFIG_BYTES);
        }
        configs.set(new CompactionConfigs.Entry(config.table(), text, 0));
        return SUCCESS;
    }

    @DeleteMapping({CONFIG + "/{table}", OVERLORD_CONFIG + "/{table}"})
    Map<String, Boolean> delete(@PathVariable String table) {
        if (!configs.all().containsKey(table)) {
            throw noConfig(table);
        }
        configs.set(new CompactionConfigs.Entry(table, null, 0));
        return SUCCESS;
    }

    @GetMapping(CONFIG + "/{table}/history")
    List<Map<String, Object>> history(
            @PathVariable String table,
            @RequestParam(required = false) @Nullable String interval,
            @RequestParam(defaultValue = "100") int count) {
        Interval times = interval == null ? Interval.ETERNITY : Intervals.parse(interval);
        Map<String, Object> cluster = cluster();
        return configs.history(DataSchema.checkedTableName(table)).stream()
                .filter(entry -> times.contains(entry.setAt()))
                .flatMap(entry -> Stream.ofNullable(entry.config()).map(config -> Map.of(
                        "globalConfig", cluster,
                        "compactionConfig", json.readTree(config),
                        "auditTime", Instants.format(entry.setAt()))))
                .limit(Math.max(count, 0))
                .toList();
    }

    @GetMapping(OVERLORD_CONFIG + "/{table}/history")
    Map<String, Object> historyEntries(
            @PathVariable String table,
            @RequestParam(required = false) @Nullable String interval,
            @RequestParam(defaultValue = "100") int count) {
        return Map.of("entries", history(table, interval, count));
    }

    @GetMapping(OVERLORD + "/config/cluster")
    Map<String, Object> cluster() {
        return ClusterConfig.of(configs.all()).describe();
    }

    @PostMapping(OVERLORD + "/config/cluster")
    Map<String, Boolean> setCluster(InputStream body) {
        Clause given = Clause.of(json.readTree(body), "");
        Clause ratio = given.get("compactionTaskSlotRatio");
        Clause max = given.get("maxCompactionTaskSlots");
        return setSlots(
                ratio.isPresent() ? ratio.number() : null,
                max.isPresent() ? Math.clamp(max.wholeFrom(0), 0, Integer.MAX_VALUE) : null);
    }

    @PostMapping(CONFIG + "/taskslots")
    Map<String, Boolean> setSlots(
            @RequestParam(required = false) @Nullable Double ratio,
            @RequestParam(required = false) @Nullable Integer max) {
        ClusterConfig old = ClusterConfig.of(configs.all());
        ClusterConfig wanted = new ClusterConfig(
                Objects.requireNonNullElse(ratio, old.compactionTaskSlotRatio()),
                Objects.requireNonNullElse(max, old.maxCompactionTaskSlots()));
        configs.set(new CompactionConfigs.Entry(ClusterConfig.NAME, json.writeValueAsString(wanted), 0));
        return SUCCESS;
    }

    @GetMapping({STATUS + "/status", OVERLORD_STATUS})
    Map<String, Object> statuses(@RequestParam(required = false) @Nullable String dataSource) {
        return Map.of("latestStatus", dataSource == null ? compaction.status(_ -> true) : List.of(status(dataSource)));
    }

    @GetMapping(OVERLORD_STATUS + "/{table}")
    Map<String, @Nullable Object> status(@PathVariable String table) {
        return compaction.status(table::equals).stream().findAny().orElseThrow(
                () -> new RowanException(RowanException.Category.NOT_FOUND, "There is no table [" + table + "]"));
    }

    @GetMapping(STATUS + "/progress")
    Map<String, Object> progress(@RequestParam String dataSource) {
        return Map.of("remainingSegmentSize", requireNonNull(status(dataSource).get("bytesAwaitingCompaction")));
    }

    @PostMapping(STATUS + "/compact")
    Map<String, Boolean> compactNow() {
        compaction.hurry();
        return SUCCESS;
    }

    private static RowanException noConfig(String table) {
        return new RowanException(
                RowanException.Category.NOT_FOUND, "The table [" + table + "] has no compaction config");
    }
}
