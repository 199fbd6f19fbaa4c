package dev.rowan.segments.ingest;

import dev.rowan.connectors.source.InputSources;
import dev.rowan.connectors.storage.DeepStorage;
import dev.rowan.contracts.catalog.TableChange;
import dev.rowan.contracts.lookup.Lookup;
import dev.rowan.contracts.lookup.LookupStore;
import dev.rowan.contracts.spec.IndexSpec;
import dev.rowan.contracts.task.TaskContext;
import dev.rowan.contracts.task.TaskDefinition;
import dev.rowan.contracts.task.TaskRunner;
import dev.rowan.engine.exec.Engine;
import dev.rowan.service.Settings;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** Runs Druid's batch tasks. */
@Component
class IndexTaskRunner implements TaskRunner {
    private final BatchLoader loader;
    private final InputSources sources;
    private final JsonMapper json;

    IndexTaskRunner(Engine engine, DeepStorage storage, LookupStore lookups, Settings settings, JsonMapper json) {
        this.json = json;
        sources = new InputSources(settings.inputRoots());
        loader = new BatchLoader(engine, storage, name -> lookups.find(Lookup.DEFAULT_TIER, name).map(Lookup::entries));
    }

    @Override
    public TableChange run(TaskDefinition task, TaskContext context) {
        IndexSpec spec = IndexSpec.parse(json.readTree(task.payload()));
        return loader.load(spec, sources.list(spec.source()), context);
    }
}
