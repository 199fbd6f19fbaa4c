package dev.rowan.connectors.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowan.engine.error.RowanException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Hive's symlink manifests: text files that list the data files of a table's partition, one location a line. */
final class Manifests {
    private static final String FOLDER = "/_symlink_format_manifest/";
    private static final int MAX_BYTES = 64 << 20;

    private Manifests() {}

    /** The files, with each manifest replaced by those that it names. The store guards these like any others. */
    static List<InputFile> expand(List<InputFile> files, Store store) {
        List<InputFile> expanded = new ArrayList<>();
        Set<String> named = new HashSet<>();
        for (InputFile file : files) {
            if (!file.name().contains(FOLDER)) {
                expanded.add(file);
            } else if (!file.name().endsWith(".crc")) {
                locations(file).filter(named::add).map(store::file).forEach(expanded::add);
            }
        }
        return expanded;
    }

    private static Stream<String> locations(InputFile manifest) {
        if (manifest.size() > MAX_BYTES) {
            throw RowanException.invalid("The manifest [%s] is larger than %d bytes", manifest.name(), MAX_BYTES);
        }
        try (InputStream text = manifest.open()) {
            return new String(text.readAllBytes(), UTF_8).lines().map(String::strip).filter(line -> !line.isEmpty());
        } catch (IOException e) {
            throw RowanException.invalid("Cannot read the manifest [%s]: %s", manifest.name(), e.getMessage());
        }
    }
}
