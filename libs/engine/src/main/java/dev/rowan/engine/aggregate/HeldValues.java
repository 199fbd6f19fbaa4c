package dev.rowan.engine.aggregate;

import dev.rowan.engine.type.DataType;
import dev.rowan.engine.type.ValueOrder;
import dev.rowan.engine.vector.Dictionary;
import dev.rowan.engine.vector.LongVector;
import dev.rowan.engine.vector.ObjectVector;
import dev.rowan.engine.vector.OrderedDoubles;
import dev.rowan.engine.vector.Scratch;
import dev.rowan.engine.vector.StringVector;
import dev.rowan.engine.vector.Vector;
import dev.rowan.engine.vector.VectorBuilder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One value a group, of any type, null at first. */
sealed interface HeldValues {
    static HeldValues of(DataType type) {
        return type.isNumeric() ? new Numbers(type) : new Others(type);
    }

    void grow(int groupCount);

    /** The form in which {@link #set} and {@link #compare} want a batch's values. */
    Vector prepare(Vector values, Scratch scratch);

    void set(int group, Vector prepared, int row);

    /** Orders the row's value against the group's, with null as the least. */
    int compare(Vector prepared, int row, int group);

    boolean isNull(int group);

    Vector read(int from, int count, Scratch scratch);

    long bytes();

    final class Numbers implements HeldValues {
        private final DataType type;
        private long[] codes = new long[0];
        private byte[] nulls = new byte[0];

        Numbers(DataType type) {
            this.type = type;
        }

        @Override
        public void grow(int groupCount) {
            int before = codes.length;
            codes = Arrays.copyOf(codes, groupCount);
            nulls = Arrays.copyOf(nulls, groupCount);
            Arrays.fill(nulls, before, groupCount, (byte) 1);
        }

        @Override
        public Vector prepare(Vector values, Scratch scratch) {
            return OrderedDoubles.encode(values, scratch);
        }

        @Override
        public void set(int group, Vector prepared, int row) {
            LongVector values = (LongVector) prepared;
            byte[] mask = values.nulls();
            codes[group] = values.values()[row];
            nulls[group] = mask == null ? 0 : mask[row];
        }

        @Override
        public int compare(Vector prepared, int row, int group) {
            LongVector values = (LongVector) prepared;
            return values.isNull(row) || isNull(group)
                    ? Boolean.compare(isNull(group), values.isNull(row))
                    : Long.compare(values.values()[row], codes[group]);
        }

        @Override
        public boolean isNull(int group) {
            return nulls[group] != 0;
        }

        @Override
        public Vector read(int from, int count, Scratch scratch) {
            LongVector all = new LongVector(codes, nulls, codes.length);
            return OrderedDoubles.decode(all.slice(from, count, scratch), type, scratch);
        }

        @Override
        public long bytes() {
            return (long) codes.length * (Long.BYTES + 1);
        }
    }

    /** Refers to a segment's strings by id, and boxes everything else. */
    final class Others implements HeldValues {
        private final DataType type;
        /** A sorted dictionary, which {@link #ids} then points into, or a boxed value. */
        private @Nullable Object[] holders = new Object[0];
        private int[] ids = new int[0];
        private long boxedBytes;

        Others(DataType type) {
            this.type = type;
        }

        @Override
        public void grow(int groupCount) {
            holders = Arrays.copyOf(holders, groupCount);
            ids = Arrays.copyOf(ids, groupCount);
        }

        @Override
        public Vector prepare(Vector values, Scratch scratch) {
            return values;
        }

        @Override
        public void set(int group, Vector values, int row) {
            if (values instanceof StringVector strings && strings.dictionary().sorted() && !strings.isNull(row)) {
                ids[group] = strings.ids()[row];
                if (!strings.dictionary().equals(holders[group])) {
                    hold(group, strings.dictionary());
                }
            } else {
                hold(group, values.get(row));
            }
        }

        private void hold(int group, @Nullable Object holder) {
            boxedBytes += ObjectVector.bytesOf(holder) - ObjectVector.bytesOf(holders[group]);
            holders[group] = holder;
        }

        @Override
        public int compare(Vector values, int row, int group) {
            if (holders[group] instanceof Dictionary held && values instanceof StringVector strings
                    && !strings.isNull(row)) {
                return held.equals(strings.dictionary())
                        ? Integer.compare(strings.ids()[row], ids[group])
                        : strings.dictionary().compare(strings.ids()[row], held, ids[group]);
            }
            return ValueOrder.compare(values.get(row), get(group));
        }

        @Override
        public boolean isNull(int group) {
            return holders[group] == null;
        }

        private @Nullable Object get(int group) {
            return holders[group] instanceof Dictionary held ? held.get(ids[group]) : holders[group];
        }

        @Override
        public Vector read(int from, int count, Scratch scratch) {
            VectorBuilder values = VectorBuilder.of(type, count);
            for (int group = from; group < from + count; group++) {
                values.add(get(group));
            }
            return values.build();
        }

        @Override
        public long bytes() {
            return boxedBytes + (long) holders.length * ObjectVector.bytesOf(null);
        }
    }
}
