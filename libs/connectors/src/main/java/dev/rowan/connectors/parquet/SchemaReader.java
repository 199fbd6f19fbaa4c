package dev.rowan.connectors.parquet;

import static java.util.Objects.requireNonNull;

import dev.rowan.connectors.fields.ColumnNames;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.jspecify.annotations.Nullable;

/** Makes shapes of a footer's schema, which lists a tree depth first. */
final class SchemaReader {
    private static final int MAX_DEPTH = 100;

    private final List<SchemaElement> elements;
    private final boolean binaryAsString;
    private int next;
    private int leaves;

    private SchemaReader(List<SchemaElement> elements, boolean binaryAsString) {
        this.elements = elements;
        this.binaryAsString = binaryAsString;
    }

    /** @param names those of the file's table, or null for the file's own */
    static List<Shape.Member> columns(List<SchemaElement> elements, @Nullable ColumnNames names, boolean binaryAsString)
            throws IOException {
        SchemaReader reader = new SchemaReader(elements, binaryAsString);
        return reader.members(reader.take(), new Shape.Place(0, 0, 0), names, 0);
    }

    private SchemaElement take() {
        return elements.get(next++);
    }

    private List<Shape.Member> members(SchemaElement group, Shape.Place place, @Nullable ColumnNames names, int depth)
            throws IOException {
        List<Shape.Member> members = new ArrayList<>();
        for (int i = 0; i < group.getNum_children(); i++) {
            SchemaElement child = take();
            if (names != null && !names.byFieldId().isEmpty() && !child.isSetField_id()) {
                throw new IOException("its table finds columns by id, and [" + child.getName() + "] has none");
            }
            String name = requireNonNull(child.getName());
            ColumnNames.Named named = names == null ? null : names.find(name, child.getField_id());
            members.add(named == null
                    ? new Shape.Member(names == null ? name : null, field(child, place, null, depth))
                    : new Shape.Member(named.name(), field(child, place, named.members(), depth)));
        }
        return members;
    }

    /** A repeated field that no annotation encloses is a list too. */
    private Shape field(SchemaElement element, Shape.Place parent, @Nullable ColumnNames names, int depth)
            throws IOException {
        Shape value = value(element, placeOf(element, parent), names, depth + 1);
        return isRepeated(element) ? new Shape.ListOf(parent, value) : value;
    }

    private Shape value(SchemaElement element, Shape.Place place, @Nullable ColumnNames names, int depth)
            throws IOException {
        if (depth > MAX_DEPTH) {
            throw new IOException("its columns are nested more than " + MAX_DEPTH + " deep");
        }
        if (element.getNum_children() == 0) {
            if (!element.isSetType()) {
                throw new IOException("the column [" + element.getName() + "] has neither a type nor any members");
            }
            return new Shape.Leaf(place, leaves++, element, LogicalTypes.isText(element, binaryAsString));
        }
        ConvertedType legacy = element.getConverted_type();
        LogicalType logical = LogicalTypes.logicalOf(element);
        if (logical.isSetVARIANT()) {
            return new Shape.Variant(place, new Shape.Struct(place, members(element, place, null, depth)));
        }
        boolean isList = legacy == ConvertedType.LIST || logical.isSetLIST();
        boolean isMap = legacy == ConvertedType.MAP || legacy == ConvertedType.MAP_KEY_VALUE || logical.isSetMAP();
        if (!(isList || isMap) || element.getNum_children() != 1 || !isRepeated(elements.get(next))) {
            return new Shape.Struct(place, members(element, place, names, depth));
        }
        SchemaElement entry = take();
        Shape.Place inner = placeOf(entry, place);
        if (isMap && entry.getNum_children() == 2) {
            return new Shape.MapOf(place, field(take(), inner, names, depth), field(take(), inner, names, depth));
        }
        // Older writers repeat the element itself, with no group around it.
        boolean wrapsElement = entry.getNum_children() == 1
                && !isRepeated(elements.get(next))
                && !"array".equals(entry.getName())
                && !(element.getName() + "_tuple").equals(entry.getName());
        return new Shape.ListOf(
                place, wrapsElement ? field(take(), inner, names, depth) : value(entry, inner, names, depth + 1));
    }

    private static Shape.Place placeOf(SchemaElement element, Shape.Place parent) {
        int definition = parent.definition() + (element.getRepetition_type() == FieldRepetitionType.REQUIRED ? 0 : 1);
        return isRepeated(element)
                ? new Shape.Place(definition, parent.repetition() + 1, definition)
                : new Shape.Place(definition, parent.repetition(), parent.listed());
    }

    private static boolean isRepeated(SchemaElement element) {
        return element.getRepetition_type() == FieldRepetitionType.REPEATED;
    }
}
