"""A replay of what Grafana's Druid plugin sends, with checks of all that it reads from the replies."""

import unittest
from datetime import timedelta

import shop
from shop import ORDERS, call, floor, iso, millis, total

# Go's zero time, which the plugin sends when no origin is set.
YEAR_ONE = shop.utc(1, 1, 1)
WINTER = (shop.utc(2024, 1, 1), shop.utc(2024, 3, 1))
UNITS = [{"type": "longSum", "name": "units", "fieldName": "units"}]


def setUpModule():
    shop.load()


def native(kind, table="orders", **query):
    source = {"type": "table", "name": table}
    intervals = {"type": "intervals", "intervals": ["/".join(map(iso, WINTER))]}
    return call("POST", "/druid/v2", {"queryType": kind, "dataSource": source, "intervals": intervals, **query})


class GrafanaTest(unittest.TestCase):
    winter = shop.between(*WINTER)

    def test_the_health_check_decodes_the_status(self):
        status = call("GET", "/status")

        self.assertRegex(status["version"], r"^\d+\.\d+\.\d+$")
        self.assertLessEqual({type(module) for module in status["modules"]}, {dict})
        self.assertEqual({type(size) for size in status["memory"].values()}, {int})
        self.assertIs(call("GET", "/status/health"), True)
        self.assertEqual({type(value) for value in call("GET", "/status/properties").values()}, {str})
        self.assertEqual(call("GET", "/status/selfDiscovered/status"), {"selfDiscovered": True})

    def test_sql_has_one_header_row_and_takes_parameters_as_text(self):
        rows = shop.sql(
            """SELECT TIME_FLOOR(__time, 'P1M') AS "time", SUM(units) AS units FROM orders
               WHERE __time >= MILLIS_TO_TIMESTAMP(?) AND __time < ? AND price > ? AND device = ?
               GROUP BY 1 ORDER BY 1""",
            queryType="sql",
            header=True,
            parameters=[
                {"type": "BIGINT", "value": str(millis(WINTER[0]))},
                {"type": "TIMESTAMP", "value": "2024-03-01 00:00:00"},
                {"type": "DOUBLE", "value": "9.5"},
                {"type": "VARCHAR", "value": "phone"},
            ],
        )

        kept = [order for order in self.winter if order["price"] > 9.5 and order["device"] == "phone"]
        months = total(lambda order: iso(floor(order["time"], "month")), kept)
        self.assertEqual(rows, [["time", "units"], *map(list, months.items())])

    def test_buckets_count_from_year_one(self):
        five_days = timedelta(days=5)
        for granularity, bucket in [
            ({"type": "duration", "duration": 432_000_000}, lambda time: time - (time - YEAR_ONE) % five_days),
            ({"type": "period", "period": "P1M"}, lambda time: floor(time, "month")),
            ({"type": "period", "period": "P1W", "timeZone": "UTC"}, lambda time: floor(time, "week")),
        ]:
            with self.subTest(granularity):
                origin = {"origin": "0001-01-01T00:00:00Z"}
                rows = native("timeseries", granularity=granularity | origin, aggregations=UNITS)
                self.assertEqual(
                    {row["timestamp"]: row["result"]["units"] for row in rows},
                    total(lambda order, bucket=bucket: iso(bucket(order["time"])), self.winter),
                )

    def test_a_grand_total_has_no_timestamp(self):
        rows = native("timeseries", granularity="month", aggregations=UNITS, context={"grandTotal": "true"})

        self.assertEqual(rows[-1], {"timestamp": None, "result": total(lambda _: "units", self.winter)})

    def test_a_selector_without_a_value_finds_nulls_and_their_key_is_kept(self):
        query = {"granularity": "all", "aggregations": UNITS, "filter": {"type": "selector", "dimension": "city"}}
        city = {"type": "default", "dimension": "city"}

        groups = native("groupBy", dimensions=[city], limitSpec={"type": "default"}, **query)
        top = native("topN", dimension=city, metric={"type": "numeric", "metric": "units"}, threshold=5, **query)

        expected = {"city": None, "units": total(lambda order: order["city"], self.winter)[None]}
        self.assertEqual([row["event"] for row in groups], [expected])
        self.assertEqual(top[0]["result"], [expected])

    def test_the_first_batch_of_a_scan_has_the_rows_of_every_segment(self):
        batch = native("scan", columns=["__time", "id"], resultFormat="compactedList", order="ASCENDING")[0]

        self.assertEqual(batch["columns"], ["__time", "id"])
        self.assertEqual(batch["events"], [[millis(order["time"]), order["id"]] for order in self.winter])

    def test_a_search_gives_its_hits_or_no_bucket_at_all(self):
        def search(text):
            query = {"type": "insensitive_contains", "value": text}
            return native("search", granularity="all", searchDimensions=["city"], query=query)

        count = sum(order["city"] == "Cork" for order in self.winter)
        self.assertEqual(search("ORK")[0]["result"], [{"dimension": "city", "value": "Cork", "count": count}])
        self.assertEqual(search("Atlantis"), [])

    def test_each_view_of_the_segment_metadata_has_its_part(self):
        analyses = ["interval", "aggregators", "timestampSpec", "cardinality"]

        for merge in (False, True):
            for entry in native(
                "segmentMetadata", "daily", analysisTypes=analyses, toInclude={"type": "all"}, merge=merge
            ):
                self.assertRegex(entry["intervals"][0], "^2024-0[12]-01T00:00:00.000Z/")
                self.assertEqual(entry["columns"]["device"]["cardinality"], 3)
                self.assertEqual(entry["aggregators"]["units"]["type"], "longSum")
                self.assertEqual(entry["timestampSpec"]["column"], "time")

    def test_the_ends_of_a_table_are_times(self):
        first = call("POST", "/druid/v2", {"queryType": "timeBoundary", "dataSource": "orders", "bound": "minTime"})
        last = call("POST", "/druid/v2", {"queryType": "dataSourceMetadata", "dataSource": "orders"})

        self.assertEqual(first[0]["result"], {"minTime": iso(ORDERS[0]["time"])})
        self.assertEqual(last[0]["result"], {"maxIngestedEventTime": iso(ORDERS[-1]["time"])})
