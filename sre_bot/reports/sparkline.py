"""The chart's series as lines of text, for a terminal."""

import numpy as np

from sre_bot.domain.brief import Brief, Curve
from sre_bot.text.figures import amount, clock
from sre_bot.text.safe import printable, shorten

_BARS = "▁▂▃▄▅▆▇█"
_WIDTH = 30


def sparklines(brief: Brief) -> str:
    """A line for each curve, on one time axis so that the order in which they moved is visible."""
    if not brief.curves:
        return ""
    start = brief.curves_start
    edges = np.linspace(start.timestamp(), brief.time.timestamp(), _WIDTH + 1)
    lines = [f"{_bars(curve, edges)}  {_caption(curve)}" for curve in brief.curves]
    left = clock(start, brief.time)
    return "\n".join([*lines, left + f"{clock(brief.time, brief.time)} UTC".rjust(_WIDTH - len(left))])


def _bars(curve: Curve, edges: np.ndarray) -> str:
    low, high = min(0, *curve.values), max(curve.values)
    bars = []
    for first, last in zip(
        *(np.searchsorted(curve.times, side, "right") for side in (edges[:-1], edges[1:])), strict=True
    ):
        values = curve.values[min(first, last - 1) : last] if last else ()
        share = (max(values) - low) / ((high - low) or 1) if values else None
        bars.append(" " if share is None else _BARS[round(share * (len(_BARS) - 1))])
    return "".join(bars)


def _caption(curve: Curve) -> str:
    return f"{shorten(printable(curve.label), 44)}: {amount(curve.values[-1], curve.unit)}"
