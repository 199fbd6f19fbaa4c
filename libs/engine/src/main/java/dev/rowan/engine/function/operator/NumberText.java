package dev.rowan.engine.function.operator;

import dev.rowan.engine.expr.Evaluator;
import dev.rowan.engine.function.Conversions;
import dev.rowan.engine.function.Labels;
import dev.rowan.engine.type.DataType;
import dev.rowan.engine.vector.Batch;
import dev.rowan.engine.vector.Dictionary;
import dev.rowan.engine.vector.DoubleVector;
import dev.rowan.engine.vector.HeapDictionary;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.StringVector;
import dev.rowan.engine.vector.Vector;
import it.unimi.dsi.fastutil.longs.Long2IntOpenHashMap;

/** Casts numbers to text, each distinct one once and into one dictionary, so that later work is shared too. */
final class NumberText implements Evaluator {
    private final Evaluator input;
    private final DataType source;
    private final Long2IntOpenHashMap idsByBits = new Long2IntOpenHashMap();
    private HeapDictionary texts = new HeapDictionary();

    NumberText(Evaluator input, DataType source) {
        this.input = input;
        this.source = source;
    }

    @Override
    public Vector evaluate(Batch batch) {
        if (texts.size() > Labels.MAX_REMEMBERED) {
            texts = new HeapDictionary();
            idsByBits.clear();
        }
        Vector numbers = input.evaluate(batch);
        int[] ids = batch.scratch().ints(batch.size());
        for (int row = 0; row < batch.size(); row++) {
            ids[row] = numbers.isNull(row) ? Dictionary.NULL_ID : idOf(numbers, row);
        }
        return new StringVector(ids, texts, batch.size());
    }

    private int idOf(Vector numbers, int row) {
        long bits = numbers instanceof LongVector longs
                ? longs.values()[row]
                : Double.doubleToLongBits(((DoubleVector) numbers).values()[row]);
        int id = idsByBits.get(bits);
        if (id == Dictionary.NULL_ID) {
            id = texts.add(Conversions.toText(numbers.get(row), source));
            idsByBits.put(bits, id);
        }
        return id;
    }
}
