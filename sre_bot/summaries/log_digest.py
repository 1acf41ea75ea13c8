"""Many log lines as a few patterns with counts, keeping the rare and the severe."""

from collections import Counter
from dataclasses import dataclass
from itertools import chain, zip_longest

import numpy as np
import pyarrow as pa

from sre_bot.summaries.cells import cell, clip, moment, one_line, size, take
from sre_bot.summaries.groups import Ids, encode, group_rows
from sre_bot.summaries.log_events import read_event
from sre_bot.summaries.log_events.levels import severity
from sre_bot.summaries.patterns import find_patterns
from sre_bot.summaries.series import epoch_seconds

_MESSAGE_COLUMNS = ("message", "line", "log", "body", "text")
_LABEL_COLUMNS = ("level", "status", "service")
_RARE = 3
_FOOTER = 70


@dataclass(frozen=True)
class _Group:
    rows: Ids
    labels: list[str]
    template: str

    @property
    def severity(self) -> int:
        return max(map(severity, self.labels), default=0)


def digest_logs(table: pa.Table, room: int) -> list[str] | None:
    """None when the table does not hold log lines."""
    texts = [field.name for field in table.schema if field.type in (pa.string(), pa.large_string())]
    message = next((name for name in _MESSAGE_COLUMNS if name in texts), None)
    if message is None:
        return None
    patterns = find_patterns(table[message])
    if "level" not in texts and 2 * len(patterns.templates) > table.num_rows:
        return None
    labels = [name for name in _LABEL_COLUMNS if name in texts]
    columns = [encode(table[name]) for name in labels]
    names = [(distinct.to_pylist(), ids) for distinct, ids in columns]
    # Services that log the same line share a group, or a common line would look rare in each.
    apart = [ids for name, (_, ids) in zip(labels, columns, strict=True) if name != "service"]
    groups = [
        _Group(
            rows,
            [_label(values, ids[rows]) for values, ids in names],
            patterns.templates[patterns.ids[rows[0]]],
        )
        for rows in group_rows([patterns.ids, *apart])
    ]
    time = next((field.name for field in table.schema if pa.types.is_timestamp(field.type)), None)
    heading = [
        f"Summarised as {len(groups)} patterns, with one example each:",
        "\t".join(["count", *(["first..last"] if time else []), *labels, message]),
    ]
    chosen = _by_interest(groups)
    lines = take((_describe(group, table, message, time) for group in chosen), room - size(heading) - _FOOTER)
    shown = sorted(zip(chosen, lines, strict=False), key=lambda pair: -len(pair[0].rows))
    left = chosen[len(lines) :]
    footer = (
        [f"Not shown: {len(left)} patterns, {sum(len(group.rows) for group in left)} lines."] if left else []
    )
    return [*heading, *(line for _, line in shown), *footer]


def _label(values: list[str], ids: Ids) -> str:
    distinct = sorted({values[index] for index in set(ids.tolist())})
    return clip(one_line(",".join(distinct)), 80) if len(distinct) <= 2 else f"({len(distinct)} values)"


def _by_interest(groups: list[_Group]) -> list[_Group]:
    """Alternates between the rarest, most severe and commonest patterns, so none is crowded out."""
    spread = Counter(word for group in groups for word in set(group.template.split()))

    def familiarity(group: _Group) -> float:
        words = group.template.split()
        return sum(spread[word] for word in words) / len(words) if words else np.inf

    places = range(len(groups))
    rarest = sorted(places, key=lambda at: (len(groups[at].rows), familiarity(groups[at])))
    commonest = rarest[::-1]
    severe = [
        sorted((at for at in order if groups[at].severity), key=lambda at: -groups[at].severity)
        for order in (rarest, commonest)
    ]
    turns = chain.from_iterable(zip_longest(rarest, *severe, commonest))
    return [groups[at] for at in dict.fromkeys(turns) if at is not None]


def _describe(group: _Group, table: pa.Table, message: str, time: str | None) -> str:
    example = cell(table[message][group.rows[0]].as_py())
    span = [_span(table[time].take(group.rows).drop_null())] if time else []
    limit = 400 if len(group.rows) <= _RARE else 160
    return "\t".join([str(len(group.rows)), *span, *group.labels, _shortened(example, limit)])


def _shortened(entry: str, limit: int) -> str:
    """Shortens an entry, dropping its timestamp and stack frames before its message and root cause."""
    if len(text := one_line(entry)) <= limit:
        return text
    event = read_event(entry)
    quote = "" if event.quote in event.message else event.quote.removeprefix(f"{event.message}: ")
    frame = f"at {event.frame.path}:{event.frame.line}" if event.frame else ""
    message = clip(event.message, limit // 2) if quote else event.message
    told = " | ".join(filter(None, (message, clip(quote, limit) if quote else "", frame)))
    fields = (f"{name}={value}" for name, value in event.fields.items() if value not in told)
    return clip(one_line(" ".join([told, *fields])), max(limit, len(told) if quote else 0))


def _span(times: pa.ChunkedArray) -> str:
    if not len(times):
        return "null"
    seconds = epoch_seconds(times)
    first, last = moment(seconds.min()), moment(seconds.max())
    day = first.partition("T")[0] + "T"
    return first if first == last else f"{first}..{last.removeprefix(day)}"
