"""What a person can tell the bot to do, as opposed to ask it."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Literal

DEFAULT_MUTE = timedelta(hours=1)
LONGEST_MUTE = timedelta(days=30)

FixKind = Literal["rollback", "flag", "advised", "other"]


@dataclass(frozen=True)
class ThreadOrder:
    what: Literal["stop", "unmute", "take", "stop watching", "watch"]


@dataclass(frozen=True)
class Mute:
    length: timedelta | None
    """None when the duration is unreadable or out of range."""


@dataclass(frozen=True)
class FixReport:
    kind: FixKind
    text: str
    deed: str
    """The clause that says what was done, and perhaps when."""
    is_done: bool = True
    """False while it is still under way."""
    is_own: bool = True
    """False when somebody or something else is said to have done it."""
    environments: tuple[str, ...] = ()
    """Every spelling of the environments that the report names."""


@dataclass(frozen=True)
class DeployQuestion:
    keep_watching: bool
    service: str | None = None
    """The word that seems to name the service. It may not be a known one."""


@dataclass(frozen=True)
class Correction:
    wrong: bool = False
    cleared: tuple[str, ...] = ()
    """How the person named each thing that they ruled out."""
    cause: str = ""


@dataclass(frozen=True)
class Memo:
    what: Literal["remember", "list", "forget", "remind"]
    text: str = ""


Command = ThreadOrder | Mute | FixReport | DeployQuestion | Correction | Memo
