package dev.rowan.metadata.database;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Gatherers;
import javax.sql.DataSource;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.stereotype.Component;

/** Plain statements, for the tables that are read and written in bulk. Within a {@link Write} they are part of it. */
@Component
public final class Sql {
    public static final RowMapper<String> TEXT = (row, _) -> row.getString(1);
    public static final RowMapper<Long> NUMBER = (row, _) -> row.getLong(1);

    /** Well below the number of parameters that either database takes. */
    private static final int BATCH = 500;

    private final JdbcTemplate jdbc;

    Sql(DataSource dataSource) {
        this.jdbc = new JdbcTemplate(dataSource);
    }

    public <T> List<T> list(String query, RowMapper<T> reader, Object... values) {
        return jdbc.query(query, reader, values);
    }

    public <T> Optional<T> first(String query, RowMapper<T> reader, Object... values) {
        return list(query + " limit 1", reader, values).stream().findFirst();
    }

    /** @param query ends in the column that is to have one of the values */
    public <T> List<T> among(String query, Collection<String> values, RowMapper<T> reader) {
        return values.stream().distinct().gather(Gatherers.windowFixed(BATCH))
                .flatMap(some -> list(query + " in (?" + ", ?".repeat(some.size() - 1) + ")", reader, some.toArray())
                        .stream())
                .toList();
    }

    public int update(String statement, @Nullable Object... values) {
        return jdbc.update(statement, values);
    }

    public <T> void forEach(String statement, Collection<T> items, Function<T, @Nullable Object[]> values) {
        items.stream().gather(Gatherers.windowFixed(BATCH))
                .forEach(some -> jdbc.batchUpdate(statement, some.stream().<@Nullable Object[]>map(values).toList()));
    }
}
