"""A replay of what Turnilo sends through Plywood, with the order of keys that Plywood's streaming parser needs."""

import unittest
from datetime import UTC
from zoneinfo import ZoneInfo

import shop
from shop import ORDERS, call, floor, iso, millis, total

UNITS = {"type": "longSum", "name": "units", "fieldName": "units"}
NEW_YORK_DAYS = {"type": "period", "period": "P1D", "timeZone": "America/New_York"}
FEBRUARY, MARCH, APRIL = (shop.utc(2024, month, 1) for month in (2, 3, 4))


def setUpModule():
    shop.load()


def ask(kind, status=200, **query):
    shared = {"dataSource": "orders", "intervals": "1000/3000", "granularity": "all", "aggregations": [UNITS]}
    return call("POST", "/druid/v2/?pretty", {"queryType": kind, **shared, **query}, status)


def day_in_new_york(order):
    return floor(order["time"].astimezone(ZoneInfo("America/New_York")), "day")


class TurniloTest(unittest.TestCase):
    def test_it_finds_the_server_ready_and_introspects_a_table(self):
        request = {"queryType": "segmentMetadata", "dataSource": "daily", "merge": True, "lenientAggregatorMerge": True}
        [table] = call("POST", "/druid/v2/", request | {"analysisTypes": ["aggregators", "cardinality", "minmax"]})
        columns = table["columns"]

        self.assertEqual(call("GET", "/druid/broker/v1/loadstatus"), {"inventoryInitialized": True})
        self.assertIn("daily", call("GET", "/druid/v2/datasources/"))
        self.assertEqual(call("GET", "/druid/v2/datasources/daily")["dimensions"], ["city", "device"])
        self.assertEqual([name for name, found in columns.items() if found["errorMessage"] or found["size"] < 0], [])
        self.assertEqual(
            [columns[name]["type"] for name in ("__time", "buyers_theta", "buyers_hll", "prices")],
            ["LONG", "thetaSketch", "HLLSketch", "quantilesDoublesSketch"],
        )
        self.assertEqual([columns["device"][key] for key in ("minValue", "maxValue")], ["laptop", "tablet"])
        self.assertEqual(table["aggregators"]["dearest"]["type"], "doubleMax")

    def test_a_split_by_time_skips_empty_days(self):
        rows = ask("timeseries", granularity=NEW_YORK_DAYS, context={"skipEmptyBuckets": "true"})

        self.assertEqual(
            [(row["timestamp"], row["result"]["units"]) for row in rows],
            list(total(lambda order: iso(day_in_new_york(order))).items()),
        )

    def test_the_best_days_are_formatted_by_a_pattern_whose_quote_stays_open(self):
        day = {
            "type": "timeFormat",
            "granularity": NEW_YORK_DAYS,
            "format": "yyyy-MM-dd'T'HH:mm:ss'Z",
            "timeZone": "Etc/UTC",
        }
        dimension = {"type": "extraction", "dimension": "__time", "outputName": "***day", "extractionFn": day}

        [bucket] = ask("topN", dimension=dimension, metric="units", threshold=3)

        days = total(lambda order: f"{day_in_new_york(order).astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}")
        self.assertEqual(list(bucket), ["timestamp", "result"])
        self.assertEqual([(row["***day"], row["units"]) for row in bucket["result"]], shop.largest(days, 3))

    def test_a_multi_value_split_shows_only_the_chosen_values(self):
        dimension = {"type": "listFiltered", "delegate": {"type": "default", "dimension": "tags"}, "values": ["gift"]}

        [bucket] = ask("topN", dimension=dimension, metric="units", threshold=5)

        gifts = sum(order["units"] for order in ORDERS if "gift" in order["tags"])
        self.assertEqual(bucket["result"], [{"tags": "gift", "units": gifts}])

    def test_a_month_is_compared_with_the_one_before_day_by_day(self):
        def during(name, start, end):
            interval = {"type": "interval", "dimension": "__time", "intervals": [f"{start:%FT%HZ}/{end:%FT%HZ}"]}
            return {"type": "filtered", "name": name, "filter": interval, "aggregator": UNITS}

        zone = r"'Etc\u002fUTC'"
        moved = f"nvl(if({millis(MARCH)}<=__time,__time,null),timestamp_shift(__time,'P1M',1,{zone}))"
        rows = ask(
            "groupBy",
            intervals="2024-02-01T00Z/2024-04-01T00Z",
            virtualColumns=[
                {
                    "type": "expression",
                    "name": "v:day",
                    "expression": f"timestamp_floor({moved},'P1D',null,{zone})",
                    "outputType": "LONG",
                }
            ],
            dimensions=[{"type": "default", "dimension": "v:day", "outputName": "day", "outputType": "LONG"}],
            aggregations=[during("!now", MARCH, APRIL), during("before", FEBRUARY, MARCH)],
            postAggregations=[
                {"type": "expression", "name": "change", "expression": r'nvl("\u0021now",0)-nvl("before",0)'}
            ],
            limitSpec={"type": "default", "columns": ["day"]},
        )

        now, before = (
            total(lambda order: order["time"].day, shop.between(*month))
            for month in ((MARCH, APRIL), (FEBRUARY, MARCH))
        )
        self.assertEqual(
            [(row["event"]["day"], row["event"]["change"]) for row in rows],
            [(millis(MARCH.replace(day=day)), now.get(day, 0) - before.get(day, 0)) for day in sorted(now | before)],
        )

    def test_a_scan_names_its_columns_before_its_events(self):
        [batch] = ask("scan", columns=["id"], resultFormat="compactedList", order="descending", limit=1)

        self.assertEqual([key for key in batch if key in ("columns", "events")], ["columns", "events"])
        self.assertEqual(batch["events"], [[ORDERS[-1]["id"]]])

    def test_a_timeout_has_its_phrase_and_a_cancel_may_repeat_the_query(self):
        query = {
            "query": "SELECT MAX(a.id * b.id * c.id * d.id) FROM orders a, orders b, orders c, orders d",
            "context": {"queryId": "view-1", "timeout": 1},
        }

        self.assertEqual(call("POST", "/druid/v2/sql/", query, 504)["error"], "Query timeout")
        self.assertIsNone(call("DELETE", "/druid/v2/view-1", query, 202))
