package dev.rowan.metadata.upkeep;

import static java.util.Objects.requireNonNull;

import dev.rowan.contracts.catalog.CatalogApi;
import dev.rowan.contracts.catalog.ChangeKind;
import dev.rowan.contracts.catalog.Commit;
import dev.rowan.contracts.catalog.Commits;
import dev.rowan.contracts.catalog.IdChange;
import dev.rowan.contracts.catalog.TableChange;
import dev.rowan.contracts.catalog.TableProperties;
import dev.rowan.contracts.catalog.TableState;
import dev.rowan.contracts.spec.RetentionRules;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.time.Interval;
import dev.rowan.metadata.catalog.Documents;
import dev.rowan.metadata.catalog.Entries;
import dev.rowan.metadata.catalog.Entry;
import dev.rowan.metadata.catalog.Version;
import dev.rowan.metadata.catalog.Versions;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** Takes out of tables the segments that their rules drop, and the ids that are older than their window. */
@Component
public final class Expiry {
    private static final Logger LOG = LoggerFactory.getLogger(Expiry.class);

    private final RuleStore rules;
    private final CatalogApi catalog;
    private final Entries entries;
    private final Versions versions;
    private final Documents documents;
    private final Commits commits;
    private final Clock clock;

    Expiry(
            RuleStore rules,
            CatalogApi catalog,
            Entries entries,
            Versions versions,
            Documents documents,
            Commits commits,
            Clock clock) {
        this.rules = rules;
        this.catalog = catalog;
        this.entries = entries;
        this.versions = versions;
        this.documents = documents;
        this.commits = commits;
        this.clock = clock;
    }

    public synchronized void run() {
        long now = clock.millis();
        Map<String, JsonNode> current = rules.current();
        RetentionRules last = RetentionRules.parse(requireNonNull(current.get(RuleStore.DEFAULT)), now);
        Function<String, RetentionRules> rulesOf =
                table -> current.containsKey(table) ? RetentionRules.parse(current.get(table), now).then(last) : last;
        for (String table : catalog.head().tables().keySet()) {
            try {
                expire(table, rulesOf, now);
            } catch (RowanException e) {
                LOG.info("What has expired in [{}] stays until the next round: {}", table, e.getMessage());
            }
        }
    }

    private void expire(String table, Function<String, RetentionRules> rulesOf, long now) {
        Version version = versions.newest(table);
        TableState state = version.state().resolve(documents);
        RetentionRules own = rulesOf.apply(table);
        List<Entry> dropped = entries.liveWithin(table, own.droppedTime()).stream()
                .filter(entry -> !entry.file().holdsIds() && own.drops(entry.chunk()))
                .collect(Collectors.toCollection(ArrayList::new));
        for (String view : dropped.isEmpty() ? Set.<String>of() : state.views().keySet()) {
            // A view can outlive only the rows that it has already aggregated.
            RetentionRules ofView = rulesOf.apply(view);
            Set<String> aggregated = entries.statesOf(dropped.stream().map(Entry::id).toList()).stream()
                    .filter(entry -> entry.table().equals(view))
                    .map(entry -> requireNonNull(entry.file().source()))
                    .collect(Collectors.toSet());
            dropped.removeIf(entry -> !aggregated.contains(entry.id()) && !ofView.drops(entry.chunk()));
        }
        List<String> ids = expiredIds(table, state, dropped, now).map(Entry::id).distinct().toList();
        TableChange change = TableChange
                .swap(table, ChangeKind.EXPIRE, version.number(), dropped.stream().map(Entry::id).toList(), List.of())
                .withIds(new IdChange(List.of(), List.of(), ids));
        List<Interval> stillDropped = Interval.intersect(state.expired(), own.droppedTime());
        boolean isView = state.properties().source() != null;
        if (!dropped.isEmpty() || !ids.isEmpty() || (isView && !stillDropped.equals(state.expired()))) {
            commits.commit("expire-" + UUID.randomUUID(), Commit.of(isView ? change.replacing(stillDropped) : change));
        }
    }

    private Stream<Entry> expiredIds(String table, TableState state, List<Entry> dropped, long now) {
        TableProperties.IdRule rule = state.properties().deduplication();
        if (rule == null) {
            return Stream.empty();
        }
        // Where a view still counts the rows, a replay of them must still be known as one.
        List<Entry> withRows = state.views().isEmpty() ? entries.idsLeftWithout(table, dropped) : List.of();
        List<Entry> old = rule.windowMillis() > 0 ? entries.idsBefore(table, now - rule.windowMillis()) : List.of();
        return Stream.concat(withRows.stream(), old.stream());
    }
}
