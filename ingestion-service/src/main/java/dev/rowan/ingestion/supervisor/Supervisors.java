package dev.rowan.ingestion.supervisor;

import dev.rowan.contracts.access.Caller;
import dev.rowan.contracts.access.Right;
import dev.rowan.contracts.catalog.CatalogApi;
import dev.rowan.contracts.spec.Secrets;
import dev.rowan.contracts.spec.StreamFormat;
import dev.rowan.contracts.spec.SupervisorSpec;
import dev.rowan.contracts.supervisor.Supervisor;
import dev.rowan.contracts.supervisor.SupervisorControl;
import dev.rowan.contracts.supervisor.SupervisorStatus;
import dev.rowan.engine.error.RowanException;
import dev.rowan.planner.ingest.LoadPlan;
import dev.rowan.planner.rollup.InputRollup;
import dev.rowan.service.kafka.KafkaCluster;
import dev.rowan.service.kafka.KafkaClusters;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.avro.Schema;
import org.apache.kafka.common.KafkaException;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Checks supervisors before they are stored, and finds them again. */
@Component
public final class Supervisors {
    private final SupervisorControl control;
    private final KafkaClusters clusters;
    private final CatalogApi catalog;

    Supervisors(SupervisorControl control, KafkaClusters clusters, CatalogApi catalog) {
        this.catalog = catalog;
        this.control = control;
        this.clusters = clusters;
    }

    /** @param replace false to leave one that exists as it is */
    public Supervisor submit(JsonNode posted, boolean replace) {
        JsonNode whole = MaskedSpecs.restore(posted, this::storedUnder);
        try {
            SupervisorSpec spec = SupervisorSpec.parse(whole);
            check(spec);
            return control.put(
                    new SupervisorControl.Definition(spec.id(), spec.table(), spec.suspended(), payload(whole, spec)),
                    replace);
        } catch (RowanException e) {
            throw new RowanException(e.category(), Secrets.in(whole).hide(e.getMessage()));
        }
    }

    private void check(SupervisorSpec spec) {
        Caller caller = Caller.current();
        caller.check(Right.WRITE, spec.table());
        checkId(spec, caller);
        if (!spec.type().equals(SupervisorSpec.PUSH)) {
            caller.checkExternal();
        }
        LoadPlan.check(spec.schema());
        InputRollup.checkAppends(spec.schema(), catalog.table(spec.table(), catalog.revision()));
        spec.format().checkHosts(clusters.hosts());
        spec.format().payloads().forEach(Supervisors::checkSchemas);
        KafkaCluster kafka = clusters.of(spec.source());
        if (!spec.source().properties().isEmpty()) {
            // Making a client connects to nothing, but has Kafka read the certificates, the keys and the login.
            try {
                kafka.consumer(Map.of()).close();
            } catch (KafkaException e) {
                throw RowanException.invalid("[consumerProperties] are refused. %s", kafka.explain(e).getMessage());
            }
        }
    }

    /** An id is by default a table's name, so taking any free one would both probe for tables and block them. */
    private void checkId(SupervisorSpec spec, Caller caller) {
        Optional<String> holder = find(spec.id()).map(status -> status.supervisor().table());
        if (holder.filter(table -> caller.may(Right.WRITE, table)).isPresent()) {
            return;
        }
        if (!spec.id().equals(SupervisorSpec.pushId(spec.table()))) {
            caller.check(Right.WRITE, spec.id());
        }
        if (holder.isPresent()) {
            throw new RowanException(
                    RowanException.Category.CONFLICT, "Another table's supervisor has the id [" + spec.id() + "]");
        }
    }

    private static void checkSchemas(StreamFormat.Payload payload) {
        if (payload instanceof StreamFormat.Avro avro) {
            Collection<String> schemas = switch (avro.schemas()) {
                case StreamFormat.Inline(String schema) -> List.of(schema);
                case StreamFormat.Numbered(Map<Integer, String> numbered) -> numbered.values();
                case StreamFormat.Registry _ -> List.of();
            };
            for (String schema : schemas) {
                try {
                    new Schema.Parser().parse(schema);
                } catch (RuntimeException e) {
                    // The library refuses with unchecked exceptions of several kinds.
                    throw RowanException.invalid("[avroBytesDecoder] has an invalid schema: %s", e.getMessage());
                }
            }
        }
    }

    /** One layout, whichever was posted. */
    private static String payload(JsonNode posted, SupervisorSpec spec) {
        ObjectNode payload = JsonNodeFactory.instance.objectNode().put("type", spec.type()).put("id", spec.id());
        payload.set("spec", MaskedSpecs.partsOf(posted).retain("dataSchema", "ioConfig", "tuningConfig"));
        if (posted.hasNonNull("context")) {
            payload.set("context", posted.get("context"));
        }
        return payload.toString();
    }

    private Optional<JsonNode> storedUnder(String id) {
        return find(id)
                .map(SupervisorStatus::supervisor)
                .filter(stored -> Caller.current().may(Right.WRITE, stored.table()))
                .map(stored -> JsonMapper.shared().readTree(stored.payload()));
    }

    public Optional<SupervisorStatus> find(String id) {
        return control.statuses().stream().filter(status -> status.supervisor().id().equals(id)).findFirst();
    }

    /** One whose table the caller may not read is not found. */
    SupervisorStatus get(String id, Right needed) {
        Caller caller = Caller.current();
        SupervisorStatus found = find(id)
                .filter(status -> caller.mayRead(status.supervisor().table()))
                .orElseThrow(() -> Supervisor.unknown(id));
        caller.check(needed, found.supervisor().table());
        return found;
    }

    /** Those on whose tables the caller has this right. */
    List<SupervisorStatus> all(Right needed) {
        return control.statuses().stream()
                .filter(status -> Caller.current().may(needed, status.supervisor().table()))
                .toList();
    }
}
