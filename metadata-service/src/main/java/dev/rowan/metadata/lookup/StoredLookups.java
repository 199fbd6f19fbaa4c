package dev.rowan.metadata.lookup;

import java.util.List;
import org.springframework.data.jpa.repository.Query;
import org.springframework.data.repository.CrudRepository;

interface StoredLookups extends CrudRepository<StoredLookup, String> {
    record Summary(String tier, String name, long revision) {}

    @Query("select l.tier, l.name, l.revision from StoredLookup l")
    List<Summary> summaries();
}
