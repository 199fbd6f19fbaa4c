package dev.rowan.metadata.catalog;

import dev.rowan.contracts.catalog.Advance;
import dev.rowan.contracts.catalog.ChangeKind;
import dev.rowan.contracts.catalog.Conflict;
import dev.rowan.contracts.catalog.SchemaUse;
import dev.rowan.contracts.catalog.SegmentSchema;
import dev.rowan.contracts.catalog.StreamPosition;
import dev.rowan.contracts.catalog.TableChange;
import dev.rowan.contracts.catalog.TableProperties;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.time.Interval;
import dev.rowan.metadata.database.Columns;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The rules for what a table has besides its files: stream positions, the rule for ids, and its columns. */
final class StateRules {
    private StateRules() {}

    static void advance(Draft draft, List<Advance> advances) {
        for (Advance advance : advances) {
            StreamPosition held = draft.positions.get(advance.key());
            if (!Objects.equals(held, advance.expected())) {
                throw Conflict.OFFSETS.because("Partition %d of [%s] has been moved or taken over".formatted(
                        advance.key().partition(), advance.key().topic()));
            }
            draft.positions.compute(advance.key(), (_, _) -> advance.next());
        }
    }

    /** Once the draft has its files. */
    static void settle(Draft draft, TableChange change) {
        if (change.kind() == ChangeKind.DROP && !draft.views.isEmpty()) {
            throw RowanException.invalid(
                    "Table [%s] has the materialized views %s. Drop them first", draft.table, draft.views.keySet());
        }
        List<SchemaUse> uses = draft.uses();
        settleIdRule(draft, change);
        settleDeclared(draft, change, uses.isEmpty());
        settleExpired(draft, change);

        Set<String> earlier = draft.before.state().uses().stream().map(SchemaUse::schema).collect(Collectors.toSet());
        if (change.declared() != null || !uses.stream().map(SchemaUse::schema).allMatch(earlier::contains)) {
            checkAgreement(draft.table, Stream.concat(
                    uses.stream().map(use -> draft.schema(use.schema())), Stream.ofNullable(draft.declared()))
                    .toList());
        }
    }

    private static void settleIdRule(Draft draft, TableChange change) {
        TableProperties.IdRule held = draft.properties().deduplication();
        TableProperties.IdRule wanted = change.properties().deduplication();
        boolean keepsIds = draft.earlierIdFiles() > 0;
        if (wanted != null) {
            if (held != null && keepsIds
                    && !(held.columns().equals(wanted.columns()) && held.chunk().equals(wanted.chunk()))) {
                throw RowanException.invalid(
                        "Table [%s] is de-duplicated by %s within %s, not by %s within %s. Load into a new table, or"
                                + " drop or replace the whole table",
                        draft.table, held.columns(), held.chunk(), wanted.columns(), wanted.chunk());
            }
            draft.setProperties(TableProperties.deduplicated(wanted));
        } else if (!keepsIds && change.ids().added().isEmpty()
                && (change.kind() == ChangeKind.UNDO || change.replaced().equals(List.of(Interval.ETERNITY)))) {
            draft.setProperties(TableProperties.NONE);
        }
    }

    /** Declared columns last only while segments cannot speak for them, so that they do not pin a type for ever. */
    private static void settleDeclared(Draft draft, TableChange change, boolean emptied) {
        boolean streamed = draft.positions.values().stream().anyMatch(position -> position.owner() != null);
        boolean removes = !change.replaced().isEmpty() || !draft.ended.isEmpty();
        boolean outlivesRows = change.kind() == ChangeKind.DELETE || !draft.views.isEmpty();
        if (change.kind() == ChangeKind.DROP || (!streamed && (!emptied || (removes && !outlivesRows)))) {
            draft.declare(null);
        }
        if (emptied && outlivesRows) {
            draft.before.state().uses().forEach(use -> declareAlso(draft, draft.schema(use.schema())));
        }
        if (change.declared() != null) {
            declareAlso(draft, change.declared());
        }
    }

    private static void declareAlso(Draft draft, SegmentSchema more) {
        SegmentSchema held = draft.declared();
        if (held == null) {
            draft.declare(more);
            return;
        }
        checkAgreement(draft.table, List.of(held, more));
        Map<String, Map<String, Object>> aggregators = new LinkedHashMap<>(held.aggregators());
        aggregators.putAll(more.aggregators());
        draft.declare(new SegmentSchema(
                SegmentSchema.widestFields(List.of(held, more)), aggregators, more.queryGranularity(), more.rollup(),
                more.timestampSpec(), more.properties()));
    }

    private static void settleExpired(Draft draft, TableChange change) {
        if (change.kind() == ChangeKind.EXPIRE) {
            expire(draft);
        } else if (change.kind() == ChangeKind.DROP) {
            draft.expired = List.of();
        }
    }

    /** Notes the time of the segments that the draft has ended. */
    static void expire(Draft draft) {
        draft.expired = Interval.condense(Stream.concat(
                draft.expired.stream(),
                draft.endedFiles().filter(file -> !file.holdsIds()).map(file -> file.segment().chunk())).toList());
    }

    /** Refuses schemas that could not be read as one table. */
    private static void checkAgreement(String table, List<SegmentSchema> schemas) {
        // As stored text, because a number read back from JSON need not have the class that it was written from.
        List<JsonNode> definitions = schemas.stream()
                .map(schema -> schema.properties().getOrDefault(SegmentSchema.ROLLUP_DEFINITION, ""))
                .distinct()
                .map(definition -> Columns.fromJson(Columns.toJson(definition), JsonNode.class))
                .distinct()
                .toList();
        if (definitions.size() > 1) {
            throw RowanException.invalid(
                    "Table [%s] %s. Load into a new table, or drop or replace the whole table", table,
                    definitions.getFirst().isObject() ? "is a rollup with another definition" : "is not a rollup");
        }
        SegmentSchema.widestFields(schemas);
    }
}
