package dev.rowan.connectors.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.re2j.Pattern;
import dev.rowan.connectors.delta.DeltaTable;
import dev.rowan.connectors.remote.HdfsStore;
import dev.rowan.connectors.remote.S3Store;
import dev.rowan.connectors.storage.DeepStorage;
import dev.rowan.contracts.spec.Glob;
import dev.rowan.contracts.spec.InputSourceSpec;
import dev.rowan.contracts.spec.S3Location;
import dev.rowan.engine.error.RowanException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Gatherers;
import org.jspecify.annotations.Nullable;

/** Finds the files that a spec names, within what the operator allows. */
public final class InputSources {
    private static final int LOOKUPS_AT_ONCE = 16;

    private final Places places;
    private final @Nullable DeepStorage uploads;

    public InputSources(Places places) {
        this(places, null);
    }

    private InputSources(Places places, @Nullable DeepStorage uploads) {
        this.places = places;
        this.uploads = uploads;
    }

    /** Reads only below these folders. */
    public InputSources(List<Path> roots) {
        this(Places.local(roots));
    }

    /** Also reads the files that users have staged there. */
    public InputSources withUploadsIn(DeepStorage storage) {
        return new InputSources(places, storage);
    }

    /** Every place that the spec may reach, by the credentials that it brings or else by the operator's. */
    public Store store(InputSourceSpec spec) {
        return new Stores(places, spec);
    }

    public List<InputFile> list(InputSourceSpec spec) {
        Stores stores = new Stores(places, spec);
        return switch (spec) {
            case InputSourceSpec.Druid table -> throw RowanException.invalid(
                    "The input source [druid] reads the table [%s], where only files can be read", table.table());
            case InputSourceSpec.Inline inline -> List.of(InputFile.of("inline data", inline.data().getBytes(UTF_8)));
            case InputSourceSpec.Local files -> Manifests.expand(localFiles(files, stores.local()), stores);
            case InputSourceSpec.Upload upload -> List.of(UploadedFiles.find(upload, uploads));
            case InputSourceSpec.Delta delta -> DeltaTable.files(delta, stores);
            case InputSourceSpec.S3 objects -> Manifests.expand(s3Files(objects, stores.s3()), stores);
            case InputSourceSpec.Http web -> Manifests.expand(lookUp(web.uris(), stores), stores);
            case InputSourceSpec.Hdfs hdfs -> Manifests.expand(hdfsFiles(hdfs, stores.hdfs()), stores);
            case InputSourceSpec.Combining combining ->
                    combining.delegates().stream().flatMap(delegate -> list(delegate).stream()).toList();
        };
    }

    private static List<InputFile> s3Files(InputSourceSpec.S3 spec, S3Store store) {
        Glob glob = spec.objectGlob();
        Predicate<S3Location> wanted = object -> glob == null || glob.matches(object.key());
        List<InputFile> files = new ArrayList<>(lookUp(spec.objects().stream().filter(wanted).toList(), store));
        for (S3Location prefix : spec.prefixes()) {
            store.startingWith(prefix, wanted).stream().filter(file -> file.size() > 0).forEach(files::add);
        }
        if (files.isEmpty() && glob != null) {
            throw RowanException.invalid("No object matches the objectGlob [%s]. It must match the whole key, in which "
                    + "* stops at a slash and ** does not", glob.text());
        }
        if (files.isEmpty()) {
            throw RowanException.invalid("No object with any content starts with %s", spec.prefixes());
        }
        return distinct(files, file -> file.name().substring(file.name().indexOf(':')));
    }

    private static List<InputFile> hdfsFiles(InputSourceSpec.Hdfs spec, HdfsStore store) {
        List<InputFile> files = new ArrayList<>();
        for (String path : spec.paths()) {
            if (!files.addAll(store.matching(path))) {
                throw RowanException.invalid("No file with any content matches [%s]", path);
            }
        }
        return distinct(files, InputFile::name);
    }

    /** Each lookup waits for a server, so they overlap. */
    private static List<InputFile> lookUp(List<?> locations, Store store) {
        return locations.stream()
                .map(Object::toString)
                .distinct()
                .gather(Gatherers.mapConcurrent(LOOKUPS_AT_ONCE, store::file))
                .toList();
    }

    private static List<InputFile> localFiles(InputSourceSpec.Local spec, LocalStore local) {
        List<InputFile> named = new ArrayList<>();
        if (spec.baseDir() != null) {
            String pattern = spec.filter().codePoints()
                    .mapToObj(c -> c == '*' ? ".*" : c == '?' ? "." : Pattern.quote(Character.toString(c)))
                    .collect(Collectors.joining());
            Pattern wildcard = Pattern.compile(pattern, Pattern.DOTALL);
            named.addAll(
                    local.list(spec.baseDir(), name -> wildcard.matches(name.substring(name.lastIndexOf('/') + 1))));
        }
        spec.files().forEach(file -> named.add(local.file(file)));
        if (named.isEmpty()) {
            throw RowanException.invalid("No file in [%s] matches the filter [%s]", spec.baseDir(), spec.filter());
        }
        return distinct(named, local::identity);
    }

    /** A file that is named twice is read once. */
    private static List<InputFile> distinct(List<InputFile> files, Function<InputFile, Object> identity) {
        Set<Object> seen = new HashSet<>();
        return files.stream().filter(file -> seen.add(identity.apply(file))).toList();
    }
}
