package dev.rowan.segments.sink;

import dev.rowan.connectors.remote.Cancellation;
import dev.rowan.contracts.catalog.NewSegment;
import dev.rowan.contracts.catalog.SegmentSchema;
import dev.rowan.contracts.task.TaskContext;
import dev.rowan.engine.error.RowanException;
import dev.rowan.engine.segment.SegmentWriter;
import dev.rowan.engine.table.SegmentRef;
import dev.rowan.engine.time.Instants;
import dev.rowan.engine.time.Interval;
import dev.rowan.engine.type.Field;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The segment files of one task. They are made durable in the background, so that no worker waits for the disk. */
public final class SegmentUploads implements AutoCloseable {
    private static final int UPLOAD_THREADS = 4;

    private final SegmentStore store;
    private final String table;
    private final Function<List<Field>, SegmentSchema> schemas;
    private final TaskContext context;
    private final String version = Instants.format(System.currentTimeMillis());
    private final ExecutorService uploaders =
            Executors.newFixedThreadPool(
                    UPLOAD_THREADS, Thread.ofPlatform().daemon().name("rowan-upload-", 0).factory());
    private final Queue<String> keys = new ConcurrentLinkedQueue<>();
    private final Queue<NewSegment> durable = new ConcurrentLinkedQueue<>();
    private final Map<List<Field>, SegmentSchema> knownSchemas = new ConcurrentHashMap<>();
    private final AtomicReference<@Nullable RowanException> failure = new AtomicReference<>();

    SegmentUploads(
            SegmentStore store, String table, Function<List<Field>, SegmentSchema> schemas, TaskContext context) {
        this.store = store;
        this.table = table;
        this.schemas = schemas;
        this.context = context;
    }

    long maxSegmentBytes() {
        return store.maxSegmentBytes;
    }

    /** @param byDimensions whether rows of equal time are ordered by their dimensions, or stay as they came */
    void write(
            Interval chunk, RowLayout.Snapshot layout, List<Piece> pieces, boolean byDimensions, List<String> ranged) {
        write(chunk, layout.fields(), Piece.bytesOf(pieces),
                path -> SegmentFile.write(
                () -> new SegmentWriter(path), layout, pieces, byDimensions, ranged, this::checkpoint));
    }

    /** @param bytes the heap that the writer needs for its rows */
    public void write(Interval chunk, List<Field> fields, long bytes, Function<Path, SegmentFile> writer) {
        store.withRoomFor(bytes, () -> {
            String unique = UUID.randomUUID().toString();
            String key = LocalDate.now(ZoneOffset.UTC) + "/" + unique + ".segment";
            keys.add(key);
            context.onRollback(() -> store.delete(key));
            try {
                Path path = store.storage.stagingPath(key);
                SegmentFile file = writer.apply(path);
                String id = String.join(
                        "_", table, Instants.format(chunk.start()), Instants.format(chunk.end()), version, unique);
                SegmentRef segment = new SegmentRef(
                        id, key, chunk, List.of(chunk), file.minTime(), file.maxTime(), file.rows(), file.bytes(),
                        file.ranges());
                NewSegment added = new NewSegment(segment, knownSchemas.computeIfAbsent(fields, schemas));
                uploaders.execute(() -> upload(added, path));
            } catch (IOException | UncheckedIOException e) {
                throw cannotStore(e);
            }
        });
    }

    /** Waits until every segment is durable, and gives them in time order. */
    public List<NewSegment> await() {
        uploaders.close();
        checkpoint();
        return durable.stream().sorted(Comparator.comparingLong(added -> added.segment().minTime())).toList();
    }

    /** Waits for the uploads, so that none can bring back a file that the task's rollback has deleted. */
    @Override
    public void close() {
        uploaders.close();
    }

    /** Deletes the files of a write that is closed, and that the task will not commit. */
    public void discard() {
        keys.forEach(store::delete);
    }

    private void upload(NewSegment segment, Path path) {
        if (failure.get() != null) {
            // Each file would wait as long for a deep storage that is down.
            return;
        }
        boolean stored = false;
        try {
            stored = Cancellation.during(context.execution(), () -> {
                store.storage.put(segment.segment().storageKey(), path);
                return durable.add(segment);
            });
        } catch (IOException | RuntimeException e) {
            failure.compareAndSet(null, cannotStore(e));
        } finally {
            if (!stored) {
                failure.compareAndSet(null, cannotStore(new IOException("the upload did not finish")));
            }
        }
    }

    private void checkpoint() {
        RowanException reason = failure.get();
        if (reason != null) {
            throw reason;
        }
        context.execution().checkpoint();
    }

    private static RowanException cannotStore(Exception cause) {
        return new RowanException(RowanException.Category.RUNTIME_FAILURE,
                "Cannot write a segment to deep storage: " + cause.getMessage(), Map.of(), cause);
    }
}
