"""Finds the host, tenant or peer behind most of a suspect's failing, slow or extra log lines."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from statistics import median

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from sre_bot.summaries.log_events import LogEvent, read_event
from sre_bot.summaries.log_events.levels import PROBLEM_LEVELS
from sre_bot.summaries.patterns import find_patterns
from sre_bot.summaries.series import epoch_seconds
from sre_bot.triage.computing import computed
from sre_bot.triage.detect.concentration import among_records
from sre_bot.triage.detect.leads import Leads
from sre_bot.triage.findings import Concentration, Finding, MetricShift, NewError, StuckItem
from sre_bot.triage.gather import state
from sre_bot.triage.gather.failures import item_in, peer_of, read_failure
from sre_bot.triage.gather.logs import LogSample
from sre_bot.triage.gather.snapshot import Snapshot

_SAMPLE = 120
_MOST_ERRORS = 3
_MOST_SERVICES = 4
_LEAST_CALLS = 5
_LEAST_REPEATS = 8
_LEAST_SPELL = timedelta(seconds=45)
_NEARLY_ALL = 0.9
_SLOWER = 4
_DURATION = re.compile(r"(?i)duration|took|elapsed|latency|(request|response).?time")
_HOLDS_ITEMS = re.compile(r"(?i)(topic|partition|queue|stream|shard)$")
_LENGTH = re.compile(r"(\d+(?:\.\d+)?) ?(ms|s)?\b")
_STATED_LENGTH = re.compile(r"\b(?:in|took|after) (\d+(?:\.\d+)?) ?(ms|s)\b")


@dataclass(frozen=True)
class _Line:
    time: datetime
    event: LogEvent
    fields: Mapping[str, str]
    """The event's fields, plus the instance that wrote the line."""


async def test(snapshot: Snapshot, leads: Leads) -> Iterable[Finding]:
    logs, addresses = await snapshot.shared(state.logs), await snapshot.shared(state.addresses)
    # Off the event loop, so that the other tests' queries go out meanwhile.
    return await computed(partial(_in_lines, logs, addresses, snapshot, leads), is_long=True)


def _in_lines(
    logs: LogSample, addresses: Mapping[str, str], snapshot: Snapshot, leads: Leads
) -> list[Finding]:
    if (table := logs.table) is None:
        return []
    found: list[Finding] = []
    services = dict.fromkeys((*leads.entities[:3], snapshot.subject.service, *leads.entities))
    for service in list(filter(None, services))[:_MOST_SERVICES]:
        errors = [
            one for one in leads.known if isinstance(one, NewError) and one.entity == service and one.example
        ]
        own = table.filter(pc.equal(table["service"], service))
        if own.num_rows:
            errors.sort(key=lambda one: -one.strength)
            lines = _ServiceLines(service, own, leads.onset, logs.cites)
            found += lines.concentrations(errors[:_MOST_ERRORS])
            found += lines.slow_calls(snapshot, addresses)
    return found


class _ServiceLines:
    """One service's log: samples of its ordinary lines from before and since the onset, and its errors."""

    def __init__(self, service: str, table: pa.Table, onset: datetime, cites: tuple[int, ...]) -> None:
        self._about = service, onset, cites
        self._table, self._times = table, epoch_seconds(table["time"])
        since = self._times >= onset.timestamp()
        ordinary = ~np.asarray(pc.is_in(table["level"], pa.array(PROBLEM_LEVELS)))
        self._before, self._after = (_sample(table, side & ordinary) for side in (~since, since))

    def concentrations(self, errors: Sequence[NewError]) -> Iterator[Finding]:
        table, before, after = self._table, _fields(self._before), _fields(self._after)
        yield from among_records("slowness", _fields(_slow(self._after, self._before)), before, *self._about)
        yield from among_records("load", after, before, *self._about)
        ids = find_patterns(table["message"]).ids if errors else np.zeros(0)
        held: list[Concentration] = []
        # A process that crashes on an item may name it only in the ordinary line before the error.
        taken = [line for line in self._after if _item(line)] if errors else []
        for error in errors:
            if (row := pc.index(table["message"], error.example).as_py()) < 0:
                continue
            rows = (ids == ids[row]) & (self._times >= (error.onset or self._about[1]).timestamp())
            failures = _sample(table, rows)
            stuck = _stuck(failures, self._before, error, int(rows.sum()))
            if stuck := stuck or _stuck(taken, self._before, error, len(taken)):
                yield stuck
            found = among_records("failures", _fields(failures), [*before, *after], *self._about)
            held += (one for one in found if not stuck or one.value != stuck.value)
        # If different errors point to different values of a dimension, none of them is the culprit.
        values = Counter(dimension for dimension, _ in {(one.dimension, one.value) for one in held})
        yield from (one for one in held if values[one.dimension] == 1)

    def slow_calls(self, snapshot: Snapshot, addresses: Mapping[str, str]) -> Iterator[MetricShift]:
        """Finds slow calls from durations in log lines, since a third-party provider has no metrics here."""
        service, onset, cites = self._about
        lengths: dict[str, tuple[list[float], list[float]]] = defaultdict(lambda: ([], []))
        for side, lines in enumerate((self._before, self._after)):
            for line in lines:
                if (length := _duration(line)) is not None and "//" in (
                    text := line.event.quote + " ".join(line.fields.values())
                ):
                    call = read_failure(read_event(text), text, service, ())
                    if peer := peer_of(call, service, snapshot.topology, addresses):
                        lengths[peer][side].append(length)
        for peer, (before, after) in lengths.items():
            if min(len(before), len(after)) >= _LEAST_CALLS and median(after) > _SLOWER * median(before):
                yield MetricShift(
                    entity=service,
                    onset=onset,
                    strength=1 - median(before) / median(after),
                    cites=cites,
                    metric="logged duration",
                    family="latency",
                    before=median(before),
                    after=median(after),
                    unit="s",
                    peer=peer,
                )


def _sample(table: pa.Table, chosen: NDArray[np.bool_]) -> list[_Line]:
    rows = np.flatnonzero(chosen)
    lines = []
    # Sample at random: every nth line could always hit the same instance behind a round-robin balancer.
    for row in table.take(np.sort(np.random.default_rng(0).permutation(rows)[:_SAMPLE])).to_pylist():
        event = read_event(row["message"] or "")
        place = {"instance": row["instance"]} if row.get("instance") else {}
        lines.append(_Line(row["time"], event, {**place, **event.fields}))
    return lines


def _fields(lines: Sequence[_Line]) -> list[Mapping[str, str]]:
    return [line.fields for line in lines]


def _slow(lines: Sequence[_Line], earlier: Sequence[_Line]) -> list[_Line]:
    usual = [length for line in earlier if (length := _duration(line)) is not None]
    limit = _SLOWER * median(usual) if usual else float("inf")
    return [line for line in lines if (_duration(line) or 0) > limit]


def _duration(line: _Line) -> float | None:
    """The logged duration in seconds. With no unit, `250` means milliseconds and `0.25` means seconds."""
    lengths = (_LENGTH.match(value) for name, value in line.fields.items() if _DURATION.search(name))
    length = next(filter(None, lengths), None) or _STATED_LENGTH.search(line.event.message)
    if length is None:
        return None
    return float(length[1]) / (1 if length[2] == "s" or (not length[2] and "." in length[1]) else 1000)


def _item(line: _Line) -> tuple[str, str] | None:
    return item_in(" ".join([line.event.quote, *map("=".join, line.fields.items())]))


def _stuck(
    failures: Sequence[_Line], earlier: Sequence[_Line], error: NewError, count: int
) -> StuckItem | None:
    """Finds a poison message: one item that fails again and again while the consumer never moves on."""
    if len(failures) < _LEAST_REPEATS:
        return None
    item, repeats = Counter(map(_item, failures)).most_common(1)[0]
    spell = max(line.time for line in failures) - min(line.time for line in failures)
    if item is None or repeats < _NEARLY_ALL * len(failures) or spell < _LEAST_SPELL:
        return None
    # A value that also appeared before the onset, such as a batch size, is not an item's id.
    if Counter(map(_item, earlier))[item] > 1:
        return None
    return StuckItem(
        entity=error.entity,
        onset=error.onset,
        strength=error.strength,
        cites=error.cites,
        dimension=item[0],
        value=item[1],
        count=count,
        within=tuple(
            pair
            for pair in failures[0].fields.items()
            if _HOLDS_ITEMS.search(pair[0]) and all(line.fields.get(pair[0]) == pair[1] for line in failures)
        ),
    )
