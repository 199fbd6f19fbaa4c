package dev.rowan.metadata.catalog;

import static java.util.Objects.requireNonNull;

import dev.rowan.contracts.catalog.ChangeKind;
import dev.rowan.contracts.catalog.NewSegment;
import dev.rowan.contracts.catalog.TableChange;
import dev.rowan.contracts.catalog.TableFile;
import dev.rowan.contracts.catalog.TableProperties;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.time.Interval;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The rules for views. Each segment of a view is the state of one segment of its source, and readers aggregate the
 * source's segments that have none. So a view is exact as long as no state outlasts the rows that it was made from,
 * and a writer that did not know of a view never has to build again.
 */
public final class ViewRules {
    private ViewRules() {}

    static boolean concern(TableChange change, Proposal proposal) {
        return change.kind() == ChangeKind.DEFINE || change.kind() == ChangeKind.MAINTAIN
                || proposal.draft(change.table()).properties().source() != null;
    }

    static void apply(TableChange change, Proposal proposal) {
        Draft view = proposal.draft(change.table());
        String source = view.properties().source();
        if (change.kind() == ChangeKind.DEFINE) {
            define(view, change, proposal);
        } else if (source != null) {
            Draft table = proposal.draft(source);
            switch (change.kind()) {
                case DROP -> drop(view, table, proposal);
                case MAINTAIN, UNDO, EXPIRE -> {
                    if (table.views.getOrDefault(view.table, Long.MAX_VALUE) <= change.readAt()) {
                        maintain(view, table, change, proposal);
                    }
                }
                case APPEND, REPLACE, UPDATE, DELETE, MARK_UNUSED, MARK_USED, DEFINE, STREAM, COMPACT ->
                        throw readOnly(view.table, source);
            }
        }
    }

    public static RowanException readOnly(String view, String source) {
        return RowanException.invalid("[%s] is a materialized view, which changes only with [%s]", view, source);
    }

    private static void define(Draft view, TableChange change, Proposal proposal) {
        if (view.state().exists() || !view.positions.isEmpty()) {
            throw RowanException.invalid("There is already a table or view named [%s]", view.table);
        }
        Draft table = proposal.draft(requireNonNull(change.properties().source()));
        if (!table.state().exists() || table.properties().source() != null) {
            throw RowanException.invalid("A materialized view needs a table, and [%s] is none", table.table);
        }
        // A table that had this name may have left its ids behind.
        proposal.facts.liveWithin(view.table, List.of(Interval.ETERNITY)).forEach(view::end);
        view.kind = ChangeKind.DEFINE;
        view.expired = List.of();
        view.setProperties(change.properties());
        view.declare(requireNonNull(change.declared()));
        table.views.put(view.table, proposal.version);
        maintain(view, table, change, proposal);
    }

    private static void drop(Draft view, Draft table, Proposal proposal) {
        proposal.facts.liveWithin(view.table, List.of(Interval.ETERNITY)).forEach(view::end);
        view.kind = ChangeKind.DROP;
        view.expired = List.of();
        view.setProperties(TableProperties.NONE);
        view.declare(null);
        table.views.remove(view.table);
        if (table.uses().isEmpty() && table.views.isEmpty() && table.positions.isEmpty()) {
            table.declare(null);
        }
    }

    private static void maintain(Draft view, Draft table, TableChange change, Proposal proposal) {
        Facts facts = proposal.facts;
        facts.newestEntries(view.table, change.removed()).values().stream().filter(Entry::live).forEach(view::end);
        if (change.kind() == ChangeKind.EXPIRE) {
            view.kind = ChangeKind.EXPIRE;
            // A view's rule may have been lifted, so each such change says anew what time is still dropped.
            view.expired = change.replaced();
            StateRules.expire(view);
        }
        Map<String, Entry> sources = facts.newestEntries(
                table.table, change.added().stream().map(state -> requireNonNull(state.source())).toList());
        // An undo's states were checked as it was planned, and some of them have outlived their source.
        List<NewSegment> current = change.added().stream()
                .filter(state -> change.kind() == ChangeKind.UNDO || isCurrent(state, table, sources))
                .toList();
        facts.statesOf(current.stream().map(state -> requireNonNull(state.source())).toList()).stream()
                .filter(earlier -> earlier.table().equals(view.table))
                .forEach(view::end);
        current.forEach(state ->
                view.beginNew(state.segment(), state.schema(), state.source(), proposal.version, proposal.now));
    }

    /** Whether the state was made from just the rows that its source has once this commit has applied. */
    private static boolean isCurrent(NewSegment state, Draft table, Map<String, Entry> sources) {
        TableFile source = table.begun.get(state.source());
        Entry earlier = sources.get(state.source());
        if (source == null && earlier != null && earlier.live() && !table.ended.containsKey(earlier.id())) {
            source = earlier.file();
        }
        return source != null && source.segment().visible().equals(state.segment().visible());
    }

    /** Ends the states of the rows that a table's draft takes away, unless it is retention that takes them. */
    static void follow(Draft table, Proposal proposal) {
        if (table.views.isEmpty() || table.kind == ChangeKind.EXPIRE) {
            return;
        }
        Set<String> changed = new HashSet<>(table.ended.keySet());
        changed.addAll(table.begun.keySet());
        for (Entry state : proposal.facts.statesOf(changed)) {
            if (table.views.containsKey(state.table())) {
                proposal.draft(state.table()).end(state);
            }
        }
        for (String view : table.replaced.isEmpty() ? Set.<String>of() : table.views.keySet()) {
            List<Entry> states = proposal.facts.liveWithin(view, table.replaced);
            Map<String, Entry> sources = proposal.facts.newestEntries(
                    table.table, states.stream().map(state -> requireNonNull(state.file().source())).toList());
            for (Entry state : states) {
                Entry source = sources.get(state.file().source());
                if (source == null || !source.live()) {
                    proposal.draft(view).narrow(state, table.replaced);
                }
            }
        }
    }
}
