package dev.rowan.connectors.text;

import dev.rowan.connectors.fields.DerivedFields;
import dev.rowan.connectors.fields.MessageReader;
import dev.rowan.connectors.read.ReadSchema;
import dev.rowan.contracts.spec.InputFormatSpec;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Messages of JSON, CSV or TSV. Many are copied into one block, and parsed as a file's would be. */
public final class TextMessages implements MessageReader {
    /** A block and its spare room should stay in the processor's cache. */
    private static final int BLOCK_BYTES = 1 << 20;

    private final InputFormatSpec format;
    private final DerivedFields derived;
    private final ReadSchema schema;
    private final Tokenizer.Factory tokenizers;
    private final Block block = new Block();
    private final MessageTokenizer fence;

    /** @param supplied the fields that a supplement may give */
    public TextMessages(InputFormatSpec format, ReadSchema schema, Predicate<String> supplied) {
        this.format = format;
        derived = new DerivedFields(supplied, format.flatten(), schema);
        this.schema = derived.parsed();
        tokenizers = format instanceof InputFormatSpec.Delimited delimited
                ? records -> new DelimitedTokenizer(records, delimited, delimited.columns())
                : records -> new JsonTokenizer(records, false);
        block.holdsMessages = true;
        fence = new MessageTokenizer(block, format instanceof InputFormatSpec.Json);
    }

    @Override
    public void read(List<@Nullable ByteBuffer> messages, Supplement supplement, Consumer<Rows> consumer) {
        for (int first = 0; first < messages.size(); ) {
            int end = first;
            int bytes = 0;
            for (; end < messages.size() && bytes < BLOCK_BYTES; end++) {
                bytes += MessageTokenizer.roomFor(messages.get(end));
            }
            fence.fill(messages, first, end, bytes);
            while (block.from < block.to) {
                new RecordsBuilder(block, schema, format).parse(
                        records -> fence.around(tokenizers.create(records), records),
                        parsed -> consumer.accept(new Rows(
                                derived.complete(parsed, supplement.fields(fence::origin, parsed.size())),
                                fence::origin, fence::position, fence::text)));
            }
            first = end;
        }
    }
}
