package dev.rowan.connectors.text;

import dev.rowan.connectors.fields.DerivedFields;
import dev.rowan.connectors.read.ReadSchema;
import dev.rowan.connectors.read.RecordSource;
import dev.rowan.connectors.read.Records;
import dev.rowan.connectors.remote.Cancellation;
import dev.rowan.connectors.source.InputFile;
import dev.rowan.connectors.source.ZipArchive;
import dev.rowan.contracts.spec.InputFormatSpec;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.exec.Execution;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads JSON, CSV or TSV files. Workers take turns to cut the next block off a file, and parse their blocks side by
 * side. So the input is read nearly in order, and time-ordered rows reach the writer in time order.
 */
public final class TextSource implements RecordSource {
    private static final int MAX_BLOCK_BYTES = 4 << 20;
    /** A block, its spare room and its columns take a few times its size, and should leave most memory to the rows. */
    private static final int BUDGET_PER_BLOCK = 32;
    private static final int MORE_THAN_ANY_BLOCK_COUNT = 1 << 30;

    private final List<InputFile> files;
    private final InputFormatSpec format;
    private final ReadSchema schema;
    private final DerivedFields derived;
    private final LongAdder bytesRead = new LongAdder();
    private final List<BlockReader> open = new ArrayList<>();
    private final Set<BlockReader> busy = new HashSet<>();
    private int nextFile;

    public TextSource(List<InputFile> files, InputFormatSpec format, ReadSchema schema) {
        this.files = ZipArchive.expand(files);
        this.format = format;
        derived = new DerivedFields(files.stream().map(InputFile::name).toList(), format.flatten(), schema);
        this.schema = derived.parsed();
    }

    @Override
    public long bytesRead() {
        return bytesRead.sum();
    }

    @Override
    public long totalBytes() {
        return files.stream().mapToLong(InputFile::size).sum();
    }

    @Override
    public void read(Execution execution, Supplier<Consumer<Records>> consumers) {
        long share = execution.engine().memory().spillThreshold() / execution.engine().parallelism();
        int blockBytes = Math.clamp(share / BUDGET_PER_BLOCK, 1, MAX_BLOCK_BYTES);
        try {
            execution.parallel(MORE_THAN_ANY_BLOCK_COUNT, () -> {
                Block block = new Block();
                Consumer<Records> next = consumers.get();
                Consumer<Records> consumer = records -> next.accept(derived.complete(records, block.file));
                return _ -> {
                    Tokenizer.Factory tokenizers = nextBlock(block, blockBytes, execution);
                    for (; tokenizers != null && block.from < block.to; block.order++) {
                        new RecordsBuilder(block, schema, format).parse(tokenizers, consumer);
                    }
                    return tokenizers != null;
                };
            });
        } finally {
            open.forEach(BlockReader::close);
        }
    }

    private Tokenizer.@Nullable Factory nextBlock(Block block, int blockBytes, Execution execution) {
        BlockReader reader = claim(blockBytes);
        if (reader == null) {
            return null;
        }
        boolean failed = true;
        try {
            Tokenizer.Factory tokenizers = Cancellation.during(execution, () -> reader.read(block));
            failed = false;
            return tokenizers;
        } finally {
            release(reader, failed);
        }
    }

    private synchronized @Nullable BlockReader claim(int blockBytes) {
        while (!open.isEmpty() || nextFile < files.size()) {
            for (BlockReader reader : open) {
                if (busy.add(reader)) {
                    return reader;
                }
            }
            if (nextFile < files.size() && open.stream().allMatch(BlockReader::isSlow)) {
                open.add(new BlockReader(files.get(nextFile), nextFile, newSyntax(), blockBytes, bytesRead::add));
                nextFile++;
                continue;
            }
            try {
                wait();
            } catch (InterruptedException _) {
                Thread.currentThread().interrupt();
                throw new RowanException(RowanException.Category.CANCELED, "Reading the input was interrupted");
            }
        }
        return null;
    }

    private synchronized void release(BlockReader reader, boolean failed) {
        busy.remove(reader);
        notifyAll();
        if (failed) {
            nextFile = files.size();
        }
        if (failed || reader.isFinished()) {
            open.remove(reader);
            reader.close();
        }
    }

    private Syntax newSyntax() {
        return format instanceof InputFormatSpec.Delimited delimited
                ? new DelimitedSyntax(delimited, schema)
                : new JsonSyntax();
    }
}
