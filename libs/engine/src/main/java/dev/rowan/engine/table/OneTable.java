package dev.rowan.engine.table;

import java.util.List;
import java.util.Optional;

record OneTable(Table only) implements Catalog {
    @Override
    public List<String> tableNames() {
        return List.of(only.name());
    }

    @Override
    public Optional<Table> table(String name) {
        return Optional.of(only).filter(_ -> name.equals(only.name()));
    }
}
