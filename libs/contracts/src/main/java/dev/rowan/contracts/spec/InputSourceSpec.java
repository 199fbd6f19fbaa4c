package dev.rowan.contracts.spec;

import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.time.Interval;
import java.net.URI;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Where a load's bytes come from. */
public sealed interface InputSourceSpec {
    /** @param filter Druid's filter JSON, for the rows to read */
    record Druid(String table, Interval interval, @Nullable JsonNode filter) implements InputSourceSpec {}

    record Inline(String data) implements InputSourceSpec {}

    /**
     * A file that was staged in deep storage.
     *
     * @param id the second at which it expires, and a random part
     * @param name what errors call it. Its ending says whether it is compressed
     */
    record Upload(String id, String name) implements InputSourceSpec {
        public static final String PATH = "/rowan/v1/uploads";

        public Upload {
            if (!id.matches("[0-9]{1,12}-[0-9a-f-]{36}")) {
                throw RowanException.invalid("[%s] is not the id of an upload", id);
            }
            // A folder in the name would pass for a partition's value.
            name = name.substring(name.lastIndexOf('/') + 1);
        }

        public static Upload create(String name, Instant expiry) {
            return new Upload(expiry.getEpochSecond() + "-" + UUID.randomUUID(), name);
        }

        public Instant expiry() {
            return Instant.ofEpochSecond(Long.parseLong(id.substring(0, id.indexOf('-'))));
        }

        public String storageKey() {
            return "uploads/" + id;
        }
    }

    /** @param snapshotVersion null for the latest */
    record Delta(String tablePath, @Nullable DeltaFilter filter, @Nullable Long snapshotVersion)
            implements InputSourceSpec {}

    /** The listed files, and those below {@code baseDir} whose names match the wildcard {@code filter}. */
    record Local(@Nullable String baseDir, String filter, List<String> files) implements InputSourceSpec {}

    /** The listed objects, and those whose keys start with a prefix, as far as their keys match the glob. */
    record S3(List<S3Location> objects, List<S3Location> prefixes, @Nullable Glob objectGlob, S3Access access)
            implements InputSourceSpec {}

    /** @param headers what each request carries, credentials included */
    record Http(List<URI> uris, Map<String, String> headers) implements InputSourceSpec {
        @Override
        public String toString() {
            return Secrets.redact(uris.toString());
        }
    }

    /** @param paths files, folders or globs */
    record Hdfs(List<String> paths) implements InputSourceSpec {}

    /** The files of several sources, all in one format. */
    record Combining(List<InputSourceSpec> delegates) implements InputSourceSpec {}
}
