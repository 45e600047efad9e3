"""The process that `trial.py` starts: it runs a query, and ends itself at either limit."""

import os
import sys
import threading
import time

import psutil
from duckdb import DuckDBPyConnection

from kronika.campaign import Campaign
from kronika_projections.warehouse.engine import MEMORY_LIMIT_MB
from kronika_projections.warehouse.history import History
from kronika_projections.warehouse.queries import DEFAULT_ROWS, guarded
from kronika_projections.warehouse.trial import TOO_LARGE, TOO_LONG

_POLL_SECONDS = 0.01


def _watch(timeout: float) -> None:
    process, deadline = psutil.Process(), time.monotonic() + timeout
    most = process.memory_info().rss + MEMORY_LIMIT_MB * 2**20
    while time.monotonic() < deadline:
        if process.memory_info().rss > most:
            os._exit(TOO_LARGE)
        time.sleep(_POLL_SECONDS)
    os._exit(TOO_LONG)


def _main(path: str, timeout: float, sql: str) -> None:
    def run(db: DuckDBPyConnection) -> None:
        threading.Thread(target=_watch, args=[timeout], daemon=True).start()
        with guarded(db, sql, timeout) as relation:
            db.execute(relation.limit(DEFAULT_ROWS).sql_query()).fetchall()

    with Campaign.open(path) as campaign, History(campaign) as history:
        history.use(run)


if __name__ == "__main__":
    _main(sys.argv[1], float(sys.argv[2]), sys.stdin.buffer.read().decode())
