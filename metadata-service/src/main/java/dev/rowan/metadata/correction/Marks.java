package dev.rowan.metadata.correction;

import dev.rowan.contracts.catalog.ChangeKind;
import dev.rowan.contracts.catalog.Commit;
import dev.rowan.contracts.catalog.TableChange;
import dev.rowan.contracts.spec.SegmentChoice;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.time.Interval;
import dev.rowan.metadata.catalog.Documents;
import dev.rowan.metadata.catalog.Entries;
import dev.rowan.metadata.catalog.Entry;
import dev.rowan.metadata.catalog.Version;
import dev.rowan.metadata.catalog.Versions;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** Takes segments out of a table and puts them back, as Druid's used flag does. Each returns how many it changed. */
@Component
public final class Marks {
    private final Corrections corrections;
    private final Entries entries;
    private final Versions versions;
    private final Documents documents;

    Marks(Corrections corrections, Entries entries, Versions versions, Documents documents) {
        this.corrections = corrections;
        this.entries = entries;
        this.versions = versions;
        this.documents = documents;
    }

    public int markUnused(String table, SegmentChoice choice) {
        return commit(table, ChangeKind.MARK_UNUSED, exchange -> {
            List<Entry> chosen = (choice.ids().isEmpty()
                    ? entries.liveWithin(table, List.of(choice.interval()))
                    : entries.newest(table, choice.ids()).values()).stream()
                    .filter(entry -> entry.live() && !entry.file().holdsIds() && choice.has(entry.file()))
                    .toList();
            Stream.concat(chosen.stream(), entries.idsLeftWithout(table, chosen).stream())
                    .forEach(entry -> exchange.leaving.put(entry.id(), entry));
        }).removed().size();
    }

    public int markUsed(String table, SegmentChoice choice) {
        return commit(table, ChangeKind.MARK_USED, exchange -> {
            List<Entry> unused = entries.unused(table);
            List<Entry> candidates = candidates(table, choice, unused);
            List<Entry> present = new ArrayList<>(entries.liveWithin(table, Entry.chunksOf(candidates)));
            present.removeIf(entry -> !overwrites(entry));
            NavigableMap<Long, List<Entry>> byRemoval = candidates.stream()
                    .collect(Collectors.groupingBy(Entry::removed, TreeMap::new, Collectors.toList()));
            // The last to have left come back first, because they may overshadow the others.
            for (List<Entry> removedTogether : byRemoval.descendingMap().values()) {
                long removal = removedTogether.getFirst().removed();
                List<Interval> overwritten =
                        Entry.chunksOf(present.stream().filter(entry -> entry.file().origin() >= removal).toList());
                List<Entry> back =
                        removedTogether.stream().filter(entry -> !entry.chunk().overlapsAny(overwritten)).toList();
                back.stream().filter(Marks::overwrites).forEach(present::add);
                List<Interval> time = Entry.chunksOf(back);
                Stream.concat(back.stream(), unused.stream().filter(ids ->
                                ids.file().holdsIds() && ids.removed() == removal && ids.chunk().overlapsAny(time)))
                        .forEach(entry -> exchange.returning.put(entry.id(), entry));
            }
        }).added().size();
    }

    /** One that a replace took comes back only when it is named. Rewritten rows never do: they are there already. */
    private List<Entry> candidates(String table, SegmentChoice choice, List<Entry> unused) {
        Set<String> known = entries.newest(table, choice.ids()).keySet();
        choice.ids().stream().filter(id -> !known.contains(id)).findAny().ifPresent(id -> {
            throw RowanException.invalid("Table [%s] has no segment [%s], used or unused", table, id);
        });
        return unused.stream()
                .filter(entry -> !entry.file().holdsIds() && choice.has(entry.file()))
                .filter(entry -> entry.removedBy() == ChangeKind.MARK_UNUSED || entry.removedBy() == ChangeKind.EXPIRE
                        || (entry.removedBy() == ChangeKind.REPLACE && !choice.ids().isEmpty()))
                .toList();
    }

    /** As in Druid, what was written over a time after a segment left it overshadows that segment. Appends do not. */
    private static boolean overwrites(Entry entry) {
        ChangeKind kind = entry.file().kind();
        return !entry.file().holdsIds() && kind != ChangeKind.APPEND && kind != ChangeKind.STREAM;
    }

    private TableChange commit(String table, ChangeKind kind, Consumer<Exchange> plan) {
        return corrections.attempt(kind.label(), () -> {
            Version newest = versions.newest(table);
            Corrections.refuseView(table, newest.state().resolve(documents));
            Exchange exchange = new Exchange();
            plan.accept(exchange);
            return Commit.of(exchange.toChange(table, kind, newest.number(), documents));
        }).changes().getFirst();
    }
}
