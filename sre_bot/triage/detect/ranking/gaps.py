"""Time lost between two services, read from the timestamps of their log lines."""

import numpy as np

from sre_bot.summaries.series import Floats, quantile

_RESPONSE_SECONDS = 0.1
"""A line within this many seconds of the other service's line is taken as a response to it."""
_UNRELATED = 10.0
_LEAST_CALLS = 10


def handover_gaps(caller: Floats, callee: Floats) -> tuple[Floats, Floats] | None:
    """For each call: when it ended, and the silence in both logs on the way there and back.

    A slow network shows here but not in the callee's own latency. Returns None unless the two normally log in
    step, which rules out skewed clocks and unrelated lines.
    """
    following = np.searchsorted(caller, callee)
    inside = (following > 0) & (following < len(caller))
    callee, following = callee[inside], following[inside]
    if len(callee) < _LEAST_CALLS:
        return None
    edges = np.diff(following) > 0
    first, last = np.append(True, edges), np.append(edges, True)
    there = callee[first] - caller[following[first] - 1]
    back = caller[following[last]] - callee[last]
    is_call = (np.minimum(there, back) < _RESPONSE_SECONDS) & (there + back < _UNRELATED)
    gaps = (there + back)[is_call]
    if len(gaps) < _LEAST_CALLS or quantile(gaps[: len(gaps) // 2], 0.5) > _RESPONSE_SECONDS:
        return None
    # Take the smaller of each two neighbouring gaps: a real delay affects every call, noise only a few.
    return callee[last][is_call][:-1], np.minimum(gaps[:-1], gaps[1:])
