"""A replay of the calls of Airflow's Druid hook, which submits a task and polls until it ends."""

import json
import unittest

import shop
from shop import ROWS, TASKS, await_task, call

SQL_TASKS = "/druid/v2/sql/task"
COLUMNS = ["device", {"type": "long", "name": "units"}]


def totals(table):
    return dict(shop.sql(f"SELECT device, SUM(units) FROM {table} GROUP BY 1"))


def statement(table):
    source = json.dumps({"type": "inline", "data": "\n".join(map(json.dumps, ROWS))})
    query = f"""
        REPLACE INTO {table} OVERWRITE ALL
        SELECT TIME_PARSE("time") AS __time, device, units
        FROM TABLE(EXTERN('{source.replace("'", "''")}', '{{"type": "json"}}'))
          EXTEND ("time" VARCHAR, device VARCHAR, units BIGINT)
        PARTITIONED BY MONTH"""
    return {"query": query, "context": {"maxNumTasks": 3, "finalizeAggregations": False}}


class AirflowTest(unittest.TestCase):
    def test_a_native_task_is_awaited_at_an_endpoint_that_ends_in_a_slash(self):
        task = call("POST", TASKS + "/", shop.spec("airflow_native", COLUMNS))["task"]

        self.assertEqual(await_task(task, TASKS + "/"), "SUCCESS")
        self.assertEqual(totals("airflow_native"), shop.total(lambda order: order["device"]))

    def test_sql_tasks_that_wait_their_turn_report_that_they_run(self):
        tasks = [call("POST", SQL_TASKS, statement("airflow_sql"), 202)["taskId"] for _ in range(3)]

        self.assertEqual([await_task(task) for task in reversed(tasks)], ["SUCCESS"] * 3)
        self.assertEqual(totals("airflow_sql"), shop.total(lambda order: order["device"]))

    def test_a_task_that_fails_says_so(self):
        task = call("POST", TASKS, shop.spec("airflow_failed", COLUMNS, rows=[{"time": "soon"}]))["task"]

        self.assertEqual(await_task(task), "FAILED")

    def test_a_task_is_shut_down_beside_the_path_that_took_it(self):
        task = call("POST", SQL_TASKS + "/", statement("airflow_stopped"), 202)["taskId"]

        for path in (SQL_TASKS, SQL_TASKS + "/", TASKS):
            self.assertEqual(call("POST", f"{path}/{task}/shutdown"), {"task": task})

    def test_the_hadoop_spec_of_the_hive_transfer_is_refused_by_name(self):
        spec = shop.spec("airflow_hive", COLUMNS, rows=[]) | {"type": "index_hadoop"}

        self.assertIn("index_hadoop", call("POST", TASKS, spec, 400)["errorMessage"])
