"""What triage found with no model."""

from datetime import datetime

from sre_bot.domain.assessment import Action, Claim, CodeQuote, Confidence
from sre_bot.domain.base import Frozen


class Suspect(Frozen):
    service: str
    kind: str
    """The kind of fault, which picks the playbook: deploy, flag, memory, pool and so on."""
    title: str
    score: float
    confidence: Confidence
    reasons: tuple[Claim, ...]
    code: CodeQuote | None = None
    step: Action | None = None


class Brief(Frozen):
    title: str
    time: datetime
    service: str | None = None
    environment: str | None = None
    onset: datetime | None = None
    suspects: tuple[Suspect, ...] = ()
    not_checked: tuple[str, ...] = ()
