package dev.rowan.planner.sql.calcite;

import java.util.List;
import java.util.Set;
import org.apache.calcite.plan.RelOptUtil;
import org.apache.calcite.plan.RelTraitSet;
import org.apache.calcite.rel.RelNode;
import org.apache.calcite.rel.RelWriter;
import org.apache.calcite.rel.SingleRel;
import org.apache.calcite.rel.core.Correlate;
import org.apache.calcite.rel.core.JoinRelType;
import org.apache.calcite.rel.core.Uncollect;
import org.apache.calcite.rel.type.RelDataType;

/**
 * A join of each row with the elements of one of its own arrays. To Calcite that is a correlation which cannot be
 * removed, and it would then give up on those around it that can.
 */
public final class LateralUnnest extends SingleRel {
    private final Correlate join;

    private LateralUnnest(RelNode input, Correlate join) {
        super(join.getCluster(), join.getTraitSet(), input);
        this.join = join;
    }

    /** The node itself, unless it is such a join. */
    static RelNode replacing(RelNode node) {
        return node instanceof Correlate join
                        && unnests(join.getRight())
                        && Set.of(join.getCorrelationId()).containsAll(RelOptUtil.getVariablesUsed(join.getRight()))
                ? new LateralUnnest(join.getLeft(), join)
                : node;
    }

    private static boolean unnests(RelNode node) {
        return node instanceof Uncollect || (node.getInputs().size() == 1 && unnests(node.getInput(0)));
    }

    /** What is joined to each row, in terms of that row. */
    public RelNode elements() {
        return join.getRight();
    }

    public boolean keepsEmpty() {
        return join.getJoinType() == JoinRelType.LEFT;
    }

    @Override
    protected RelDataType deriveRowType() {
        return join.getRowType();
    }

    @Override
    public RelWriter explainTerms(RelWriter writer) {
        return super.explainTerms(writer).item("join", join.getId());
    }

    @Override
    public RelNode copy(RelTraitSet traits, List<RelNode> inputs) {
        return new LateralUnnest(sole(inputs), join);
    }
}
