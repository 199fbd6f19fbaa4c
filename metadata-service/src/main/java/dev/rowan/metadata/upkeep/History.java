package dev.rowan.metadata.upkeep;

import dev.rowan.contracts.spec.KillSpec;
import dev.rowan.contracts.spec.SegmentChoice;
import dev.rowan.metadata.catalog.Entries;
import dev.rowan.metadata.catalog.Entry;
import dev.rowan.metadata.catalog.Versions;
import dev.rowan.metadata.database.Database;
import dev.rowan.metadata.database.Write;
import dev.rowan.service.Settings;
import java.time.Clock;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import org.springframework.stereotype.Component;

/** Ends the past of tables: by age, and where a {@code kill} task asks. */
@Component
public final class History {
    static final String SETTING = "ROWAN_HISTORY";

    /** Commits wait for a transaction, so a large one is cut up. */
    private static final int ENTRIES_PER_WRITE = 2000;

    private final Database database;
    private final Entries entries;
    private final Versions versions;
    private final Condemned condemned;
    private final Clock clock;
    private final Duration kept;

    History(
            Database database, Entries entries, Versions versions, Condemned condemned, Clock clock,
            Settings settings) {
        this.database = database;
        this.entries = entries;
        this.versions = versions;
        this.condemned = condemned;
        this.clock = clock;
        this.kept = settings.duration(SETTING, Duration.ofDays(7));
    }

    public void trim() {
        versions.heads().forEach(head -> trim(head.name()));
    }

    /** Keeps the version that was the newest when the kept time began, and all that followed. */
    public void trim(String table) {
        long oldest = versions.atTime(table, clock.millis() - kept.toMillis()).number();
        if (oldest > versions.keptFrom(table)) {
            database.update(_ -> versions.keepFrom(table, oldest));
        }
        while (!entries.unneeded(table, oldest, 1).isEmpty()) {
            database.update(write -> condemned.release(write, entries.unneeded(table, oldest, ENTRIES_PER_WRITE)));
        }
        if (oldest > 0 && versions.at(table, oldest - 1).number() > 0) {
            database.update(_ -> versions.forgetBefore(table, oldest));
        }
    }

    /** Returns how many files it condemned, with those of ids and views. */
    int kill(KillSpec spec) {
        String table = spec.table();
        SegmentChoice choice = new SegmentChoice(spec.interval(), spec.versions(), Set.of());
        long unusedBy = versions.atTime(table, spec.unusedBy()).number();
        List<Entry> chosen = entries.unused(table).stream()
                .filter(entry -> choice.has(entry.file()) && entry.removed() <= unusedBy)
                .sorted(Comparator.comparingLong(entry -> entry.chunk().start()))
                .limit(spec.limit())
                .toList();
        return chosen.stream().gather(Gatherers.windowFixed(ENTRIES_PER_WRITE))
                .mapToInt(some -> database.write(write -> kill(write, table, some)))
                .sum();
    }

    private int kill(Write write, String table, List<Entry> chosen) {
        // An undo may have brought some back since they were chosen.
        List<String> ids = entries.newest(table, chosen.stream().map(Entry::id).toList()).values().stream()
                .filter(entry -> !entry.live()).map(Entry::id).toList();
        List<Entry> gone = entries.endedOfOrFrom(table, ids);
        gone.stream().collect(Collectors.toMap(Entry::table, Entry::removed, Math::max)).forEach(versions::keepFrom);
        condemned.release(write, gone);
        return (int) gone.stream().map(Entry::id).distinct().count();
    }
}
