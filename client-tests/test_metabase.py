"""A replay of the SQL that Metabase sends through JDBC, and of the queries of its older native driver."""

import unittest
from datetime import datetime
from zoneinfo import ZoneInfo

import shop
from shop import ORDERS, call, floor, millis, total

ZONE = "America/Chicago"
TIME = '"druid"."orders"."__time"'
PARTS = {
    "minute": lambda time: time.minute,
    "hour": lambda time: time.hour,
    "dow": lambda time: time.isoweekday(),
    "day": lambda time: time.day,
    "doy": lambda time: time.timetuple().tm_yday,
    "week": lambda time: time.isocalendar().week,
    "month": lambda time: time.month,
    "quarter": lambda time: (time.month + 2) // 3,
}


def setUpModule():
    shop.load()


def local(order):
    return order["time"].astimezone(ZoneInfo(ZONE))


def ask(query, *parameters):
    return shop.sql(
        "-- Metabase:: userID: 1 queryType: MBQL\n" + query,
        parameters=[{"type": "VARCHAR", "value": value} for value in parameters],
        context={"sqlTimeZone": ZONE, "timeZone": ZONE},
    )


def break_out(key, where="TRUE", *parameters):
    query = f"""SELECT {key} AS "key", SUM("druid"."orders"."units") AS "sum" FROM "druid"."orders"
                WHERE {where} GROUP BY {key} ORDER BY {key} ASC"""
    return dict(ask(query, *parameters))


class SqlTest(unittest.TestCase):
    def test_a_sync_probes_tables_and_reads_their_types(self):
        columns = (
            "SELECT COLUMN_NAME, DATA_TYPE FROM INFORMATION_SCHEMA.COLUMNS WHERE TABLE_NAME IN ('orders', 'daily')"
        )
        types = dict(ask(columns))

        self.assertEqual(ask('SELECT TRUE AS "_" FROM "druid"."orders" WHERE 1 <> 1 LIMIT 0'), [])
        self.assertEqual(
            [types[name] for name in ("__time", "city", "units", "price", "parcel", "buyers")],
            ["TIMESTAMP", "VARCHAR", "BIGINT", "DOUBLE", "COMPLEX<json>", "COMPLEX<hyperUnique>"],
        )

    def test_a_fingerprint_samples_the_start_of_each_text(self):
        rows = ask("""SELECT "source"."part" AS "part" FROM (SELECT SUBSTRING("druid"."orders"."city", 1, 3) AS "part"
                      FROM "druid"."orders") AS "source" LIMIT 10000""")

        self.assertCountEqual(rows, [[order["city"] and order["city"][:3]] for order in ORDERS])

    def test_times_are_truncated_in_the_report_zone(self):
        for unit in ("minute", "hour", "day", "week", "month", "quarter", "year"):
            with self.subTest(unit):
                expected = total(lambda order, unit=unit: floor(local(order), unit).isoformat(timespec="milliseconds"))
                self.assertEqual(break_out(f"DATE_TRUNC('{unit}', {TIME})"), expected)

    def test_parts_of_times_are_those_of_the_report_zone(self):
        for unit, part in PARTS.items():
            with self.subTest(unit):
                expected = total(lambda order, part=part: part(local(order)))
                self.assertEqual(break_out(f"TIME_EXTRACT({TIME}, '{unit}')"), expected)

    def test_weeks_may_start_on_sunday(self):
        week = f"""TIMESTAMPADD("day", CAST(-1 AS INTEGER), DATE_TRUNC('week', TIMESTAMPADD("day", 1, {TIME})))"""
        weekday = f"COALESCE(NULLIF((TIME_EXTRACT({TIME}, 'dow') + 1) % 7, 0), 7)"

        # A day that TIMESTAMPADD adds has 24 hours, so these are the weeks before summer time starts.
        starts = break_out(week, f"{TIME} < ?", "2024-03-01")

        self.assertEqual({datetime.fromisoformat(start).strftime("%a %H:%M") for start in starts}, {"Sun 00:00"})
        self.assertEqual(break_out(weekday), total(lambda order: local(order).isoweekday() % 7 + 1))

    def test_a_range_of_time_is_bound_as_text_or_counted_from_now(self):
        march = total(lambda order: order["device"], [order for order in ORDERS if local(order).month == 3])
        recent = f"""{TIME} >= DATE_TRUNC('year', TIMESTAMPADD("year", CAST(-99 AS INTEGER), CURRENT_TIMESTAMP))"""

        self.assertEqual(
            break_out("device", f"{TIME} >= ? AND {TIME} < ?", "2024-03-01 00:00:00.000", "2024-04-01 00:00:00.000"),
            march,
        )
        self.assertEqual(break_out("device", recent), total(lambda order: order["device"]))

    def test_text_is_searched_and_numbers_are_binned(self):
        bins = break_out('FLOOR(("price" - 0.0) / 12.5) * 12.5 + 0.0', 'LOWER("city") LIKE ?', "%r%")

        kept = [order for order in ORDERS if order["city"] in ("Bern", "Cork")]
        self.assertEqual(bins, total(lambda order: order["price"] // 12.5 * 12.5, kept))

    def test_json_is_unfolded(self):
        self.assertEqual(
            break_out("""JSON_VALUE("druid"."orders"."parcel", '$.size.depth')"""),
            total(lambda order: str(order["parcel"]["size"]["depth"])),
        )
        self.assertEqual(
            ask("""SELECT JSON_QUERY("parcel", '$.size') FROM "orders" WHERE "id" = ?""", str(ORDERS[0]["id"])),
            [[f'{{"depth":{ORDERS[0]["parcel"]["size"]["depth"]}}}']],
        )

    def test_a_share_and_a_running_sum_are_right(self):
        share = ask(
            """SELECT CAST(SUM(CASE WHEN "device" = ? THEN 1 ELSE 0.0 END) AS FLOAT) / NULLIF(COUNT(*), 0)
                       FROM "druid"."orders" """,
            "phone",
        )
        running = ask("""SELECT SUM(SUM("units")) OVER (ORDER BY "device" ASC ROWS UNBOUNDED PRECEDING)
                         FROM "druid"."orders" GROUP BY "device" ORDER BY "device" ASC""")

        units = total(lambda order: order["device"])
        self.assertAlmostEqual(share[0][0], sum(order["device"] == "phone" for order in ORDERS) / len(ORDERS), places=6)
        self.assertEqual(running, [[units["laptop"]], [units["laptop"] + units["phone"]], [sum(units.values())]])


class NativeDriverTest(unittest.TestCase):
    def ask(self, kind, status=200, **query):
        shared = {"dataSource": "daily", "intervals": ["-5000/5000"], "context": {"queryId": "q-1", "timeout": 60000}}
        return call("POST", "/druid/v2", {"queryType": kind, "granularity": "all", **shared, **query}, status)

    def test_a_sync_tells_metrics_from_dimensions(self):
        [table] = self.ask(
            "segmentMetadata", intervals=["1999-01-01/2114-01-01"], analysisTypes=["aggregators"], merge=True
        )

        types = [table["columns"][name]["type"] for name in ("city", "units", "dearest", "buyers")]
        self.assertEqual(types, ["STRING", "LONG", "DOUBLE", "hyperUnique"])
        self.assertEqual(set(table["columns"]) - set(table["aggregators"]), {"__time", "city", "device"})

    def test_a_scan_gives_null_for_a_column_that_does_not_exist(self):
        [batch] = self.ask("scan", columns=["__time", "___dummy"], limit=1, order="descending")

        self.assertEqual(batch["events"], [{"__time": millis(floor(ORDERS[-1]["time"], "day")), "___dummy": None}])

    def test_a_pattern_of_time_may_hold_digits(self):
        month = {"type": "timeFormat", "format": "yyyy-MM-01'T'00:00:00ZZ", "timeZone": "UTC", "locale": "en-US"}
        [bucket] = self.ask(
            "topN",
            dimension={"type": "extraction", "dimension": "__time", "outputName": "month", "extractionFn": month},
            metric={"type": "inverted", "metric": {"type": "alphaNumeric"}},
            threshold=1048575,
            aggregations=[{"type": "doubleSum", "name": "sum", "fieldName": "units"}],
        )

        months = total(lambda order: floor(order["time"], "month").isoformat())
        self.assertEqual([(row["month"], row["sum"]) for row in bucket["result"]], sorted(months.items(), reverse=True))

    def test_javascript_is_refused_by_name_and_the_query_can_then_be_cancelled(self):
        script = {"type": "javascript", "name": "sum", "fieldNames": ["units"], "fnAggregate": "function(a, x) {}"}

        self.assertIn("[javascript]", self.ask("timeseries", 400, aggregations=[script])["errorMessage"])
        self.assertIsNone(call("DELETE", "/druid/v2/q-1", status=202))
