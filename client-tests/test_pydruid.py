"""pydruid's three faces: native queries, the DB-API and the SQLAlchemy dialect."""

import csv
import json
import tempfile
import unittest
from collections import Counter
from pathlib import Path

import requests
import sqlalchemy as sa
from pydruid.client import PyDruid
from pydruid.db import connect, exceptions
from pydruid.utils import aggregators, postaggregator
from pydruid.utils.dimensions import DimensionSpec, ListFilteredSpec, MapLookupExtraction, TimeFormatExtraction
from pydruid.utils.filters import Bound, Dimension, Filter
from pydruid.utils.having import Aggregation

import shop
from shop import ORDERS, floor, iso, millis, total

ALWAYS = "2023/2025"
UNITS = {"units": aggregators.longsum("units")}


def setUpModule():
    shop.load()


class NativeTest(unittest.TestCase):
    client = PyDruid(shop.URL, "druid/v2")

    def totals(self, dimension, **query):
        answer = self.client.groupby(
            datasource="orders",
            intervals=ALWAYS,
            granularity="all",
            dimensions=[dimension],
            aggregations=UNITS,
            **query,
        )
        name = dimension if isinstance(dimension, str) else "key"
        return {row["event"].get(name): row["event"]["units"] for row in answer}

    def test_a_timeseries_has_a_row_for_each_month(self):
        answer = self.client.timeseries(
            datasource="orders",
            granularity="month",
            intervals="2024-01-01/P2M",
            aggregations={"n": aggregators.count("id"), **UNITS},
            post_aggregations={"mean": postaggregator.Field("units") / postaggregator.Field("n")},
            filter=None,
        )

        months = [shop.between(shop.utc(2024, month, 1), shop.utc(2024, month + 1, 1)) for month in (1, 2)]
        sums = [(floor(rows[0]["time"], "month"), len(rows), sum(row["units"] for row in rows)) for rows in months]
        self.assertEqual(
            answer.result,
            [
                {"timestamp": iso(month), "result": {"n": n, "units": units, "mean": units / n}}
                for month, n, units in sums
            ],
        )

    def test_a_top_n_ranks_the_rows_that_the_filter_keeps(self):
        answer = self.client.topn(
            datasource="orders",
            granularity="all",
            intervals=[ALWAYS],
            dimension="city",
            metric="units",
            threshold=3,
            aggregations=UNITS,
            filter=(Dimension("device") != "tablet") & Bound("units", "9", None, ordering="numeric"),
        )

        kept = [order for order in ORDERS if order["device"] != "tablet" and order["units"] >= 9]
        self.assertEqual(
            [(row["city"], row["units"]) for row in answer[0]["result"]],
            shop.largest(total(lambda order: order["city"], kept), 3),
        )

    def test_a_group_by_takes_dimension_specs_filters_and_having(self):
        by_buyer = total(lambda order: order["buyer"])
        names = MapLookupExtraction({"phone": "small", "tablet": "small"}, retain_missing_values=True)
        search = Filter(type="search", dimension="city", value="OR", caseSensitive="false")

        self.assertEqual(
            self.totals("buyer", having=Aggregation("units") > 1000), {k: v for k, v in by_buyer.items() if v > 1000}
        )
        self.assertEqual(self.totals("city", filter=search), {"Cork": total(lambda order: order["city"])["Cork"]})
        self.assertEqual(
            self.totals(DimensionSpec("device", "key", names)),
            total(lambda order: "laptop" if order["device"] == "laptop" else "small"),
        )
        self.assertEqual(
            self.totals(DimensionSpec("__time", "key", TimeFormatExtraction("EEEE", "en", "UTC"))),
            total(lambda order: order["time"].strftime("%A")),
        )
        self.assertEqual(
            self.totals(DimensionSpec("tags", "key", filter_spec=ListFilteredSpec(["gift"]))),
            total(lambda order: "gift" if "gift" in order["tags"] else None),
        )

    def test_a_query_reads_another_query_or_a_list_of_tables(self):
        whole = {"granularity": "all", "intervals": ALWAYS}
        inner = self.client.sub_query(datasource="orders", dimensions=["buyer"], aggregations=UNITS, **whole)
        best = self.client.groupby(
            datasource=inner, dimensions=[], aggregations={"most": aggregators.longmax("units")}, **whole
        )
        both = self.client.timeseries(datasource=["orders", "daily"], aggregations=UNITS, **whole)

        self.assertEqual(best[0]["event"], {"most": max(total(lambda order: order["buyer"]).values())})
        self.assertEqual(both[0]["result"], {"units": 2 * sum(order["units"] for order in ORDERS)})

    def test_distinct_counts_come_from_values_and_from_sketches(self):
        answer = self.client.timeseries(
            datasource="daily",
            granularity="all",
            intervals=ALWAYS,
            aggregations={
                "devices": aggregators.cardinality("device"),
                "unique": aggregators.hyperunique("buyers"),
                "theta": aggregators.thetasketch("buyers_theta"),
                "phones": aggregators.filtered(Dimension("device") == "phone", aggregators.longsum("count")),
            },
        )

        self.assertEqual(
            {name: round(value) for name, value in answer[0]["result"].items()},
            {"devices": 3, "unique": 12, "theta": 12, "phones": sum(order["device"] == "phone" for order in ORDERS)},
        )

    def test_a_scan_gives_events_as_objects(self):
        answer = self.client.scan(
            datasource="orders", granularity="all", intervals=ALWAYS, columns=["__time", "id", "city"], metrics=[]
        )

        self.assertCountEqual(
            [event for batch in answer for event in batch["events"]],
            [{"__time": millis(order["time"]), "id": order["id"], "city": order["city"]} for order in ORDERS],
        )

    def test_a_table_describes_itself(self):
        bounds = self.client.time_boundary(datasource="orders")[0]["result"]
        metadata = self.client.segment_metadata(datasource="orders", intervals=ALWAYS, merge=True)[0]

        self.assertEqual(bounds, {"minTime": iso(ORDERS[0]["time"]), "maxTime": iso(ORDERS[-1]["time"])})
        self.assertEqual((metadata["numRows"], metadata["columns"]["price"]["type"]), (len(ORDERS), "DOUBLE"))

    def test_a_group_by_can_be_exported(self):
        answer = self.client.groupby(
            datasource="orders", granularity="all", intervals=ALWAYS, dimensions=["device"], aggregations=UNITS
        )
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "devices.tsv")
            answer.export_tsv(str(file))
            rows = csv.DictReader(file.read_text().splitlines(), delimiter="\t")

        self.assertEqual({row["device"]: int(row["units"]) for row in rows}, total(lambda order: order["device"]))

    def test_no_rows_are_an_empty_list_and_a_mistake_is_an_error(self):
        self.assertEqual(self.totals("city", filter=Dimension("city") == "Atlantis"), {})
        with self.assertRaisesRegex(OSError, "400"):
            self.client.timeseries(datasource="orders", granularity="fortnight", intervals=ALWAYS, aggregations=UNITS)


class DbApiTest(unittest.TestCase):
    def execute(self, query, parameters=None, **options):
        return connect(shop.HOST, shop.PORT, **options).cursor().execute(query, parameters)

    def test_rows_arrive_whole_across_chunks_whatever_their_text(self):
        rows = self.execute(
            "SELECT o.__time, o.id, o.city, o.price, d.device FROM orders o, (SELECT DISTINCT device FROM orders) d"
        )

        self.assertEqual(
            Counter(row[:4] for row in rows),
            {(iso(order["time"]), order["id"], order["city"], order["price"]): 3 for order in ORDERS},
        )

    def test_a_backslash_may_end_a_name_or_a_nested_value(self):
        rows = self.execute("""SELECT city AS "C:\\", ARRAY[city] AS list FROM orders WHERE city = 'C:\\' LIMIT 2""")

        self.assertEqual(rows.fetchall(), [("C:\\", '["C:\\\\"]')] * 2)
        self.assertEqual(rows.description[0][0], "C:\\")

    def test_lists_and_json_arrive_as_text(self):
        order = next(order for order in ORDERS if len(order["tags"]) == 2)
        row = self.execute("SELECT tags, parcel FROM orders WHERE id = %(id)s", order).fetchone()

        self.assertEqual(row.tags, '["{}","{}"]'.format(*order["tags"]))
        self.assertEqual(json.loads(row.parcel), order["parcel"])

    def test_parameters_and_a_context_take_effect(self):
        row = self.execute(
            "SELECT MIN(__time), COUNT(*) FROM orders WHERE city IN (%(cities)s) AND price > %(price)s AND %(on)s",
            {"cities": ["O'Fallon", "Łódź"], "price": 20.5, "on": True},
            context={"sqlTimeZone": "Etc/UTC", "unheardOf": 1},
        ).fetchone()

        kept = [order for order in ORDERS if order["city"] in ("O'Fallon", "Łódź") and order["price"] > 20.5]
        self.assertEqual(row, (iso(kept[0]["time"]), len(kept)))

    def test_a_header_names_the_columns_of_no_rows(self):
        rows = self.execute("SELECT id, city FROM orders WHERE id < 0", header=True)

        self.assertEqual((rows.fetchall(), [column[0] for column in rows.description]), ([], ["id", "city"]))

    def test_two_columns_of_one_name_both_arrive(self):
        row = self.execute("SELECT o.units, d.units FROM orders o, (SELECT 0 AS units) d WHERE id = %(id)s", ORDERS[0])

        self.assertEqual(row.fetchone(), (ORDERS[0]["units"], 0))

    def test_pages_of_groups_that_tie_hold_each_group_once(self):
        query = "SELECT id, MAX(discount) FROM orders GROUP BY 1 ORDER BY 2 DESC LIMIT 50 OFFSET %(skip)s"

        pages = [row.id for skip in range(0, len(ORDERS), 50) for row in self.execute(query, {"skip": skip})]

        self.assertCountEqual(pages, range(len(ORDERS)))

    def test_an_error_says_what_is_wrong(self):
        with self.assertRaisesRegex(exceptions.ProgrammingError, "INVALID_INPUT.*'town' not found"):
            self.execute("SELECT town FROM orders")

    def test_a_failure_after_the_first_rows_is_no_short_result(self):
        # The sum overflows only on the last of the sorted rows.
        query = """
            SELECT n, 9223372036854775807 - 59998 + n FROM (
              SELECT a.id * 100 + b.id AS n FROM orders a, orders b WHERE b.id < 100 ORDER BY 1 LIMIT 60000)"""

        with self.assertRaises(requests.exceptions.ChunkedEncodingError):
            self.execute(query).fetchall()


class SqlAlchemyTest(unittest.TestCase):
    engine = sa.create_engine(shop.ALCHEMY_URL, pool_pre_ping=True)

    def rows(self, statement):
        with self.engine.connect() as connection:
            return [tuple(row) for row in connection.execute(statement)]

    def test_the_inspector_finds_schemas_tables_and_columns(self):
        inspector = sa.inspect(self.engine)
        columns = {column["name"]: column for column in inspector.get_columns("orders", "druid")}

        self.assertIn("druid", inspector.get_schema_names())
        self.assertLessEqual({"orders", "daily"}, set(inspector.get_table_names("druid")))
        self.assertEqual(
            [type(columns[name]["type"]) for name in ("__time", "city", "tags", "units", "price", "parcel")],
            [sa.TIMESTAMP, sa.String, sa.String, sa.BigInteger, sa.Float, sa.BLOB],
        )
        self.assertEqual([columns[name]["nullable"] for name in ("__time", "city")], [False, True])
        self.assertIsNone(columns["city"]["default"])

    def test_the_dialect_tells_whether_a_table_exists(self):
        with self.engine.connect() as connection:
            found = [self.engine.dialect.has_table(connection, name) for name in ("orders", "absent")]

        self.assertEqual(found, [True, False])

    def test_a_reflected_table_is_grouped_filtered_and_paged(self):
        orders = sa.Table("orders", sa.MetaData(), schema="druid", autoload_with=self.engine).c
        units = sa.func.sum(orders.units).label("units")
        statement = sa.select(orders.buyer, units).where(orders.city.is_not(None), orders.device.ilike("%T"))

        kept = [order for order in ORDERS if order["city"] and order["device"] == "tablet"]
        self.assertEqual(
            self.rows(statement.group_by(orders.buyer).order_by(units.desc()).limit(3).offset(1)),
            shop.largest(total(lambda order: order["buyer"], kept), 4)[1:],
        )

    def test_casts_use_the_dialects_type_names(self):
        casts = [sa.cast("7", sa.Integer), sa.cast(7, sa.String), sa.cast("7.5", sa.REAL), sa.cast("7.5", sa.Float)]

        self.assertEqual(self.rows(sa.select(*casts)), [(7, "7", 7.5, 7.5)])
