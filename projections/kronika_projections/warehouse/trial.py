"""A first run of a risky query, in a process that can be ended.

DuckDB hears an interrupt, and counts memory, only between the values that it works out. One value
of a function such as `repeat` can take minutes and gigabytes.
"""

import re
import subprocess
import sys

from kronika.core import Refusal
from kronika_projections.warehouse.engine import MEMORY_LIMIT_MB
from kronika_projections.warehouse.history import History

TOO_LONG, TOO_LARGE = 3, 4  # exit statuses
_MULTIPLYING = re.compile(
    r"""(?<!from\ )(?<!join\ )\b(?:repeat|[lr]pad|range|generate_series|(?:list|array)_resize
    |printf|format|(?:regexp_)?replace|bitstring|bar)"?\s*(?:\(|/\*|--)""",
    re.IGNORECASE | re.VERBOSE,
)


def try_apart(history: History, sql: str, timeout: float) -> None:
    """Refuses a query that passes a limit there. Its other faults are for the real run to name."""
    if timeout > 0 and _MULTIPLYING.search(sql):
        program = [
            sys.executable,
            "-P",
            "-m",
            f"{__name__}_process",
            str(history.path),
            str(timeout),
        ]
        ended = subprocess.run(program, input=sql.encode(errors="replace"), capture_output=True)
        if ended.returncode == TOO_LONG:
            raise Refusal.of("query-timeout", seconds=timeout)
        if ended.returncode == TOO_LARGE:
            raise Refusal.of("query-memory", most=MEMORY_LIMIT_MB)
