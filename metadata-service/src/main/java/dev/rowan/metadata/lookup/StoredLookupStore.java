package dev.rowan.metadata.lookup;

import dev.rowan.contracts.lookup.Lookup;
import dev.rowan.contracts.lookup.LookupStore;
import dev.rowan.engine.error.RowanException;
import dev.rowan.metadata.database.Database;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.web.bind.annotation.RestController;

@RestController
public class StoredLookupStore implements LookupStore {
    private static final int MAX_NAME_LENGTH = 255;

    private final Database database;
    private final StoredLookups lookups;

    StoredLookupStore(Database database, StoredLookups lookups) {
        this.database = database;
        this.lookups = lookups;
    }

    public Map<String, Long> revisionsInDefaultTier() {
        return lookups.summaries().stream()
                .filter(lookup -> lookup.tier().equals(Lookup.DEFAULT_TIER))
                .collect(Collectors.toMap(StoredLookups.Summary::name, StoredLookups.Summary::revision));
    }

    @Override
    public Map<String, List<String>> names() {
        return lookups.summaries().stream()
                .sorted(Comparator.comparing(StoredLookups.Summary::name))
                .collect(Collectors.groupingBy(
                        StoredLookups.Summary::tier,
                        TreeMap::new,
                        Collectors.mapping(StoredLookups.Summary::name, Collectors.toList())));
    }

    @Override
    public Optional<Lookup> find(String tier, String name) {
        return lookups.findById(StoredLookup.idOf(tier, name)).map(StoredLookup::toLookup);
    }

    @Override
    public void put(List<Lookup> newLookups) {
        database.update(write -> {
            for (Lookup lookup : newLookups) {
                Stream.of(lookup.tier(), lookup.name(), lookup.version()).forEach(StoredLookupStore::checkName);
                Lookup old = find(lookup.tier(), lookup.name()).orElse(null);
                if (lookup.equals(old)) {
                    continue;
                }
                if (old != null && lookup.version().compareTo(old.version()) <= 0) {
                    throw RowanException.invalid(
                            "Lookup [%s] has version [%s], and only a later one can replace it, not [%s]",
                            lookup.name(), old.version(), lookup.version());
                }
                lookups.save(new StoredLookup(lookup, write.nextRevision()));
            }
        });
    }

    @Override
    public boolean delete(String tier, String name) {
        return database.write(write -> {
            Optional<StoredLookup> stored = lookups.findById(StoredLookup.idOf(tier, name));
            if (stored.isPresent()) {
                lookups.delete(stored.get());
                write.nextRevision();
            }
            return stored.isPresent();
        });
    }

    private static void checkName(String name) {
        if (name.length() > MAX_NAME_LENGTH || name.chars().anyMatch(Character::isISOControl)) {
            throw RowanException.invalid(
                    "A lookup's tier, name and version have at most %d characters, and no control characters: [%s]",
                    MAX_NAME_LENGTH, name);
        }
    }
}
