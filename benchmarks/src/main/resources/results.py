"""Reads one result through pydruid, and prints its number of rows and the milliseconds that it took."""

import sys
import time

from pydruid.client import PyDruid
from pydruid.db import connect

host, port, api, sql = sys.argv[1:]
start = time.perf_counter()
if api == "sql":
    count = sum(1 for _ in connect(host, int(port)).cursor().execute(sql))
else:
    columns = sql.removeprefix("SELECT ").partition(" FROM ")[0].split(", ")
    scan = PyDruid(f"http://{host}:{port}", "druid/v2").scan(
        datasource="visits", granularity="all", intervals="1000/3000", columns=columns
    )
    count = sum(len(batch["events"]) for batch in scan.result)
print(count, (time.perf_counter() - start) * 1000)
