package dev.rowan.connectors.parquet;

import java.util.List;
import java.util.stream.Stream;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/** What a column means, with the several spellings of lists and maps resolved. */
sealed interface Shape {
    /**
     * The levels at which a value sits.
     *
     * @param definition from which it is not null
     * @param repetition that of the innermost list around it
     * @param listed the definition from which that list has an element, and so a place for the value
     */
    record Place(int definition, int repetition, int listed) {}

    /** @param index its place among the chunks of a row group */
    record Leaf(Place place, int index, SchemaElement element, boolean isText) implements Shape {
        boolean isBinary() {
            return element.getType() == Type.BYTE_ARRAY || element.getType() == Type.FIXED_LEN_BYTE_ARRAY;
        }
    }

    record Struct(Place place, List<Member> members) implements Shape {}

    record ListOf(Place place, Shape element) implements Shape {}

    record MapOf(Place place, Shape key, Shape value) implements Shape {}

    /** Semi-structured values in Parquet's own binary form. */
    record Variant(Place place, Struct parts) implements Shape {}

    /** @param name null where the file's table no longer has it */
    record Member(@Nullable String name, Shape shape) {}

    Place place();

    default Stream<Leaf> leaves() {
        return switch (this) {
            case Leaf leaf -> Stream.of(leaf);
            case Struct struct -> struct.members().stream().flatMap(member -> member.shape().leaves());
            case ListOf list -> list.element().leaves();
            case MapOf map -> Stream.concat(map.key().leaves(), map.value().leaves());
            case Variant variant -> variant.parts().leaves();
        };
    }
}
