package dev.rowan.contracts.spec;

import java.util.List;

/** Which rows of a Delta table a load reads. */
public sealed interface DeltaFilter {
    record And(List<DeltaFilter> operands) implements DeltaFilter {}

    record Or(List<DeltaFilter> operands) implements DeltaFilter {}

    record Not(DeltaFilter operand) implements DeltaFilter {}

    /** @param value in the text form of the column's type */
    record Comparison(String operator, String column, String value) implements DeltaFilter {}
}
