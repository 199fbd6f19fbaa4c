"""The orders that every client is asked about. Expected answers are worked out from these rows, not by Rowan.

Run as a program, it loads them into the server at ROWAN_URL and prints them as JSON.
"""

import functools
import json
import os
import random
import time
from collections import defaultdict
from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

import requests

URL = os.environ["ROWAN_URL"]
HOST, PORT = urlsplit(URL).hostname, urlsplit(URL).port
ALCHEMY_URL = f"druid://{HOST}:{PORT}/druid/v2/sql/"
TASKS = "/druid/indexer/v1/task"
START = datetime(2023, 12, 20, tzinfo=UTC)
CITIES = ["Bern", "Cork", "Łódź", "O'Fallon", 'The "Bay" {west}', "C:\\", "100%", None]


def utc(*fields):
    return datetime(*fields, tzinfo=UTC)


def iso(moment):
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")


def millis(moment):
    return round(moment.timestamp() * 1000)


def _order(dice, number):
    # They span a new year, a leap day and the start of summer time. A burst fills the finest time grains.
    span = timedelta(minutes=3) if number % 10 == 0 else timedelta(days=110)
    moment = START + timedelta(milliseconds=dice.randrange(span // timedelta(milliseconds=1)))
    return {
        "time": moment,
        "id": number,
        "city": dice.choices(CITIES, weights=range(len(CITIES), 0, -1))[0],
        "device": dice.choice(["phone", "phone", "laptop", "tablet"]),
        "buyer": f"buyer-{dice.randrange(12)}",
        "tags": sorted(dice.sample(["gift", "sale", "bulk"], dice.randint(1, 2))),
        "units": dice.randint(1, 40),
        # Quarters add up exactly in any order.
        "price": dice.randrange(1, 400) / 4,
        "discount": dice.choice([None, 0, 1, 5]),
        "shipped": millis(moment + timedelta(days=2)),
        "parcel": {"size": {"depth": dice.randint(1, 3)}},
    }


_dice = random.Random(10)
ORDERS = sorted((_order(_dice, number) for number in range(600)), key=lambda order: order["time"])
ROWS = [dict(order, time=iso(order["time"])) for order in ORDERS]


def total(key, orders=ORDERS, field="units"):
    """The sum of a field for each key."""
    sums = defaultdict(int)
    for order in orders:
        sums[key(order)] += order[field]
    return dict(sums)


def largest(sums, count):
    return sorted(sums.items(), key=lambda entry: -entry[1])[:count]


def between(start, end):
    return [order for order in ORDERS if start <= order["time"] < end]


def floor(moment, unit):
    """The start of a second, minute, hour, day, week, month, quarter or year, in the moment's own zone."""
    day = moment.replace(hour=0, minute=0, second=0, microsecond=0)
    return {
        "second": moment.replace(microsecond=0),
        "minute": moment.replace(second=0, microsecond=0),
        "hour": moment.replace(minute=0, second=0, microsecond=0),
        "day": day,
        "week": day - timedelta(days=day.weekday()),
        "month": day.replace(day=1),
        "quarter": day.replace(month=(day.month - 1) // 3 * 3 + 1, day=1),
        "year": day.replace(month=1, day=1),
    }[unit]


def call(method, path, body=None, status=200):
    reply = requests.request(method, URL + path, json=body, allow_redirects=False, timeout=120)
    if reply.status_code != status:
        raise AssertionError(f"{method} {path} gave {reply.status_code}: {reply.text}")
    return reply.json() if reply.content else None


def sql(query, **request):
    return call("POST", "/druid/v2/sql", dict({"query": query, "resultFormat": "array"}, **request))


def spec(table, dimensions, metrics=(), rows=ROWS):
    return {
        "type": "index_parallel",
        "spec": {
            "dataSchema": {
                "dataSource": table,
                "timestampSpec": {"column": "time", "format": "iso"},
                "dimensionsSpec": {"dimensions": dimensions},
                "metricsSpec": list(metrics),
                "granularitySpec": {
                    "segmentGranularity": "month",
                    "queryGranularity": "day" if metrics else "none",
                    "rollup": bool(metrics),
                },
            },
            "ioConfig": {
                "type": "index_parallel",
                "inputSource": {"type": "inline", "data": "\n".join(map(json.dumps, rows))},
                "inputFormat": {"type": "json"},
            },
        },
    }


def await_task(task, prefix=TASKS):
    """Gives the state that it ends in."""
    deadline = time.monotonic() + 120
    while time.monotonic() < deadline:
        state = call("GET", f"{prefix}/{task}/status")["status"]["status"]
        if state != "RUNNING":
            return state
        time.sleep(0.05)
    raise TimeoutError(task)


@functools.cache
def load():
    """Makes `orders`, with every row, and `daily`, which is rolled up. A table that exists is left alone."""
    types = {"id": "long", "units": "long", "price": "double", "discount": "long", "shipped": "long", "parcel": "json"}
    columns = [{"name": name, "type": types.get(name, "string")} for name in ROWS[0] if name != "time"]
    metrics = [
        {"type": "count", "name": "count"},
        {"type": "longSum", "name": "units", "fieldName": "units"},
        {"type": "doubleMax", "name": "dearest", "fieldName": "price"},
        {"type": "hyperUnique", "name": "buyers", "fieldName": "buyer"},
        {"type": "thetaSketch", "name": "buyers_theta", "fieldName": "buyer"},
        {"type": "HLLSketchBuild", "name": "buyers_hll", "fieldName": "buyer"},
        {"type": "quantilesDoublesSketch", "name": "prices", "fieldName": "price", "k": 1024},
    ]
    existing = call("GET", "/druid/v2/datasources")
    specs = {"orders": spec("orders", columns), "daily": spec("daily", ["city", "device"], metrics)}
    for task in [call("POST", TASKS, specs[table])["task"] for table in specs if table not in existing]:
        if await_task(task) != "SUCCESS":
            raise AssertionError(call("GET", f"{TASKS}/{task}/status"))


if __name__ == "__main__":
    load()
    print(json.dumps(ROWS))
