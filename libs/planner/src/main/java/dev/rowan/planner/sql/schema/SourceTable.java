package dev.rowan.planner.sql.schema;

import dev.rowan.engine.plan.Plan;
import dev.rowan.engine.table.Catalog;
import dev.rowan.engine.type.Field;
import dev.rowan.planner.sql.type.SqlType;
import java.util.List;
import java.util.function.Function;
import org.apache.calcite.rel.type.RelDataType;
import org.apache.calcite.rel.type.RelDataTypeFactory;
import org.apache.calcite.schema.impl.AbstractTable;

/** A table as Calcite sees it. It outlives the query that found it, so it holds no rows and no catalog. */
public final class SourceTable extends AbstractTable {
    private final List<Field> fields;
    private final Function<Catalog, Plan> reader;

    SourceTable(List<Field> fields, Function<Catalog, Plan> reader) {
        this.fields = fields;
        this.reader = reader;
    }

    public Plan read(Catalog catalog) {
        return reader.apply(catalog);
    }

    @Override
    public RelDataType getRowType(RelDataTypeFactory factory) {
        RelDataTypeFactory.Builder row = factory.builder();
        for (Field field : fields) {
            row.add(field.name(), SqlType.of(field).toCalcite(factory));
        }
        return row.build();
    }
}
