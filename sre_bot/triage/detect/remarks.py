"""Finds what people wrote about the suspects, and causes confirmed for earlier firings of the alert."""

import asyncio
import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import timedelta

from sre_bot.domain.naming import names
from sre_bot.sources.table import Row
from sre_bot.triage.detect.leads import Leads
from sre_bot.triage.findings import Caution, Changed, Finding, NewError, Precedent, Remark
from sre_bot.triage.gather.identifiers import quoted_names
from sre_bot.triage.gather.snapshot import Snapshot

_MOST_SEARCHES = 4
_RECENT = timedelta(hours=6)
_JUST_BEFORE = timedelta(minutes=20)
_NOTICED_LATE = timedelta(minutes=2)
_WARNS_AGAINST_ROLLBACK = re.compile(
    r"(?i)(\b(not|never|no|cannot|unsafe to)|n['’]t)\b[^.?!]{0,25}\b(roll\w*( \S+)? ?back|revert|downgrad)"
    r"|\birreversible|\b(fix|roll).forward|\bone.way migration|\bnot backwards?.compatible"
)
# What people do to a running system: start or stop it, move it, change its data or settings, or exercise it.
_WORK = re.compile(
    r"(?i)\b((re)?(start|boot)|re(load|build|index|siz|play)|running|ran\b|kick\w* off|launch|stop|paus|kill"
    r"|shut|(switch|turn|power)\w*( \S+){0,4} (on|off|over|down)\b|(en|dis)abl|drain|retir|decommission"
    r"|fail\w* ?over|migrat|upgrad|patch|rotat|scal(e|ing)|roll\w* out|deploy|appl(y|ied)|maintenance"
    r"|by hand|manual|restor|back(fill|up)|(im|ex)port(s?\b|ing|ed)|load(ing|ed)|purg|delet|truncat|flush"
    r"|rais(e|ing)|lower|drill|rehears|(load|stress|chaos|soak).?test|campaign|go\w* (out|live))"
)
_NOT_HERE_OR_NOW = re.compile(
    r"(?i)\?|\b(staging|locally|tomorrow|yesterday|(next|last) (week|month|sprint|time)|on \w+day)\b"
)
_CLAUSE_END = re.compile(r"(?<=[.!?;])\s|\n")


async def test(snapshot: Snapshot, leads: Leads) -> Iterable[Finding]:
    searches = _searches(leads, snapshot)
    services = list(dict.fromkeys(filter(None, (leads.entities[0], snapshot.subject.service))))
    reader = snapshot.reader
    # On-call plays no part in the ranking. It is fetched here, in parallel, for the brief's notes.
    said, history, _ = await asyncio.gather(
        _search_discussions(list(searches), snapshot),
        reader.history(services, snapshot.anchor),
        reader.oncall(services),
    )
    # Messages written after the alert discuss the incident, so they cannot announce its cause.
    before = [row for row in said if not row["time"] or row["time"] < snapshot.anchor]
    return [
        *_remarks(before, searches, leads),
        *_cautions(said, searches),
        *_precedents(history.rows, snapshot),
    ]


async def _search_discussions(searches: Sequence[str], snapshot: Snapshot) -> list[Row]:
    """Searches for the alerting service separately, so as to reuse the search that was read ahead."""
    own = [word for word in searches if word == snapshot.subject.service]
    parts = filter(None, ([word for word in searches if word not in own], own))
    in_order = sorted(parts, key=lambda part: searches.index(part[0]))
    found = await asyncio.gather(
        *(snapshot.reader.discussions(part, code_hosts=not snapshot.is_frugal) for part in in_order)
    )
    return [row for part in found for row in part.rows]


def _searches(leads: Leads, snapshot: Snapshot) -> dict[str, str]:
    """Each word to search for, with the entity that it is about."""
    searches = {leads.entities[0]: leads.entities[0]}
    for error in (one for one in leads.findings[:3] if isinstance(one, NewError)):
        # People say "Stripe", where an error says api.stripe.com.
        labels = (error.failure.host or error.peer or "").partition(":")[0].split(".")
        owner = labels[-2] if len(labels) > 1 else labels[0]
        for word in (owner, *quoted_names(error.failure.text)[:1]):
            if word and not word.isdecimal():
                searches.setdefault(word, error.entity)
    for name in filter(None, (snapshot.subject.service, *leads.entities[1:3])):
        searches.setdefault(name, name)
    return dict(list(searches.items())[:_MOST_SEARCHES])


def _remarks(rows: Sequence[Row], searches: dict[str, str], leads: Leads) -> Iterator[Remark]:
    versions = [
        one.release.version for one in leads.known if isinstance(one, Changed) and one.release.version
    ]
    for row in {
        (row["time"], row["text"]): row for row in reversed(rows) if row["kind"] != "runbook"
    }.values():
        text = ": ".join(filter(None, (row["title"] if row["kind"] != "chat" else None, row["text"])))
        lead = leads.onset - row["time"] if row["time"] else _RECENT
        # Skip announcements of releases that are already known as changes.
        if -_NOTICED_LATE <= lead < _RECENT and not any(names(text, version) for version in versions):
            yield Remark(
                entity=searches.get(row["search"], leads.entities[0]),
                onset=row["time"],
                strength=1 / (1 + (lead / _JUST_BEFORE) ** 2),
                cites=row["cites"],
                url=row["url"],
                author=row["author"],
                text=text,
                announces_work=any(map(_announces_work, _CLAUSE_END.split(text))),
            )


def _announces_work(clause: str) -> bool:
    return bool(_WORK.search(clause)) and not _NOT_HERE_OR_NOW.search(clause)


def _cautions(rows: Sequence[Row], searches: dict[str, str]) -> Iterator[Caution]:
    for row in rows:
        if (
            row["kind"] != "runbook"
            and row.get("search") in searches
            and _WARNS_AGAINST_ROLLBACK.search(row["text"] or "")
        ):
            yield Caution(
                entity=searches[row["search"]],
                onset=row["time"],
                cites=row["cites"],
                url=row["url"],
                author=row["author"],
                text=row["text"],
            )


def _precedents(rows: Sequence[Row], snapshot: Snapshot) -> Iterator[Precedent]:
    for row in rows:
        if row["confirmed"] and row["title"] == snapshot.subject.title:
            for name in (name for name in snapshot.topology.names if names(row["cause"], name)):
                yield Precedent(
                    entity=name, cites=row["cites"], url=row["url"], cause=row["cause"], time=row["time"]
                )
