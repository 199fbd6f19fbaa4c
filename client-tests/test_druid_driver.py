"""A replay of Druid's own JDBC driver (jdbc:druid:), which needs only the SQL endpoint."""

import unittest

import shop
from shop import ORDERS, call, iso


def setUpModule():
    shop.load()


def execute(query, *parameters, **context):
    """Gives the names, the native types, the SQL types and then the rows."""
    return shop.sql(
        query,
        header=True,
        typesHeader=True,
        sqlTypesHeader=True,
        parameters=[{"type": kind, "value": value} for kind, value in parameters],
        context={"sqlQueryId": "driver-1", "sqlStringifyArrays": False, **context},
    )


class DruidDriverTest(unittest.TestCase):
    def test_three_header_rows_come_before_the_values(self):
        order = ORDERS[0]
        answer = execute(
            "SELECT __time, ARRAY[id] AS ids, price, id > ? AS known, parcel FROM orders WHERE __time = ?",
            ("SMALLINT", -1),
            ("TIMESTAMP", iso(order["time"])),
        )

        self.assertEqual(answer[0], ["__time", "ids", "price", "known", "parcel"])
        self.assertEqual(answer[1], ["LONG", "ARRAY<LONG>", "DOUBLE", "LONG", "COMPLEX<json>"])
        self.assertEqual(answer[2], ["TIMESTAMP", "ARRAY", "DOUBLE", "BOOLEAN", "OTHER"])
        self.assertEqual([row[:4] for row in answer[3:]], [[iso(order["time"]), [order["id"]], order["price"], True]])

    def test_a_statement_is_described_before_its_parameters_are_bound(self):
        query = "SELECT city, SUM(price * ?) FROM orders WHERE __time > ? AND city LIKE ? AND id IN (?, ?) GROUP BY 1"

        for text, count in ((query, 5), (query + " LIMIT ? OFFSET ?", 7)):
            with self.subTest(text):
                self.assertEqual(execute(text, *[("NULL", None)] * count, sqlOuterLimit=0)[2:], [["VARCHAR", "DOUBLE"]])

    def test_tables_and_columns_are_found_by_escaped_patterns(self):
        tables = execute(
            r"""SELECT TABLE_CATALOG AS TABLE_CAT, TABLE_NAME, CAST(NULL AS VARCHAR) AS REMARKS
                FROM INFORMATION_SCHEMA.TABLES WHERE TABLES.TABLE_NAME LIKE ? ESCAPE '\' AND TABLES.TABLE_TYPE IN (?)
                ORDER BY TABLE_TYPE, TABLE_CAT""",
            ("VARCHAR", "ord_rs"),
            ("VARCHAR", "TABLE"),
        )
        columns = execute(
            r"""SELECT COLUMN_NAME, CAST(JDBC_TYPE AS INTEGER) AS DATA_TYPE, DATA_TYPE AS TYPE_NAME,
                  COALESCE(CAST(CHARACTER_MAXIMUM_LENGTH AS INTEGER), CAST(NUMERIC_PRECISION AS INTEGER)),
                  CAST(NUMERIC_SCALE AS INTEGER), CAST(NUMERIC_PRECISION_RADIX AS INTEGER)
                FROM INFORMATION_SCHEMA.COLUMNS WHERE COLUMNS.TABLE_NAME = ? AND COLUMNS.COLUMN_NAME LIKE ? ESCAPE '\'
                ORDER BY ORDINAL_POSITION""",
            ("VARCHAR", "daily"),
            ("VARCHAR", r"%\_t%"),
        )

        self.assertEqual(tables[3:], [["druid", "orders", None]])
        self.assertEqual(
            [row[:3] for row in columns[3:]],
            [["__time", 93, "TIMESTAMP"], ["buyers_theta", 1111, "COMPLEX<thetaSketch>"]],
        )

    def test_the_version_is_in_the_table_of_servers(self):
        versions = execute('SELECT "version" FROM sys.servers LIMIT 1')

        self.assertEqual(versions[3:], [[call("GET", "/status")["version"]]])

    def test_a_query_that_has_ended_is_not_found_to_cancel(self):
        self.assertIn("driver-0", call("DELETE", "/druid/v2/sql/driver-0", status=404)["errorMessage"])
