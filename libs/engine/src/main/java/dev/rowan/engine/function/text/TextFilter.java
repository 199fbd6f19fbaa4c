package dev.rowan.engine.function.text;

import dev.rowan.engine.expr.Evaluator;
import dev.rowan.engine.expr.Expr;
import dev.rowan.engine.function.ExprCompiler;
import dev.rowan.engine.function.Flags;
import dev.rowan.engine.function.RangeKernels;
import dev.rowan.engine.function.SortedSelector;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Dictionary;
import dev.rowan.engine.vector.DictionaryPage;
import dev.rowan.engine.vector.Nulls;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.StringVector;
import dev.rowan.engine.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Runs a matcher over strings: by ids in a sorted dictionary, by whole pages, or else one string at a time. */
public final class TextFilter implements Evaluator, SortedSelector {
    private final Evaluator input;
    private final TextMatcher matcher;
    private final boolean byIds;
    private @Nullable Dictionary searched;
    private TextMatcher.@Nullable IdRange range;

    public TextFilter(Expr operand, TextMatcher matcher, ExprCompiler compiler) {
        this.input = compiler.evaluator(operand);
        this.matcher = matcher;
        this.byIds = operand instanceof Expr.Column && matcher.isRange();
    }

    @Override
    public boolean selectsByIds() {
        return byIds;
    }

    @Override
    public Vector evaluate(Batch batch) {
        StringVector strings = (StringVector) input.evaluate(batch);
        Scratch scratch = batch.scratch();
        int[] positions = scratch.ints(batch.size() + SLACK);
        return Flags.at(positions, select(strings, positions), Nulls.of(strings, scratch), batch.size(), scratch);
    }

    @Override
    public int select(Batch batch, int[] positions) {
        return select((StringVector) input.evaluate(batch), positions);
    }

    private int select(StringVector strings, int[] positions) {
        Dictionary dictionary = strings.dictionary();
        if (!dictionary.equals(searched)) {
            searched = dictionary;
            range = dictionary.sorted() ? matcher.idsIn(dictionary) : null;
        }
        if (range != null) {
            return selectIds(range, strings.ids(), strings.size(), positions);
        }
        Needle required = matcher.required();
        return required != null && RangeKernels.areConsecutive(strings.ids(), strings.size())
                ? searchPages(required, strings, positions)
                : selectEach(strings, positions);
    }

    private static int selectIds(TextMatcher.IdRange range, int[] ids, int size, int[] positions) {
        if (range.start() == range.end()) {
            int nullId = Dictionary.NULL_ID;
            return range.outside() ? RangeKernels.select(ids, size, nullId, nullId, true, positions) : 0;
        }
        int count = RangeKernels.select(ids, size, range.start(), range.end() - 1, range.outside(), positions);
        if (!range.outside()) {
            return count;
        }
        int kept = 0;
        for (int i = 0; i < count; i++) {
            int position = positions[i];
            positions[kept] = position;
            kept += -ids[position] >>> 31;
        }
        return kept;
    }

    private int selectEach(StringVector strings, int[] positions) {
        int[] ids = strings.ids();
        int count = 0;
        DictionaryPage page = null;
        int lastOfPage = 0;
        for (int row = 0; row < strings.size(); row++) {
            int id = ids[row];
            if (id == Dictionary.NULL_ID) {
                continue;
            }
            if (page == null || lastOfPage != page.lastWith(id)) {
                page = strings.dictionary().page(id);
                lastOfPage = page.lastWith(id);
            }
            positions[count] = row;
            count += matcher.matches(page.bytes(), page.start(id), page.end(id)) ? 1 : 0;
        }
        return count;
    }

    /** Consecutive entries lie end to end, so one search covers a page, and only entries with a hit are tested. */
    private int searchPages(Needle required, StringVector strings, int[] positions) {
        int firstId = strings.ids()[0];
        int lastId = firstId + strings.size() - 1;
        int count = 0;
        int id = Math.max(firstId, Dictionary.NULL_ID + 1);
        while (id <= lastId) {
            DictionaryPage page = strings.dictionary().page(id);
            int lastOfPage = Math.min(lastId, page.lastWith(id));
            int end = page.end(lastOfPage);
            for (int hit = required.find(page.bytes(), page.start(id), end); hit >= 0; id++) {
                while (page.end(id) <= hit) {
                    id++;
                }
                positions[count] = id - firstId;
                count += matcher.matches(page.bytes(), page.start(id), page.end(id)) ? 1 : 0;
                hit = required.find(page.bytes(), page.end(id), end);
            }
            id = lastOfPage + 1;
        }
        return count;
    }
}
