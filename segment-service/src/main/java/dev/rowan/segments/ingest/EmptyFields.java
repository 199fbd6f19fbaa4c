package dev.rowan.segments.ingest;

import dev.rowan.connectors.read.Column;
import dev.rowan.connectors.read.ColumnRequest;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import dev.rowan.engine.vector.Vector;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;

/** The fields that a load names and that no record has had a value for, which may mean that they are misspelt. */
final class EmptyFields {
    private final Set<String> names = ConcurrentHashMap.newKeySet();

    void expect(Collection<ColumnRequest> requests) {
        requests.stream()
                .map(ColumnRequest::field)
                .filter(name -> !new Field(name, DataType.LONG).hidden())
                .forEach(names::add);
    }

    void note(Map<ColumnRequest, Column> columns) {
        columns.forEach((request, column) -> {
            Vector values = column.values();
            if (names.contains(request.field())
                    && IntStream.range(0, values.size()).anyMatch(row -> !values.isNull(row))) {
                names.remove(request.field());
            }
        });
    }

    SortedSet<String> names() {
        return new TreeSet<>(names);
    }

    static String warning(String name) {
        return "Warning: no record has a value for [" + name + "]";
    }
}
