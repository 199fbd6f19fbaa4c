package dev.rowan.system.differential;

/** A column that an expression may name. */
record Column(String name, Kind kind) {
    Column in(String alias) {
        return new Column(alias + "." + name, kind);
    }

    Sql sql() {
        return Sql.of(name);
    }
}
