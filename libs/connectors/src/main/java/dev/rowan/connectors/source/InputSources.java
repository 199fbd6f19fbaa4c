package dev.rowan.connectors.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.re2j.Pattern;
import dev.rowan.connectors.delta.DeltaTable;
import dev.rowan.contracts.spec.InputSourceSpec;
import dev.rowan.engine.error.RowanException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Finds the files that a spec names, within what the operator allows. */
public final class InputSources {
    private final LocalStore local;

    /** @param roots the folders whose files may be read. A relative path in a spec starts at the first */
    public InputSources(List<Path> roots) {
        this.local = new LocalStore(roots, List.of());
    }

    /** Every place that the spec may reach, by the credentials that it brings or else by the operator's. */
    public Store store(InputSourceSpec spec) {
        return local;
    }

    public List<InputFile> list(InputSourceSpec spec) {
        return switch (spec) {
            case InputSourceSpec.Druid table -> throw RowanException.invalid(
                    "The input source [druid] reads the table [%s], where only files can be read", table.table());
            case InputSourceSpec.Inline inline -> List.of(InputFile.of("inline data", inline.data().getBytes(UTF_8)));
            case InputSourceSpec.Local files -> Manifests.expand(localFiles(files), store(spec));
            case InputSourceSpec.Delta delta -> DeltaTable.files(delta, store(spec));
        };
    }

    private List<InputFile> localFiles(InputSourceSpec.Local spec) {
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
        // A file that is named twice is read once.
        Set<Path> seen = new HashSet<>();
        return named.stream().filter(file -> seen.add(local.identity(file))).toList();
    }
}
