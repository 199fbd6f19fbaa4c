package dev.rowan.connectors.delta;

import static java.util.Objects.requireNonNull;

import dev.rowan.connectors.fields.ColumnNames;
import dev.rowan.connectors.fields.FieldValues;
import dev.rowan.connectors.fields.RowFilter;
import dev.rowan.connectors.fields.TableFile;
import dev.rowan.connectors.source.InputFile;
import dev.rowan.connectors.source.Store;
import dev.rowan.contracts.spec.DeltaFilter;
import dev.rowan.contracts.spec.InputSourceSpec;
import dev.rowan.engine.error.RowanException;
import io.delta.kernel.Scan;
import io.delta.kernel.ScanBuilder;
import io.delta.kernel.Snapshot;
import io.delta.kernel.Table;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.data.Row;
import io.delta.kernel.defaults.engine.DefaultEngine;
import io.delta.kernel.engine.Engine;
import io.delta.kernel.internal.InternalScanFileUtils;
import io.delta.kernel.internal.actions.AddFile;
import io.delta.kernel.internal.actions.DeletionVectorDescriptor;
import io.delta.kernel.internal.deletionvectors.DeletionVectorUtils;
import io.delta.kernel.internal.util.ColumnMapping;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.MapType;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import io.delta.kernel.utils.CloseableIterator;
import io.delta.kernel.utils.FileStatus;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One version of a Delta table. Kernel replays its log; the data files are read like any other Parquet. */
public final class DeltaTable {
    private final Store store;
    private final Engine engine;
    private final Snapshot snapshot;
    private final ColumnMapping.ColumnMappingMode mapping;
    private final List<StructField> partitionColumns;
    private final ColumnNames columns;

    private DeltaTable(InputSourceSpec.Delta spec, Store store) {
        this.store = store;
        engine = DefaultEngine.create(new StoreFileIo(store));
        Table table = Table.forPath(engine, spec.tablePath());
        snapshot = spec.snapshotVersion() == null
                ? table.getLatestSnapshot(engine)
                : table.getSnapshotAsOfVersion(engine, spec.snapshotVersion());
        mapping = ColumnMapping.getColumnMappingMode(snapshot.getTableProperties());
        Map<Boolean, List<StructField>> fields = snapshot.getSchema().fields().stream().collect(
                Collectors.partitioningBy(field -> snapshot.getPartitionColumnNames().stream()
                        .anyMatch(field.getName()::equalsIgnoreCase)));
        partitionColumns = requireNonNull(fields.get(true));
        columns = namesOf(requireNonNull(fields.get(false)));
    }

    /** The live files that can hold rows which pass the filter, in the order of their names. */
    public static List<InputFile> files(InputSourceSpec.Delta spec, Store store) {
        try {
            return new DeltaTable(spec, store).files(spec.filter());
        } catch (IOException | RuntimeException e) {
            throw failure(spec.tablePath(), e);
        }
    }

    private List<InputFile> files(@Nullable DeltaFilter filter) throws IOException {
        BoundFilter bound = filter == null ? null : BoundFilter.of(filter, snapshot.getSchema());
        ScanBuilder builder = snapshot.getScanBuilder();
        Scan scan = (bound == null ? builder : builder.withFilter(bound.files())).build();
        RowFilter rowFilter = bound != null && scan.getRemainingFilter().isPresent() ? bound.rows() : null;
        List<InputFile> files = new ArrayList<>();
        try (CloseableIterator<FilteredColumnarBatch> batches = scan.getScanFiles(engine, true)) {
            while (batches.hasNext()) {
                try (CloseableIterator<Row> rows = batches.next().getRows()) {
                    rows.forEachRemaining(row -> files.add(fileOf(row, rowFilter)));
                }
            }
        }
        files.sort(Comparator.comparing(InputFile::name));
        return files;
    }

    private InputFile fileOf(Row entry, @Nullable RowFilter filter) {
        FileStatus status = InternalScanFileUtils.getAddFileStatus(entry);
        Optional<Long> rows = new AddFile(entry.getStruct(InternalScanFileUtils.ADD_FILE_ORDINAL)).getNumRecords();
        DeletionVectorDescriptor deletions = InternalScanFileUtils.getDeletionVectorDescriptorFromRow(entry);
        TableFile table = new TableFile(
                snapshot.getVersion(),
                columns,
                partitionOf(InternalScanFileUtils.getPartitionValues(entry)),
                rows.map(OptionalLong::of).orElse(OptionalLong.empty()),
                () -> deletions == null ? new long[0] : deletedRows(deletions, status.getPath()),
                filter);
        // A look-up is a request to a remote store, so it is left to the worker that reads the file.
        AtomicReference<@Nullable InputFile> found = new AtomicReference<>();
        return new InputFile(status.getPath(), status.getSize(), (from, to) -> {
            InputFile file = Objects.requireNonNullElseGet(found.get(), () -> store.file(status.getPath()));
            found.set(file);
            if (file.size() != status.getSize()) {
                throw new IOException("it has " + file.size() + " bytes, but the table's log says " + status.getSize());
            }
            return file.open(from, to);
        }, table);
    }

    private Map<String, FieldValues> partitionOf(Map<String, String> texts) {
        Map<String, FieldValues> values = new LinkedHashMap<>();
        for (StructField column : partitionColumns) {
            String text = texts.get(storedName(column));
            if (text != null && !text.isEmpty()) {
                values.put(column.getName(), DeltaValue.parse(column, text).field());
            }
        }
        return values;
    }

    private long[] deletedRows(DeletionVectorDescriptor vector, String file) {
        long[] rows;
        try {
            rows = DeletionVectorUtils.loadNewDvAndBitmap(engine, snapshot.getPath(), vector)._2.toArray();
        } catch (RuntimeException e) {
            throw failure(snapshot.getPath(), e);
        }
        if (rows.length != vector.getCardinality()) {
            throw RowanException.invalid("The deletion vector of [%s] has %d rows, but the table's log says %d",
                    file, rows.length, vector.getCardinality());
        }
        return rows;
    }

    private String storedName(StructField field) {
        return mapping == ColumnMapping.ColumnMappingMode.NONE ? field.getName() : ColumnMapping.getPhysicalName(field);
    }

    private ColumnNames namesOf(List<StructField> fields) {
        ColumnNames names = new ColumnNames(new HashMap<>(), new HashMap<>());
        for (StructField field : fields) {
            ColumnNames.Named named = new ColumnNames.Named(field.getName(), namesOf(membersOf(field.getDataType())));
            if (mapping == ColumnMapping.ColumnMappingMode.ID) {
                names.byFieldId().put(ColumnMapping.getColumnId(field), named);
            } else {
                names.byStoredName().put(storedName(field).toLowerCase(Locale.ROOT), named);
            }
        }
        return names;
    }

    private static List<StructField> membersOf(io.delta.kernel.types.DataType type) {
        return switch (type) {
            case StructType struct -> struct.fields();
            case ArrayType array -> membersOf(array.getElementType());
            case MapType map ->
                    Stream.concat(membersOf(map.getKeyType()).stream(), membersOf(map.getValueType()).stream())
                            .toList();
            default -> List.of();
        };
    }

    /** Kernel wraps what a store throws, and a refusal must come out as it went in. */
    private static RowanException failure(String table, Exception failure) {
        Set<String> reasons = new LinkedHashSet<>();
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof RowanException own) {
                return own;
            }
            reasons.add(Objects.requireNonNullElse(cause.getMessage(), cause.toString()));
        }
        return new RowanException(RowanException.Category.INVALID_INPUT,
                "Cannot read the Delta table [" + table + "]: " + String.join(": ", reasons), Map.of(), failure);
    }
}
