package dev.rowan.segments.garbage;

import dev.rowan.connectors.storage.DeepStorage;
import dev.rowan.contracts.catalog.Garbage;
import dev.rowan.engine.time.Instants;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Gatherers;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Deletes the files that the catalog has condemned, and shows it the files that it may not know of. */
public final class Collector {
    private static final Logger LOG = LoggerFactory.getLogger(Collector.class);
    private static final String OWNERS = "owners/";
    /** Only what has the name of a segment, finished or not, is ever taken for an orphan. */
    private static final Pattern SEGMENT =
            Pattern.compile("(\\d{4}-\\d\\d-\\d\\d/[0-9a-f-]{36}\\.segment)(?:\\.partial)?");
    private static final int FILES_PER_CALL = 1000;

    private final Garbage garbage;
    private final DeepStorage storage;

    public Collector(Garbage garbage, DeepStorage storage) {
        this.garbage = garbage;
        this.storage = storage;
    }

    /** Returns how many files it deleted. */
    public int deleteDue() {
        int deleted = 0;
        try {
            for (List<String> keys = garbage.due(); !keys.isEmpty(); keys = garbage.due()) {
                for (String key : keys) {
                    storage.delete(key);
                }
                garbage.deleted(keys);
                deleted += keys.size();
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return deleted;
    }

    /**
     * To a new or foreign catalog every file looks like an orphan. So each catalog leaves its mark, and takes no file
     * while there is another's, nor ever one that is older than itself.
     */
    public void findOrphans() {
        Garbage.Identity self = garbage.identity();
        Set<String> owners = new TreeSet<>();
        List<Garbage.FoundFile> files = new ArrayList<>();
        try {
            storage.list((key, modifiedAt) -> {
                Matcher segment = SEGMENT.matcher(key);
                if (key.startsWith(OWNERS) && !key.endsWith(".partial")) {
                    owners.add(key);
                } else if (segment.matches() && modifiedAt >= self.createdAt()) {
                    files.add(new Garbage.FoundFile(segment.group(1), modifiedAt));
                }
            });
            String mark = OWNERS + self.id();
            if (!owners.remove(mark)) {
                storage.put(mark, Files.writeString(storage.stagingPath(mark), Instants.format(self.createdAt())));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (owners.isEmpty()) {
            files.stream().gather(Gatherers.windowFixed(FILES_PER_CALL)).forEach(garbage::found);
        } else {
            LOG.warn("Orphaned files are left alone, because another catalog has used this deep storage. If that one"
                    + " is gone for good, delete its mark: {}", owners);
        }
    }
}
