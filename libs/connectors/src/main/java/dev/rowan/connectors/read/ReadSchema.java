package dev.rowan.connectors.read;

import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a load wants of each record.
 *
 * @param discovery how to read any other field that the input has, or null to skip it
 */
public record ReadSchema(
        TimestampFormat timestamp, List<ColumnRequest> columns, Function<String, @Nullable ColumnRequest> discovery) {}
