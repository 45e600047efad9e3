"""Charts made of text, for a terminal or a forum post."""

from collections.abc import Sequence

_EIGHTHS = " ▏▎▍▌▋▊▉"
_HEIGHTS = "▁▂▃▄▅▆▇█"


def bar(value: float, most: float, width: int = 16) -> str:
    """Anything above zero shows."""
    if value <= 0 or most <= 0:
        return ""
    whole, part = divmod(max(round(8 * width * min(value / most, 1)), 1), 8)
    return ("█" * whole + _EIGHTHS[part]).rstrip()


def sparkline(values: Sequence[float], width: int = 24) -> str:
    """Heights above zero, or above the lowest value if that is less. A long series is averaged."""
    count = len(values)
    if count > width:
        parts = (values[n * count // width : (n + 1) * count // width] for n in range(width))
        values = [sum(part) / len(part) for part in parts]
    low = min([0, *values])
    span = max([0, *values]) - low or 1
    return "".join(_HEIGHTS[round((value - low) / span * (len(_HEIGHTS) - 1))] for value in values)
