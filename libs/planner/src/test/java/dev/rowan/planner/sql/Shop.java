package dev.rowan.planner.sql;

import dev.rowan.planner.testing.SqlTester;
import java.nio.file.Path;
import java.util.Map;

/** The tables that the SQL tests share. */
final class Shop {
    private Shop() {}

    static SqlTester in(Path folder) {
        return new SqlTester(folder)
                .table("orders", "id LONG, customer LONG, product STRING, qty LONG, amount DOUBLE, tags MULTI_STRING,"
                        + " sizes ARRAY<LONG>, doc COMPLEX<json>", """
                        ["2024-01-03T09:00Z", 1, 1, "tea", 2, 10.0, ["a", "z"], [1, 2], {"n": 1, "ok": true}]
                        ["2024-01-31T12:00Z", 2, 2, "coffee", 1, 20.0, ["m"], [], {"n": 2.5}]
                        ["2024-02-15T15:00Z", 3, 1, "coffee", 3, 60.0, null, null, null]
                        ["2024-03-28T18:00Z", 4, null, null, null, 2.5, ["m", "z"], [3, null], {"s": "y"}]""")
                .table("people", "id LONG, name STRING, uuid STRING", """
                        ["2023-01-01", 1, "Ada", "u1"]
                        ["2023-01-02", 2, "Bo", "u2"]
                        ["2023-01-03", 3, "Cy", "u3"]""")
                .table("prices", "price DOUBLE, __time_of:price LONG", """
                        ["2024-01-01", 9.0, 1704070000000]
                        ["2024-01-01", 1.0, 1704090000000]
                        ["2024-01-01", 5.0, 1704080000000]""")
                .lookup("names", Map.of("tea", "Tea"));
    }
}
