package dev.rowan.engine.plan;

import dev.rowan.engine.aggregate.AggregateCall;
import dev.rowan.engine.aggregate.Aggregates;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.Functions;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.Field;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A relational plan: what SQL, native queries and ingestion are all lowered to. It is plain data, and columns are known
 * by position. A sort's order survives the filters, projections, limits, unnests and unions above it.
 */
public sealed interface Plan {
    long NO_LIMIT = Long.MAX_VALUE;

    /** The types of the output's columns. */
    List<DataType> types();

    default List<Expr> columns() {
        return Expr.columnsOf(types());
    }

    /**
     * Reads a table. Where a segment lacks a field it is null, and where it has another type it is converted.
     *
     * @param filter a condition on {@code fields}, which may be answered from time ranges and indexes
     */
    record Scan(String table, List<Field> fields, Expr filter) implements Plan {
        /** Starts the name of a table that is read from files. No stored table's name has it. */
        public static final String EXTERNAL = "/";

        public boolean external() {
            return table.startsWith(EXTERNAL);
        }

        /** Those of its rows that also meet the condition. */
        public Scan where(Expr condition) {
            List<Expr> terms = new ArrayList<>(filter.conjuncts());
            terms.addAll(condition.conjuncts());
            return new Scan(table, fields, Functions.and(terms));
        }

        @Override
        public List<DataType> types() {
            return fields.stream().map(Field::type).toList();
        }
    }

    record Values(List<DataType> types, List<List<@Nullable Object>> rows) implements Plan {}

    /** Rows that whoever runs the plan supplies under this name: parsed input, or the results of other nodes. */
    record Input(String name, List<DataType> types) implements Plan {}

    record Filter(Plan input, Expr condition) implements Plan {
        @Override
        public List<DataType> types() {
            return input.types();
        }
    }

    record Project(Plan input, List<Expr> expressions) implements Plan {
        @Override
        public List<DataType> types() {
            return Expr.typesOf(expressions);
        }
    }

    /** Gives each row once for every projection. They all have the same types. */
    record Expand(Plan input, List<List<Expr>> projections) implements Plan {
        @Override
        public List<DataType> types() {
            return Expr.typesOf(projections.getFirst());
        }
    }

    /**
     * Gives each row once for every element of {@code list}, which becomes a last column.
     *
     * @param keepEmpty whether a row without elements is kept, with a null
     */
    record Unnest(Plan input, Expr list, boolean keepEmpty) implements Plan {
        @Override
        public List<DataType> types() {
            return concat(input.types(), List.of(list.type().elementOrSelf()));
        }
    }

    /**
     * Gives the keys and then the calls, one row a group. Without keys there is always exactly one row. A row counts
     * once for each value of a multi-value key.
     */
    record Aggregate(Plan input, List<Expr> keys, List<AggregateCall> calls, Step step) implements Plan {
        public Aggregate(Plan input, List<Expr> keys, List<AggregateCall> calls) {
            this(input, keys, calls, Step.COMPLETE);
        }

        @Override
        public List<DataType> types() {
            List<DataType> types = Expr.typesOf(keys);
            types.replaceAll(type -> type.equals(DataType.MULTI_STRING) ? DataType.STRING : type);
            for (AggregateCall call : calls) {
                types.addAll(step == Step.PARTIAL ? Aggregates.stateTypes(call) : List.of(call.type()));
            }
            return types;
        }
    }

    enum Step {
        /** From rows to results. */
        COMPLETE,
        /** From rows to each call's state columns. */
        PARTIAL,
        /** From the output of a partial step to results. The calls' own expressions are not evaluated. */
        FINAL
    }

    /** Gives the first {@code limit} rows in the order of the keys. */
    record Sort(Plan input, List<SortKey> keys, long limit) implements Plan {
        @Override
        public List<DataType> types() {
            return input.types();
        }
    }

    record Limit(Plan input, long offset, long limit) implements Plan {
        @Override
        public List<DataType> types() {
            return input.types();
        }
    }

    /**
     * Gives the left columns and then the right ones; a semi or anti join gives only the left. The right side is the
     * one held in memory.
     *
     * @param condition what a pair must meet beyond the keys, over the left columns and then the right ones
     */
    record Join(JoinKind kind, Plan left, Plan right, List<JoinKey> keys, Expr condition) implements Plan {
        @Override
        public List<DataType> types() {
            return kind == JoinKind.SEMI || kind == JoinKind.ANTI ? left.types() : concat(left.types(), right.types());
        }
    }

    enum JoinKind { INNER, LEFT, RIGHT, FULL, SEMI, ANTI }

    /** Two expressions of one type, each over its own side's columns, that must be equal. */
    record JoinKey(Expr left, Expr right, boolean nullsMatch) {}

    /** The rows of each input in turn. They all have the same types. */
    record UnionAll(List<Plan> inputs) implements Plan {
        @Override
        public List<DataType> types() {
            return inputs.getFirst().types();
        }
    }

    /** Adds a column for each call. Rows come out in no promised order. */
    record Window(Plan input, List<Integer> partitionBy, List<SortKey> orderBy, List<WindowCall> calls)
            implements Plan {
        @Override
        public List<DataType> types() {
            return concat(input.types(), calls.stream().map(WindowCall::type).toList());
        }
    }

    private static List<DataType> concat(List<DataType> first, List<DataType> second) {
        List<DataType> both = new ArrayList<>(first);
        both.addAll(second);
        return both;
    }
}
