package dev.rowan.benchmarks.compare;

import java.nio.file.Path;
import java.util.Map;

/**
 * A generated table as a file.
 *
 * @param columns DuckDB's type of each column after {@code ts}, in order
 */
record InputFile(Workload.Table table, Path path, Map<String, String> columns) {}
