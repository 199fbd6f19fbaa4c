package dev.rowan.connectors.remote;

import dev.rowan.connectors.source.InputFile;
import dev.rowan.connectors.source.Store;
import dev.rowan.contracts.spec.AllowedHosts;
import dev.rowan.contracts.spec.Secrets;
import dev.rowan.engine.error.RowanException;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FSDataInputStream;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.security.AccessControlException;
import org.jspecify.annotations.Nullable;

/** Files on HDFS. The name node must be allowed, or be the operator's default; it chooses the data nodes. */
public final class HdfsStore implements Store {
    private static final int CONNECT_TRIES = 3;

    private final AllowedHosts hosts;
    private final Configuration configuration = new Configuration();

    /** @param configurationFolder holds the operator's core-site.xml and hdfs-site.xml */
    public HdfsStore(AllowedHosts hosts, @Nullable String configurationFolder) {
        this.hosts = hosts;
        // Hadoop's own default keeps trying a silent host for a quarter of an hour.
        configuration.setInt("ipc.client.connect.max.retries.on.timeouts", CONNECT_TRIES);
        if (configurationFolder != null) {
            configuration.addResource(new Path(configurationFolder, "core-site.xml"));
            configuration.addResource(new Path(configurationFolder, "hdfs-site.xml"));
        }
    }

    @FunctionalInterface
    private interface Lookup {
        List<InputFile> in(FileSystem system, Path path) throws IOException;
    }

    @Override
    public Optional<InputFile> find(String location) {
        return look(location, (system, path) -> {
            FileStatus status = system.getFileStatus(path);
            if (!status.isFile()) {
                throw RowanException.invalid("The input [%s] is not a file, but a folder", location);
            }
            return List.of(file(system, status));
        }).stream().findFirst();
    }

    @Override
    public List<InputFile> list(String folder, Predicate<String> wanted) {
        return look(folder, (system, path) -> walk(system, system.listStatus(path), _ -> true)).stream()
                .filter(file -> wanted.test(file.name()))
                .toList();
    }

    /** The files that match or lie below a folder that does, except the empty and the hidden, as Hadoop's jobs do. */
    public List<InputFile> matching(String glob) {
        return look(glob, (system, path) -> {
            Predicate<FileStatus> visible = status -> {
                String name = status.getPath().getName();
                boolean hidden = name.matches("(?s)[_.].*") && !name.equals(path.getName());
                return !hidden && (status.isDirectory() || status.getLen() > 0);
            };
            FileStatus[] matches = system.globStatus(path);
            return matches == null ? List.of() : walk(system, matches, visible);
        });
    }

    private List<InputFile> look(String location, Lookup lookup) {
        try {
            Path path = new Path(location);
            FileSystem system = FileSystem.get(nameNode(path.toUri(), location), configuration);
            return lookup.in(system, path).stream().sorted(Comparator.comparing(InputFile::name)).toList();
        } catch (FileNotFoundException _) {
            return List.of();
        } catch (IOException | IllegalArgumentException e) {
            // What follows the first line is the server's stack trace.
            throw RowanException.invalid("Cannot read [%s]: %s", location, e.toString().lines().findFirst().orElse(""));
        }
    }

    private URI nameNode(URI uri, String location) {
        URI own = FileSystem.getDefaultUri(configuration);
        boolean isHdfs = uri.getScheme() == null || uri.getScheme().equals("hdfs");
        boolean isOwn = uri.getAuthority() == null || uri.getAuthority().equals(own.getAuthority());
        if (isHdfs && isOwn && "hdfs".equals(own.getScheme())) {
            return own;
        }
        if (uri.getScheme() == null || !isHdfs || uri.getAuthority() == null) {
            throw RowanException.invalid("[%s] is not of the form hdfs://host:port/path", Secrets.redact(location));
        }
        hosts.check(uri);
        return uri;
    }

    private static List<InputFile> walk(FileSystem system, FileStatus[] entries, Predicate<FileStatus> wanted)
            throws IOException {
        List<InputFile> files = new ArrayList<>();
        for (FileStatus entry : entries) {
            if (wanted.test(entry) && entry.isFile()) {
                files.add(file(system, entry));
            } else if (wanted.test(entry) && entry.isDirectory()) {
                try {
                    files.addAll(walk(system, system.listStatus(entry.getPath()), wanted));
                } catch (FileNotFoundException _) {
                    throw Retries.changed(entry.getPath().toString());
                }
            }
        }
        return files;
    }

    private static InputFile file(FileSystem system, FileStatus listed) {
        String name = listed.getPath().toString();
        return ResumingStream.file(name, listed.getLen(), (from, _) -> {
            FSDataInputStream stream;
            try {
                stream = system.open(listed.getPath());
            } catch (FileNotFoundException _) {
                throw Retries.changed(name);
            } catch (AccessControlException _) {
                throw RowanException.invalid("Cannot read [%s]: permission denied", name);
            }
            try {
                FileStatus now = system.getFileStatus(listed.getPath());
                if (now.getModificationTime() != listed.getModificationTime() || now.getLen() != listed.getLen()) {
                    throw Retries.changed(name);
                }
                stream.seek(from);
                return new ResumingStream.Connection(stream, stream);
            } catch (IOException | RuntimeException e) {
                stream.close();
                throw e;
            }
        });
    }
}
