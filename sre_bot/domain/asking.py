"""What came with a person's message besides its words."""

from typing import Literal

from sre_bot.domain.base import Frozen

ReportKind = Literal["handover", "catch_up", "customer_update", "leadership_summary", "ticket"]


class SharedFile(Frozen):
    id: str
    name: str
    media_type: str = ""
    size: int = 0
    """In bytes."""


class UnreadableFile(Exception):
    """The message says why, in words for the person who shared it."""


class Asking(Frozen):
    english: str = ""
    """A model's translation. Empty for a message in English."""
    report: ReportKind | None = None
    files: tuple[SharedFile, ...] = ()
    links: tuple[str, ...] = ()
    channel_name: str = ""
    is_incident_channel: bool = False
    """The whole channel is about the incident, so its messages count towards the postmortem."""
    incident: str | None = None
    """The public incident that a private question is about. It is read but never written to."""
    follows: str | None = None
    """For a DM that starts a new investigation, the previous one in that DM."""
    renews_budget: bool = False
