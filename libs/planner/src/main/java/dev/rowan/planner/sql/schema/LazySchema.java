package dev.rowan.planner.sql.schema;

import com.google.common.base.Suppliers;
import com.google.common.collect.Maps;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.calcite.schema.Table;
import org.apache.calcite.schema.impl.AbstractSchema;

/** A schema that looks at no table but those that are asked for. */
final class LazySchema extends AbstractSchema {
    private final Supplier<List<String>> names;
    private final Function<String, Optional<SourceTable>> finder;

    LazySchema(Supplier<List<String>> names, Function<String, Optional<SourceTable>> finder) {
        this.names = Suppliers.memoize(names::get);
        this.finder = finder;
    }

    @Override
    protected Map<String, Table> getTableMap() {
        return Maps.asMap(new HashSet<>(names.get()), name -> finder.apply(name).orElseThrow());
    }
}
