package dev.rowan.connectors.source;

import dev.rowan.connectors.remote.HdfsStore;
import dev.rowan.connectors.remote.HttpStore;
import dev.rowan.connectors.remote.S3Store;
import dev.rowan.contracts.spec.InputSourceSpec;
import dev.rowan.contracts.spec.S3Access;
import dev.rowan.contracts.spec.Secrets;
import dev.rowan.engine.error.RowanException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The stores of one spec, chosen by a location's scheme. Each is set up when it is first needed. */
final class Stores implements Store {
    private final Places places;
    private final S3Access s3Access;
    private final InputSourceSpec.Http httpAccess;
    private @Nullable S3Store s3;
    private @Nullable HdfsStore hdfs;

    Stores(Places places, InputSourceSpec spec) {
        this.places = places;
        this.s3Access = spec instanceof InputSourceSpec.S3 objects ? objects.access() : S3Access.UNSPECIFIED;
        this.httpAccess =
                spec instanceof InputSourceSpec.Http web ? web : new InputSourceSpec.Http(List.of(), Map.of());
    }

    @Override
    public Optional<InputFile> find(String location) {
        return storeOf(location).find(location);
    }

    @Override
    public List<InputFile> list(String folder, Predicate<String> wanted) {
        return storeOf(folder).list(folder, wanted);
    }

    LocalStore local() {
        return new LocalStore(places.roots(), places.ownFiles());
    }

    synchronized S3Store s3() {
        if (s3 == null) {
            s3 = new S3Store(places.s3(), s3Access, places.hosts(), places.ownObjects());
        }
        return s3;
    }

    synchronized HdfsStore hdfs() {
        if (hdfs == null) {
            hdfs = new HdfsStore(places.hosts(), places.hadoopFolder());
        }
        return hdfs;
    }

    private Store storeOf(String location) {
        String start = location.substring(0, Math.max(location.indexOf(":/"), 0));
        String scheme = start.matches("[A-Za-z][A-Za-z0-9+.-]*") ? start.toLowerCase(Locale.ROOT) : "file";
        return switch (scheme) {
            case "file" -> local();
            case "s3", "s3a", "s3n" -> s3();
            case "hdfs" -> hdfs();
            case "http", "https" -> new HttpStore(places.hosts(), places.scratch(), httpAccess);
            default -> throw RowanException.invalid(
                    "Cannot read [%s]: the schemes are file, s3, hdfs, http and https", Secrets.redact(location));
        };
    }
}
