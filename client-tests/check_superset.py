"""Superset, driven through the REST API that its pages call. DRUID_JOINS=true turns on that feature flag."""

import os
import secrets
import unittest
from collections import Counter
from datetime import timedelta
from pathlib import Path

import flask_migrate
import superset
from superset.app import create_app

import shop
from shop import ORDERS, floor, millis, total

UNITS = {"expressionType": "SIMPLE", "column": {"column_name": "units"}, "aggregate": "SUM", "label": "sold"}
DAY = timedelta(days=1)


def every(**length):
    step = timedelta(**length)
    return lambda moment: moment - (moment - shop.START) % step


GRAINS = {
    "PT1S": every(seconds=1),
    "PT5S": every(seconds=5),
    "PT30S": every(seconds=30),
    "PT1M": every(minutes=1),
    "PT5M": every(minutes=5),
    "PT10M": every(minutes=10),
    "PT15M": every(minutes=15),
    "PT30M": every(minutes=30),
    "PT1H": every(hours=1),
    "PT6H": every(hours=6),
    "P1D": every(days=1),
    "P1W": lambda moment: floor(moment, "week"),
    "P1M": lambda moment: floor(moment, "month"),
    "P3M": lambda moment: floor(moment, "quarter"),
    "P1Y": lambda moment: floor(moment, "year"),
    "1969-12-28T00:00:00Z/P1W": lambda moment: floor(moment + DAY, "week") - DAY,
    "P1W/1970-01-03T00:00:00Z": lambda moment: floor(moment + DAY, "week") + 5 * DAY,
}


def axis(grain, column="__time"):
    return {
        "columnType": "BASE_AXIS",
        "expressionType": "SQL",
        "sqlExpression": column,
        "label": column,
        "timeGrain": grain,
    }


def by_month_and_buyer(orders):
    return total(lambda order: (millis(floor(order["time"], "month")), order["buyer"]), orders)


class SupersetTest(unittest.TestCase):
    maxDiff = 2000

    @classmethod
    def setUpClass(cls):
        shop.load()
        app, password = create_app(), secrets.token_hex()
        with app.app_context():
            flask_migrate.upgrade(str(Path(superset.__file__).with_name("migrations")))
            app.appbuilder.add_permissions(update_perms=True)
            security = app.appbuilder.sm
            security.sync_role_definitions()
            security.add_user("admin", "admin", "admin", "admin@localhost", security.find_role("Admin"), password)
        cls.web = app.test_client()
        login = {"username": "admin", "password": password, "provider": "db"}
        cls.web.environ_base["HTTP_AUTHORIZATION"] = (
            "Bearer " + cls.api("POST", "security/login", login)["access_token"]
        )
        cls.connection = {"database_name": "Rowan", "sqlalchemy_uri": shop.ALCHEMY_URL}
        cls.database = cls.api("POST", "database/", cls.connection)["id"]
        cls.orders = cls.dataset("orders")

    @classmethod
    def api(cls, method, path, body=None):
        reply = cls.web.open("/api/v1/" + path, method=method, json=body)
        if reply.status_code >= 300:
            raise AssertionError(f"{path} gave {reply.status_code}: {reply.text}")
        return reply.json

    @classmethod
    def dataset(cls, name, **more):
        return cls.api("POST", "dataset/", {"database": cls.database, "schema": "druid", "table_name": name, **more})[
            "id"
        ]

    def chart(self, dataset=None, **query):
        request = {
            "datasource": {"id": dataset or self.orders, "type": "table"},
            "queries": [{"metrics": [UNITS], **query}],
        }
        result = self.api("POST", "chart/data", request)["result"][0]
        self.statement = result["query"]
        return [tuple(row.values()) for row in result["data"]]

    def series(self, **query):
        return {row[:-1]: row[-1] for row in self.chart(**query)}

    def test_it_connects_and_lists_schemas_tables_and_columns(self):
        database = f"database/{self.database}/"
        tables = self.api("GET", database + "tables/?q=(schema_name:druid)")["result"]
        columns = self.api("GET", database + "table_metadata/?name=orders&schema=druid")["columns"]

        self.assertEqual(self.api("POST", "database/test_connection/", self.connection), {"message": "OK"})
        self.assertIn("druid", self.api("GET", database + "schemas/")["result"])
        self.assertLessEqual({"orders", "daily"}, {table["value"] for table in tables})
        self.assertEqual([column["name"] for column in columns], ["__time", *list(ORDERS[0])[1:]])

    def test_every_time_grain_has_the_right_sums(self):
        offered = self.api("GET", f"dataset/{self.orders}")["result"]["time_grain_sqla"]

        self.assertEqual({grain for grain, _ in offered if grain}, set(GRAINS))
        for grain, bucket in GRAINS.items():
            with self.subTest(grain):
                expected = total(lambda order, bucket=bucket: (millis(bucket(order["time"])),))
                self.assertEqual(self.series(columns=[axis(grain)]), expected)

    def test_a_column_of_epoch_milliseconds_can_be_the_time(self):
        dataset = self.dataset("shipments", sql="SELECT shipped, units FROM orders")
        columns = [
            {"column_name": "shipped", "is_dttm": True, "python_date_format": "epoch_ms"},
            {"column_name": "units"},
        ]
        self.api("PUT", f"dataset/{dataset}?override_columns=true", {"columns": columns})

        answer = self.series(
            dataset=dataset,
            granularity="shipped",
            is_timeseries=True,
            time_range="2024-01-01 : 2024-03-01",
            extras={"time_grain_sqla": "P1M"},
        )

        kept = shop.between(shop.utc(2023, 12, 30), shop.utc(2024, 2, 28))
        self.assertEqual(answer, total(lambda order: (millis(floor(order["time"] + 2 * DAY, "month")),), kept))

    def test_each_filter_keeps_the_right_rows(self):
        winter = shop.between(shop.utc(2024, 1, 5, 6), shop.utc(2024, 3, 1))
        for column, operator, value, keeps in [
            ("__time", "TEMPORAL_RANGE", "2024-01-05T06:00:00 : 2024-03-01", lambda order: order in winter),
            ("city", "==", "O'Fallon", lambda order: order["city"] == "O'Fallon"),
            ("city", "!=", "C:\\", lambda order: order["city"] not in ("C:\\", None)),
            ("city", "IN", ["Łódź", None], lambda order: order["city"] in ("Łódź", None)),
            ("city", "NOT IN", ["Bern", "Cork"], lambda order: order["city"] not in ("Bern", "Cork", None)),
            ("city", "IS NULL", None, lambda order: order["city"] is None),
            ("city", "LIKE", "%r%", lambda order: order["city"] in ("Bern", "Cork")),
            ("city", "ILIKE", "ŁÓ%", lambda order: order["city"] == "Łódź"),
            ("units", "LIKE", "1_", lambda order: 10 <= order["units"] < 20),
            ("price", ">=", "50.25", lambda order: order["price"] >= 50.25),
            ("discount", "<", 5, lambda order: order["discount"] in (0, 1)),
            ("discount", "IS NOT NULL", None, lambda order: order["discount"] is not None),
            ("tags", "IN", ["gift"], lambda order: "gift" in order["tags"]),
            ({"sqlExpression": "units > 9", "label": "many"}, "IS TRUE", None, lambda order: order["units"] > 9),
            ({"sqlExpression": "units > 9", "label": "many"}, "IS FALSE", None, lambda order: order["units"] <= 9),
        ]:
            with self.subTest(f"{column} {operator}"):
                answer = self.series(columns=["device"], filters=[{"col": column, "op": operator, "val": value}])
                self.assertEqual(answer, total(lambda order: (order["device"],), filter(keeps, ORDERS)))

    def test_each_aggregate_is_exact(self):
        prices = [order["price"] for order in ORDERS]
        expected = {
            "COUNT": len(prices),
            "COUNT_DISTINCT": len(set(prices)),
            "SUM": sum(prices),
            "AVG": sum(prices) / len(prices),
            "MIN": min(prices),
            "MAX": max(prices),
        }
        metrics = [{**UNITS, "column": {"column_name": "price"}, "aggregate": name, "label": name} for name in expected]

        self.assertEqual(self.chart(metrics=metrics), [tuple(expected.values())])

    def test_a_series_limit_keeps_the_largest_series(self):
        best = dict(shop.largest(total(lambda order: order["buyer"]), 3))

        answer = self.series(
            columns=[axis("P1M"), "buyer"], series_columns=["buyer"], series_limit=3, series_limit_metric=UNITS
        )

        self.assertEqual(answer, by_month_and_buyer(order for order in ORDERS if order["buyer"] in best))
        self.assertEqual("JOIN" in self.statement, os.environ.get("DRUID_JOINS") == "true")

    def test_a_table_is_ordered_by_a_hidden_metric_and_paged(self):
        revenue = {"expressionType": "SQL", "sqlExpression": "SUM(price)", "label": "revenue"}
        units = total(lambda order: order["buyer"])
        ranked = [buyer for buyer, _ in shop.largest(total(lambda order: order["buyer"], field="price"), 99)]
        query = {"columns": ["buyer"], "orderby": [[revenue, False]], "extras": {"having": "SUM(units) > 900"}}

        kept = [(buyer, units[buyer]) for buyer in ranked if units[buyer] > 900]
        self.assertEqual(self.chart(**query, row_limit=3, row_offset=2), kept[2:5])
        self.assertEqual(self.chart(**query, is_rowcount=True), [(len(kept),)])

    def test_a_metric_may_take_the_name_of_its_column(self):
        metric = {**UNITS, "label": "units"}

        answer = self.chart(columns=["buyer"], metrics=[metric], orderby=[[metric, False]], row_limit=3)

        self.assertEqual(answer, shop.largest(total(lambda order: order["buyer"]), 3))

    def test_raw_rows_and_filter_values_are_listed(self):
        rows = self.chart(metrics=None, columns=["id", "city"], orderby=[["id", True]], row_limit=50)
        values = self.api("GET", f"datasource/table/{self.orders}/column/city/values/")["result"]

        self.assertEqual(rows, sorted((order["id"], order["city"]) for order in ORDERS)[:50])
        self.assertCountEqual(values, shop.CITIES)

    def test_a_virtual_dataset_is_a_subquery_or_has_a_cte(self):
        plain = "SELECT __time, buyer, units FROM orders WHERE device = 'phone'"
        phones = [order for order in ORDERS if order["device"] == "phone"]
        best = dict(shop.largest(total(lambda order: order["buyer"], phones), 2))
        for name, text in {"plain": plain, "with": f"WITH p AS ({plain}) -- phones\nSELECT * FROM p;"}.items():
            with self.subTest(name):
                answer = self.series(
                    dataset=self.dataset(name, sql=text),
                    columns=[axis("P1M"), "buyer"],
                    series_columns=["buyer"],
                    series_limit=2,
                    series_limit_metric=UNITS,
                )
                self.assertEqual(answer, by_month_and_buyer(order for order in phones if order["buyer"] in best))

    def test_sql_lab_runs_a_statement_and_shows_a_mistake(self):
        request = {"database_id": self.database, "schema": "druid", "queryLimit": 10}

        answer = self.api(
            "POST", "sqllab/execute/", {**request, "sql": "SELECT city, COUNT(*) n FROM orders GROUP BY 1"}
        )

        self.assertEqual({row["city"]: row["n"] for row in answer["data"]}, Counter(order["city"] for order in ORDERS))
        with self.assertRaisesRegex(AssertionError, "'town' not found"):
            self.api("POST", "sqllab/execute/", {**request, "sql": "SELECT town FROM orders"})
