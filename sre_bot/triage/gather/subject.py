"""What a brief is about: the service, environment and metric."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from sre_bot.config.times import time_named_in
from sre_bot.domain.alert import Alert
from sre_bot.domain.services import ServiceMap, environment_spellings
from sre_bot.sources.table import Row

_NEAR_ENOUGH = timedelta(minutes=10)
_NAME = re.compile(r"[^\W_]+(?:[-_][^\W_]+)*")


@dataclass(frozen=True)
class Subject:
    title: str
    text: str = ""
    alert_time: datetime | None = None
    service: str | None = None
    environment: str | None = None
    query: str | None = None
    monitor: Row | None = None
    """The alert's row in `sre.alerts`."""
    asked_about: datetime | None = None
    """The earlier moment that a question names."""

    @classmethod
    def of_question(cls, question: str, now: datetime) -> "Subject":
        moment = time_named_in(question, now)
        return cls(question, question, asked_about=moment if moment and now - moment > _NEAR_ENOUGH else None)

    @property
    def is_firing(self) -> bool:
        return self.monitor is not None and self.monitor["status"] == "firing" and not self.asked_about

    @property
    def moment(self) -> datetime | None:
        """When the trouble was under way. People name a time loosely, so a little after it is read too."""
        return self.alert_time or (self.asked_about and self.asked_about + _NEAR_ENOUGH)

    @classmethod
    def of(cls, alert: Alert, services: ServiceMap) -> "Subject":
        service = alert.service and services.canonical(alert.service)
        text = " ".join((alert.title, *alert.labels.values(), alert.text))
        return cls(alert.title, text, alert.time, service, alert.environment, alert.query)

    def completed(self, monitors: Sequence[Row], names: Iterable[str], services: ServiceMap) -> "Subject":
        """Fills in what the alert or question left out, from the vendor's record and the text."""
        named = self.service or _named_in(self.text, names, services)
        candidates = [
            row
            for row in monitors
            if (not self.service or row["service"] in (self.service, None))
            and same_environment(row["environment"], self.environment)
        ]
        if self.alert_time:
            monitor = self._own_monitor(candidates, named)
        else:
            candidates = [row for row in candidates if not named or row["service"] == named]
            if self.asked_about:
                candidates = alerts_at(candidates, self.asked_about + _NEAR_ENOUGH)
            monitor = _most_pressing(candidates)
        if monitor is None:
            return replace(self, service=named)
        return Subject(
            self.title if self.alert_time else monitor["title"] or self.title,
            self.text if self.alert_time else monitor["title"] or "",
            self.alert_time or monitor["time"],
            self.service or monitor["service"] or named or _named_in(monitor["title"] or "", names, services),
            self.environment or monitor["environment"],
            self.query or monitor["query"],
            monitor,
            self.asked_about,
        )

    def _own_monitor(self, candidates: Sequence[Row], named: str | None) -> Row | None:
        """The vendor's record of this alert. If the rule fires for several groups, the nearest in time."""
        title = self.title.casefold()
        matches = [
            row
            for row in candidates
            if (self.query and row["query"] == self.query)
            or (row["title"] and row["title"].casefold() in title)
        ]

        def distance(row: Row) -> tuple[bool, bool, float]:
            apart = abs(row["time"] - self.alert_time).total_seconds() if row["time"] else float("inf")
            return row["service"] != named, row["status"] != "firing", apart

        return min(matches, key=distance, default=None)


def same_environment(one: str | None, other: str | None) -> bool:
    """True unless both are known and differ."""
    return not one or not other or one.lower() in map(str.lower, environment_spellings(other))


def is_production(environment: str | None) -> bool:
    return same_environment(environment, "production")


def alerts_at(rows: Iterable[Row], now: datetime) -> list[Row]:
    """The alerts as they stood at `now`, which may be in the past, without copies from routers and pagers."""
    current = [
        {**row, "status": "firing", "resolved_at": None} if (row["resolved_at"] or now) > now else row
        for row in rows
        if (row["time"] or now) <= now
    ]
    kept: dict[str | None, list[Row]] = defaultdict(list)
    for row in sorted(current, key=lambda row: (not row["query"], row["source"])):
        if not any(_is_copy_of(row, other) for other in kept[row["service"]]):
            kept[row["service"]].append(row)
    return [row for rows in kept.values() for row in rows]


def _is_copy_of(row: Row, original: Row) -> bool:
    """Whether `row` is a router's or pager's copy of `original`, often with a longer title."""
    return (
        row["source"] != original["source"]
        and row["status"] == original["status"]
        and bool(original["title"])
        and original["title"] in (row["title"] or "")
        and same_environment(row["environment"], original["environment"])
    )


def _most_pressing(monitors: Sequence[Row]) -> Row | None:
    """The firing alert that the reader most likely means: production first, then critical, then newest."""
    firing = [row for row in monitors if row["status"] == "firing" and row["time"]]
    return max(
        firing,
        key=lambda row: (is_production(row["environment"]), row["severity"] == "critical", row["time"]),
        default=None,
    )


def _named_in(text: str, names: Iterable[str], services: ServiceMap) -> str | None:
    """The first service that the text names, also as the start of a pod's name."""
    known = {name.casefold(): name for name in services.spellings([*names, *services.listed])}
    for word in _NAME.finditer(text.casefold()):
        parts = word[0].split("-")
        for length in range(min(len(parts), 8), 0, -1):
            name, rest = "-".join(parts[:length]), "".join(parts[length:])
            if name in known and (not rest or any(map(str.isdigit, rest))):
                return services.canonical(known[name])
    return None
