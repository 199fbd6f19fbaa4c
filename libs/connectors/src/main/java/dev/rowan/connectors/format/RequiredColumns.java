package dev.rowan.connectors.format;

import dev.rowan.connectors.fields.HiveFolders;
import dev.rowan.connectors.fields.TableFile;
import dev.rowan.connectors.read.Problems;
import dev.rowan.connectors.source.InputFile;
import dev.rowan.contracts.spec.Spelling;
import dev.rowan.engine.error.RowanException;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Refuses a load that names a column which none of its files has. The files may well differ among themselves. */
final class RequiredColumns {
    private RequiredColumns() {}

    /** @param stored gives the names in a file's own schema */
    static void check(List<InputFile> files, List<String> required, Function<InputFile, Collection<String>> stored) {
        Set<String> present = new LinkedHashSet<>();
        Deque<InputFile> unseen = new ArrayDeque<>(files);
        // From both ends, since a column that was added or dropped is in the newest or the oldest files.
        while (!present.containsAll(required) && !unseen.isEmpty()) {
            InputFile file = unseen.size() % 2 == 0 ? unseen.removeFirst() : unseen.removeLast();
            TableFile table = file.table();
            if (table == null) {
                present.addAll(stored.apply(file));
                present.addAll(HiveFolders.of(file.name()).keySet());
            } else {
                present.addAll(table.columns().names());
                present.addAll(table.partition().keySet());
            }
        }
        for (String name : required) {
            if (!present.contains(name) && !present.isEmpty()) {
                throw RowanException.invalid("%s no column [%s], only %s. The nearest is [%s]. Correct the name",
                        subject(files), name, Problems.shown(present),
                        Problems.shown(Spelling.nearest(name, List.copyOf(present))));
            }
        }
    }

    private static String subject(List<InputFile> files) {
        InputFile first = files.getFirst();
        if (first.table() != null) {
            return "The table has";
        }
        return "[" + first.name() + (files.size() == 1 ? "] has" : "] and the other files have");
    }
}
