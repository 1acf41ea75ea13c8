"""Finds one value of a metric label, log field or span attribute in which the trouble is concentrated."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from typing import Literal

from sre_bot.triage.findings import Concentration

Trouble = Literal["failures", "slowness", "load"]

_LEAST_SHARE = {"failures": 0.8, "slowness": 0.7, "load": 0.45}
_OUT_OF_PROPORTION = 1.6
_REGULAR_CLIENT_SHARE = 0.25
_LEAST_RECORDS = 5
# Fields that describe the failure or vary with every request, and so cannot locate a fault.
_NOT_A_DIMENSION = re.compile(
    r"(?i)status|code|level|sever|err|exception|stack|msg|message|reason|cause|outcome|result|success|method"
    r"|duration|took|elapsed|latency|time|attempt|retr|logger|class|thread|size|bytes|event|^(ts|pid|line|rt|stream)$"
)
_PLACE_IN_CODE = re.compile(r"\.[a-z]{1,5}:\d{1,3}$|\.go:\d+$")


def is_dimension(name: str) -> bool:
    return not _NOT_A_DIMENSION.search(name)


def leading_value(
    of: Trouble, bad: Mapping[str, float], usual: Mapping[str, float]
) -> tuple[str, float, float] | None:
    """(value, its share of `bad`, its share of `usual`), if one value has far more than its usual share."""
    if not sum(bad.values()) or not sum(usual.values()) or len({*bad, *usual}) < 2:
        return None
    value = max(bad, key=bad.__getitem__)
    share, before = bad[value] / sum(bad.values()), usual.get(value, 0) / sum(usual.values())
    # A regular client that is the only one left has not grown: the others have stopped.
    if of == "load" and len(bad) == 1 and before > _REGULAR_CLIENT_SHARE:
        return None
    # The bar rises with the usual share: one of two instances needs 90% of the failures.
    least = _LEAST_SHARE[of] if of == "load" else 1 - (1 - _LEAST_SHARE[of]) * (1 - before)
    return (value, share, before) if share >= max(least, _OUT_OF_PROPORTION * before) else None


def concentration(
    of: Trouble,
    dimension: str,
    leader: tuple[str, float, float],
    entity: str,
    onset: datetime | None,
    cites: tuple[int, ...],
) -> Concentration:
    value, share, before = leader
    return Concentration(
        entity=entity,
        onset=onset,
        strength=share - before / 2,
        cites=cites,
        of=of,
        dimension=dimension,
        value=value,
        share=share,
        share_before=before,
    )


def among_records(
    of: Trouble,
    bad: Sequence[Mapping[str, str]],
    usual: Sequence[Mapping[str, str]],
    entity: str,
    onset: datetime | None,
    cites: tuple[int, ...],
) -> Iterator[Concentration]:
    """Compares the fields of bad records, such as failing log lines or spans, with those of usual ones."""
    ordinary = _counts(usual)
    for dimension, counts in _counts(bad).items():
        if any(map(_PLACE_IN_CODE.search, counts)):
            continue
        enough = min(counts.total(), ordinary[dimension].total()) >= _LEAST_RECORDS
        if enough and (leader := leading_value(of, counts, ordinary[dimension])):
            yield concentration(of, dimension, leader, entity, onset, cites)


def _counts(records: Iterable[Mapping[str, str]]) -> dict[str, Counter[str]]:
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for record in records:
        for name, value in record.items():
            counts[name][value] += 1
    return defaultdict(Counter, {name: one for name, one in counts.items() if is_dimension(name)})
