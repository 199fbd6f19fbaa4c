package dev.rowan.planner.sql.external;

import dev.rowan.contracts.spec.DimensionsSpec;
import dev.rowan.contracts.spec.ExternalTable;
import dev.rowan.contracts.spec.InputSourceSpec;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** An external table, with the columns that a statement declares for it. */
public record ExternalInput(ExternalTable table, List<Field> columns) {
    /** Refuses what no files could make work. */
    public ExternalInput {
        if (columns.isEmpty() || columns.size() > DimensionsSpec.MAX_COLUMNS) {
            throw RowanException.invalid("An external table needs from 1 to %d columns, declared as in "
                    + "EXTEND (city VARCHAR, visits BIGINT)", DimensionsSpec.MAX_COLUMNS);
        }
        Set<String> names = new HashSet<>();
        for (Field column : columns) {
            if (column.hidden() || !names.add(column.name())) {
                throw RowanException.invalid("The column name [%s] is repeated or reserved", column.name());
            }
            if (column.name().equals(Field.TIME.name()) && !column.equals(Field.TIME)) {
                throw RowanException.invalid("The column [__time] must be a BIGINT or a TIMESTAMP");
            }
            if (column.type().hasElements() && column.type().elementOrSelf().kind() == DataType.Kind.SKETCH) {
                throw RowanException.invalid("The column [%s] cannot be an array of sketches", column.name());
            }
        }
        if (table.source() instanceof InputSourceSpec.Druid) {
            throw RowanException.invalid("EXTERN does not read Rowan's own tables. Name the table in FROM");
        }
        var _ = table.format();
    }
}
