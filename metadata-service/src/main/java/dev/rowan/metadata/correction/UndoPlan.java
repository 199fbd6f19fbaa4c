package dev.rowan.metadata.correction;

import static java.util.Objects.requireNonNull;

import dev.rowan.contracts.catalog.ChangeKind;
import dev.rowan.contracts.catalog.Commit;
import dev.rowan.contracts.catalog.CommitRecord;
import dev.rowan.contracts.catalog.TableChange;
import dev.rowan.contracts.catalog.TableFile;
import dev.rowan.contracts.catalog.TableProperties;
import dev.rowan.contracts.catalog.TableState;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.time.Interval;
import dev.rowan.metadata.catalog.Documents;
import dev.rowan.metadata.catalog.Entries;
import dev.rowan.metadata.catalog.Entry;
import dev.rowan.metadata.catalog.Version;
import dev.rowan.metadata.catalog.Versions;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The commit that reverts one change. Where compactions have since merged its segments with others, those are reverted
 * too: their inputs are still kept, so no later row is lost.
 */
final class UndoPlan {
    private final Entries entries;
    private final Versions versions;
    private final Documents documents;
    private final CommitRecord target;
    private final String table;
    private final Exchange exchange = new Exchange();
    /** The entries that each version to revert began, newest version first. */
    private final NavigableMap<Long, List<Entry>> reverted = new TreeMap<>(Comparator.reverseOrder());
    private final Map<String, Entry> newest = new HashMap<>();

    UndoPlan(Entries entries, Versions versions, Documents documents, CommitRecord target) {
        this.entries = entries;
        this.versions = versions;
        this.documents = documents;
        this.target = target;
        this.table = target.table();
    }

    Commit make() {
        findCompactions();
        reverted.forEach((version, begun) -> {
            begun.forEach(this::takeAway);
            endedBy(table, version).forEach(entry -> exchange.returning.put(entry.id(), entry));
        });
        checkLaterChanges();

        Version now = versions.newest(table);
        TableState current = now.state().resolve(documents);
        TableState before = versions.at(table, target.version() - 1).state().resolve(documents);
        TableState after = versions.at(table, target.version()).state().resolve(documents);
        TableProperties properties = (current.properties().equals(after.properties())
                || current.properties().deduplication() == null ? before : current).properties();
        List<TableChange> changes = new ArrayList<>();
        changes.add(exchange.toChange(table, ChangeKind.UNDO, now.number(), documents)
                .withProperties(properties).withDeclared(before.declared()).undoing(target.version()));
        current.views().forEach((view, definedAt) ->
                changes.add(statesOf(view, definedAt).toChange(view, ChangeKind.UNDO, now.number(), documents)));
        return new Commit(changes);
    }

    private void findCompactions() {
        Deque<Long> waiting = new ArrayDeque<>(List.of(target.version()));
        for (Long version = waiting.poll(); version != null; version = waiting.poll()) {
            if (!reverted.containsKey(version)) {
                List<Entry> begun = entries.begun(table, version - 1, version);
                reverted.put(version, begun);
                Map<String, Entry> fates = entries.newest(table, begun.stream().map(Entry::id).toList());
                newest.putAll(fates);
                fates.values().stream()
                        .filter(fate -> fate.removedBy() == ChangeKind.COMPACT)
                        .forEach(fate -> waiting.add(fate.removed()));
            }
        }
    }

    private void takeAway(Entry begun) {
        Entry fate = requireNonNull(newest.get(begun.id()));
        if (!fate.segment().visible().equals(begun.segment().visible())) {
            throw changedBy(fate.added());
        } else if (fate.live()) {
            exchange.leaving.put(fate.id(), fate);
        } else if (exchange.returning.remove(fate.id()) == null
                && !(fate.file().holdsIds() && fate.removedBy() == ChangeKind.EXPIRE)) {
            throw changedBy(fate.removed());
        }
    }

    /** A later change did what it did because of the rows and ids that it found. */
    private void checkLaterChanges() {
        Set<Long> standing = new HashSet<>();
        for (CommitRecord later : versions.standingAfter(table, target.version())) {
            standing.add(later.version());
            if (target.kind() != ChangeKind.APPEND && later.kind() != ChangeKind.APPEND
                    && !Interval.intersect(later.intervals(), target.intervals()).isEmpty()) {
                throw changedBy(later.version());
            }
        }
        List<Interval> ids = Interval.condense(Stream.concat(
                        requireNonNull(reverted.get(target.version())).stream(),
                        endedBy(table, target.version()).stream())
                .filter(entry -> entry.file().holdsIds()).map(Entry::chunk).toList());
        for (Entry later : ids.isEmpty() ? List.<Entry>of() : entries.begun(table, target.version(), Long.MAX_VALUE)) {
            TableFile file = later.file();
            if (file.holdsIds() && later.chunk().overlapsAny(ids) && file.origin() > target.version()
                    && (file.kind() == ChangeKind.STREAM || standing.contains(file.origin()))) {
                throw refusal("later rows of the same time were de-duplicated against it, by " + name(file.origin())
                        + ". Some would be missing or counted twice");
            }
        }
    }

    /** The states that went with the segments that return, and those that had outlived theirs and were replaced. */
    private Exchange statesOf(String view, long definedAt) {
        Exchange states = new Exchange();
        Set<String> sources = endedBy(table, target.version()).stream().map(Entry::id).collect(Collectors.toSet());
        for (long version : reverted.headMap(definedAt, false).keySet()) {
            for (Entry state : endedBy(view, version)) {
                Entry source = exchange.returning.get(state.file().source());
                boolean outlived = version == target.version() && !sources.contains(state.file().source());
                if (outlived) {
                    Entry fate = requireNonNull(entries.newest(view, List.of(state.id())).get(state.id()));
                    if (fate.added() > version || (fate.added() == version && !fate.live())) {
                        throw refusal("the view [" + view + "] has changed since, in time that the table has lost");
                    }
                }
                if (outlived || (source != null && source.removed() == version)) {
                    states.returning.put(state.id(), state);
                }
            }
        }
        return states;
    }

    private List<Entry> endedBy(String name, long version) {
        return entries.ended(name, version - 1, version);
    }

    private RowanException changedBy(long version) {
        return refusal("it would take back the later " + name(version) + " as well"
                + (versions.record(table, version).orElseThrow().kind().undoable() ? ". Undo that first" : ""));
    }

    private String name(long version) {
        CommitRecord commit = versions.record(table, version).orElseThrow();
        return "commit %d (%s, by [%s])".formatted(version, commit.kind().label(), commit.author());
    }

    private RowanException refusal(String reason) {
        return new RowanException(
                RowanException.Category.CONFLICT,
                "Commit %d of [%s] cannot be undone: %s".formatted(target.version(), table, reason));
    }
}
