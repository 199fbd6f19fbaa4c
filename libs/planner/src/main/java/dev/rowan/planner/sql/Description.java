package dev.rowan.planner.sql;

import java.sql.JDBCType;
import java.util.List;

/**
 * What is known of a statement before its parameters have values.
 *
 * @param columns none for a statement that writes, or whose plan depends on the values
 * @param parameters {@code OTHER} where the statement does not tell
 */
public record Description(List<ResultColumn> columns, List<JDBCType> parameters) {}
