package dev.rowan.connectors.source;

import dev.rowan.connectors.remote.S3Account;
import dev.rowan.contracts.spec.AllowedHosts;
import dev.rowan.contracts.spec.S3Location;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where the operator lets specs read.
 *
 * @param roots local folders. A relative path in a spec starts at the first
 * @param ownFiles Rowan's own files and folders, which stay closed even below a root
 * @param ownObjects deep storage, if that is on S3
 * @param hadoopFolder holds the operator's Hadoop configuration
 * @param scratch takes the downloads that cannot be read in place
 */
public record Places(
        List<Path> roots,
        List<Path> ownFiles,
        AllowedHosts hosts,
        S3Account s3,
        @Nullable S3Location ownObjects,
        @Nullable String hadoopFolder,
        Path scratch) {
    /** These folders, and no host. */
    public static Places local(List<Path> roots) {
        Path scratch = Path.of(System.getProperty("java.io.tmpdir"));
        return new Places(roots, List.of(), new AllowedHosts(List.of()), new S3Account(Map.of()), null, null, scratch);
    }
}
