"""Finds the incident or earlier conversation that a message belongs to, in the inbox's transaction."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from urllib.parse import parse_qs, urlsplit

from sre_bot.config.times import time_named_in
from sre_bot.domain.naming import content_words
from sre_bot.domain.run import Place
from sre_bot.domain.services import environment_spellings
from sre_bot.intake.questions import asks_to_investigate, is_new_trouble
from sre_bot.store.conversations import IncidentName
from sre_bot.store.intake import Intake
from sre_bot.text.figures import clock
from sre_bot.text.safe import literal, shorten

_SAME_TALK = timedelta(minutes=30)
_RECENT = timedelta(days=3)
_MOST_OFFERED = 5

_PERMALINK = re.compile(r"https://[\w.-]+/archives/(\w+)/p(\d{10})(\d{6})\b")
_INCIDENT_CHANNEL = re.compile(r"(?:^|[-_])(?:inc|incident|sev\d?|outage|war-?room)(?:$|[-_\d])")
_TIE = re.compile(
    r"(?:this|the) (?:channel|room) is (?:for|about|tracking|handling) (.+)"
    r"|(?:track|follow|use) (?:the )?(.*\bincident\b.*?) (?:here|in this channel)",
    re.IGNORECASE,
)
_UNTIE = re.compile(r"(?:this|the) (?:channel|room) is (?:not|no longer) (?:for|about) .+", re.IGNORECASE)
_ANY_INCIDENT = frozenset({"incident", "outage", "alert", "issue", "problem", "current", "ongoing", "thread"})
_CANNOT_TIE = (
    "An alert channel or a DM is never about one incident. Use the alert's thread, or say that in the"
    " incident's own channel."
)


@dataclass(frozen=True)
class Surroundings:
    """The Slack channel that a message is in: its name, its kind and its links."""

    channel_name: str = ""
    topic_links: tuple[str, ...] = ()
    recent_links: tuple[str, ...] = ()
    """Links in the channel's latest messages, newest first."""
    is_dm: bool = False
    is_alert_channel: bool = False


@dataclass(frozen=True)
class Belonging:
    investigation_id: str | None = None
    """None when the message starts a new investigation."""
    reads: str | None = None
    """The id of a public incident that is asked about in private."""
    follows: str | None = None
    is_incident_channel: bool = False
    reply: str = ""
    """The whole reply, when the message only said which incident the channel is for."""


def is_about_channel(text: str) -> bool:
    words = text.strip().rstrip(".!")
    return "?" not in words.partition("http")[0] and bool(_TIE.fullmatch(words) or _UNTIE.fullmatch(words))


def thread_linked(url: str) -> tuple[str, str] | None:
    """The channel and thread of a link to a Slack message."""
    if (match := _PERMALINK.match(url)) is None:
        return None
    return match[1], parse_qs(urlsplit(url).query).get("thread_ts", [f"{match[2]}.{match[3]}"])[0]


class Whereabouts:
    def __init__(self, intake: Intake, place: Place, around: Surroundings, now: datetime) -> None:
        self._intake = intake
        self._rows = intake.conversation(place)
        self._place = place
        self._around = around
        self._now = now

    def find(self, text: str, links: Sequence[str], needs_incident: bool) -> Belonging:
        """`needs_incident` is for a request that means nothing without one, such as a postmortem."""
        own = self._intake.investigation_at(self._place)
        if is_about_channel(text) and (self._around.is_dm or self._around.is_alert_channel):
            return Belonging(own, reply=_CANNOT_TIE)
        if is_about_channel(text):
            return Belonging(own, reply=self._tie(text.strip().rstrip(".!"), links, own))
        dedicated = self._of_channel()
        if own and self._is_incident(own):
            return Belonging(own, is_incident_channel=dedicated is not None and dedicated.id == own)
        earlier = None if own else self._earlier_dm()
        incident = self._linked(links) or dedicated or self._firing_here(text)
        if incident is None and (talk := own or earlier) and not is_new_trouble(text):
            incident = self._rows.referred_to(talk)
        if incident is None and needs_incident:
            incident = self._named_among(text) or self._sole(self._all_linked(self._around.recent_links))
        if incident and incident.scope == self._place.scope:
            return Belonging(incident.id, is_incident_channel=incident == dedicated)
        reads, is_dedicated = (
            incident.id if incident else None,
            dedicated is not None and incident == dedicated,
        )
        if earlier and is_new_trouble(text):
            return Belonging(None, reads, follows=earlier)
        return Belonging(own or earlier, reads, is_incident_channel=is_dedicated)

    def _firing_here(self, text: str) -> IncidentName | None:
        """The firing incident that a top-level question in an alert channel names by its service."""
        is_top = self._around.is_alert_channel and self._place.ts == self._place.thread_ts
        is_now = is_top and asks_to_investigate(text) and time_named_in(text, self._now) is None
        if (named := self._named_among(text) if is_now else None) is None:
            return None
        standing = self._intake.incidents.standing(named.id)
        asked = {word for word in content_words(text) if environment_spellings(word)[1:]}
        is_same_place = asked <= set(environment_spellings(standing.environment or "production"))
        return named if standing.firing_since and is_same_place else None

    def _earlier_dm(self) -> str | None:
        is_top = self._around.is_dm and self._place.ts == self._place.thread_ts
        return self._rows.latest_in_channel(self._now - _SAME_TALK) if is_top else None

    def _of_channel(self) -> IncidentName | None:
        """The incident that this channel is for. One that links to many, like #incidents, has none."""
        around = self._around
        if around.is_dm or around.is_alert_channel:
            return None
        if found := self._rows.of_channel() or self._linked(around.topic_links):
            return found
        if not _INCIDENT_CHANNEL.search(around.channel_name):
            return None
        linked = self._all_linked(around.recent_links)
        return self._sole(linked) if linked else self._named_among(around.channel_name)

    def _tie(self, text: str, links: Sequence[str], own: str | None) -> str:
        if (told := _TIE.fullmatch(text)) is None:
            self._rows.untie_channel()
            return "I have dropped what I was told about this channel."
        words = told[1] or told[2]
        wanted = content_words(words) - _ANY_INCIDENT
        recent = self._rows.alerted_since(self._now - _RECENT)
        fitting = [
            each for each in recent if wanted <= content_words(f"{each.id} {each.title} {each.service}")
        ]
        here = self._rows.by_id(own) if own and not wanted and self._is_incident(own) else None
        by_id = next(filter(None, map(self._rows.by_id, wanted)), None)
        if (found := self._linked(links) or by_id or here or self._likeliest(fitting)) is None:
            offered = list(map(self._offer, (fitting or recent)[:_MOST_OFFERED]))
            ask = "I cannot tell which incident that is. Say “This channel is for” and a link to its thread"
            return "\n".join([f"{ask}, or one of these ids:", *offered]) if offered else f"{ask}."
        self._rows.tie_channel(found.id)
        note = " This channel is private, so corrections and fixes count only in its own thread."
        return (
            f"This channel is now about “{_title(found)}”.{note if found.scope != self._place.scope else ''}"
        )

    def _offer(self, incident: IncidentName) -> str:
        """A list item for the incident, with its id and time, since one rule's incidents share a title."""
        standing = self._intake.incidents.standing(incident.id)
        fired = min(episode.alert.time for episode in standing.episodes)
        state = "firing since" if standing.firing_since else "fired"
        facts = (incident.service, standing.environment, f"{state} {clock(fired, self._now)} UTC")
        return f"- `{incident.id}` {_title(incident)} ({literal(', '.join(filter(None, facts)))})"

    def _named_among(self, text: str) -> IncidentName | None:
        """The recent incident on the service that the text names."""
        words = content_words(text)
        recent = self._rows.alerted_since(self._now - _RECENT)
        return self._likeliest(
            [each for each in recent if each.service and set() < content_words(each.service) <= words]
        )

    def _likeliest(self, incidents: Sequence[IncidentName]) -> IncidentName | None:
        """The only incident, or else the only one that is still firing."""
        standing = self._intake.incidents.standing
        return self._sole(incidents) or self._sole(
            [each for each in incidents if standing(each.id).firing_since]
        )

    def _linked(self, links: Iterable[str]) -> IncidentName | None:
        return next(iter(self._all_linked(links)), None)

    def _all_linked(self, links: Iterable[str]) -> list[IncidentName]:
        threads = dict.fromkeys(filter(None, map(thread_linked, links)))
        found = dict.fromkeys(filter(None, (self._rows.at(*thread) for thread in threads)))
        return [each for each in found if self._is_incident(each.id)]

    def _is_incident(self, investigation_id: str) -> bool:
        intake = self._intake
        return (
            intake.has_episodes(investigation_id)
            or intake.incidents.standing(investigation_id).look is not None
        )

    @staticmethod
    def _sole(incidents: Sequence[IncidentName]) -> IncidentName | None:
        return incidents[0] if len(incidents) == 1 else None


def _title(incident: IncidentName) -> str:
    return literal(shorten(incident.title, 100))
