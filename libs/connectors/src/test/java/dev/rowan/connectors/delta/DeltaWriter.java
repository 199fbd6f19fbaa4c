package dev.rowan.connectors.delta;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.rowan.connectors.parquet.DuckFiles;
import io.delta.kernel.internal.deletionvectors.Base85Codec;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.zip.CRC32;
import org.roaringbitmap.RoaringBitmap;
import tools.jackson.databind.json.JsonMapper;

/** Writes a Delta table into a local folder, one commit at a time. The queries that give its rows are DuckDB's. */
public final class DeltaWriter {
    private static final int BITMAP_MAGIC = 1681511377;

    private final Path table;
    private final List<Map<String, ?>> actions = new ArrayList<>();
    private final Map<String, Map<String, Object>> added = new HashMap<>();
    private int version;

    /** @param columns as {@link #column} gives them */
    public DeltaWriter(Path table, List<Map<String, Object>> columns, String... partitionColumns) {
        this(table, "none", columns, partitionColumns);
    }

    public DeltaWriter(Path table, String mapping, List<Map<String, Object>> columns, String... partitionColumns) {
        this.table = table;
        List<String> features = List.of("deletionVectors", "columnMapping");
        action("protocol", Map.of(
                "minReaderVersion", 3, "minWriterVersion", 7, "readerFeatures", features, "writerFeatures", features));
        action("metaData", Map.of(
                "id", "table",
                "format", Map.of("provider", "parquet", "options", Map.of()),
                "schemaString", json(struct(columns)),
                "partitionColumns", List.of(partitionColumns),
                "configuration", Map.of("delta.columnMapping.mode", mapping)));
    }

    public static Map<String, Object> column(String name, Object type) {
        return Map.of("name", name, "type", type, "nullable", true, "metadata", Map.of());
    }

    /** A column that is stored as {@code c} followed by its id. */
    static Map<String, Object> column(String name, Object type, int id) {
        return Map.of("name", name, "type", type, "nullable", true, "metadata",
                Map.of("delta.columnMapping.id", id, "delta.columnMapping.physicalName", "c" + id));
    }

    static Map<String, Object> struct(List<Map<String, Object>> columns) {
        return Map.of("type", "struct", "fields", columns);
    }

    public DeltaWriter add(String file, Map<String, String> partition, String query, String... options) {
        return logAdd(file, partition, DuckFiles.write(table.resolve(file), query, options));
    }

    /** Logs a file that is there already. */
    DeltaWriter logAdd(String file, Map<String, String> partition, long rows) {
        added.put(file, Map.of(
                "path", file.replace("%", "%25").replace(" ", "%20"),
                "partitionValues", partition,
                "size", table.resolve(file).toFile().length(),
                "modificationTime", 0,
                "dataChange", true,
                "stats", json(Map.of("numRecords", rows))));
        return action("add", added.get(file));
    }

    public DeltaWriter remove(String file) {
        return action("remove", Map.of("path", added.get(file).get("path"), "dataChange", true));
    }

    /** Marks rows of a committed file as deleted, by their positions from 0, in a deletion vector's own file. */
    public DeltaWriter delete(String file, int... rows) throws IOException {
        RoaringBitmap bitmap = RoaringBitmap.bitmapOf(rows);
        byte[] bytes = new byte[16 + bitmap.serializedSizeInBytes()];
        bitmap.serialize(
                ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).putInt(BITMAP_MAGIC).putLong(1).putInt(0));
        CRC32 checksum = new CRC32();
        checksum.update(bytes);
        UUID id = UUID.nameUUIDFromBytes(file.getBytes(UTF_8));
        Files.write(table.resolve("deletion_vector_" + id + ".bin"), ByteBuffer.allocate(bytes.length + 9)
                .put((byte) 1).putInt(bytes.length).put(bytes).putInt((int) checksum.getValue()).array());
        Map<String, Object> entry = new HashMap<>(added.get(file));
        entry.put("deletionVector", Map.of("storageType", "u", "pathOrInlineDv", Base85Codec.encodeUUID(id),
                "offset", 1, "sizeInBytes", bytes.length, "cardinality", rows.length));
        return remove(file).action("add", entry);
    }

    public DeltaWriter commit() throws IOException {
        Path log = Files.createDirectories(table.resolve("_delta_log"));
        Files.write(log.resolve("%020d.json".formatted(version++)), actions.stream().map(DeltaWriter::json).toList());
        actions.clear();
        return this;
    }

    DeltaWriter action(String kind, Map<String, ?> fields) {
        actions.add(Map.of(kind, fields));
        return this;
    }

    private static String json(Object value) {
        return JsonMapper.shared().writeValueAsString(value);
    }
}
