"""An explanation, and the named features that speak for and against it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from sre_bot.triage.advise.playbooks import Playbook
from sre_bot.triage.findings import Concentration, Finding
from sre_bot.triage.gather.edits import Edit
from sre_bot.triage.gather.releases import Release

_AT_ONCE = 0.2

FaultFeature = Literal[
    "prominent",
    "direct evidence",
    "corroborated",
    "named by callers",
    "covers the trouble",
    "concentrated",
    "remarked on",
    "confirmed before",
    "busy as it began",
    "idle as it began",
    "restarted as it began",
    "callee in trouble",
    "load accounts for it",
    "an error says more",
    "a climb accounts for it",
    "unconnected",
    "began long before",
    "began after",
    "stopped too soon",
    "usual at this hour",
    "alerting service is steady",
    "ruled out",
]
Tie = Literal[
    "names its version",
    "only its version",
    "only its calls",
    "removed a name",
    "added a name",
    "retuned",
    "on the subject",
    "shares its words",
    "changed the failing line",
    "changed the failing file",
    "migrated the store",
    "started a build-up",
    "reconfigured what it calls",
    "ended with its undoing",
]
BY_PLACE: set[Tie] = {"changed the failing line", "changed the failing file"}
BY_NAME: set[Tie] = {"removed a name", "added a name"}
ChangeFeature = Literal[
    "timing",
    "served traffic",
    "load is new",
    "had not run",
    "its time ran out",
    "came after",
    "untied",
    "cosmetic",
    "for show",
    "unrelated",
    "elsewhere",
    "not known to be live",
    "was a rollback",
    "outlasted its undoing",
    "passed by itself",
]


@dataclass(frozen=True)
class Feature:
    name: FaultFeature | Tie | ChangeFeature
    points: float
    finding: Finding | None = None
    about: str | None = None
    """The entity, identifier or file path that the feature is about."""
    edit: Edit | None = None


@dataclass(frozen=True)
class Trigger:
    """A change, scored as the possible trigger of one fault."""

    release: Release
    ties: tuple[Feature, ...]
    """What links the change to the symptoms besides its timing, strongest first."""
    others: tuple[Feature, ...]

    @property
    def points(self) -> float:
        return sum(feature.points for feature in (*self.ties, *self.others))

    @property
    def is_loose(self) -> bool:
        """Whether the link is weak: shared words, or the failing file or line without close timing."""
        names = {tie.name for tie in self.ties} - {"shares its words"}
        return not names or (names <= BY_PLACE and self.points_for("timing") < _AT_ONCE)

    @property
    def edit(self) -> Edit | None:
        return next((tie.edit for tie in self.ties if tie.edit), None)

    def points_for(self, name: ChangeFeature) -> float:
        return sum(feature.points for feature in self.others if feature.name == name)

    def has(self, name: ChangeFeature) -> bool:
        return any(feature.name == name for feature in self.others)


@dataclass(frozen=True, eq=False)
class Explanation:
    origin: str
    """The entity where the fault began, and so where to act."""
    seat: str
    """The entity where the fault shows most. If a caller's loop overloads a database, this is the database
    and `origin` is the caller."""
    playbook: Playbook
    lead: Finding
    """The main finding that the explanation rests on."""
    weight: float
    """How directly the lead shows a cause: about 0 for a bare symptom, 1 for an error that names a fault."""
    support: tuple[Finding, ...] = ()
    reaches: tuple[str, ...] = ()
    """Entities whose trouble this explains, besides the seat's callers."""
    facts: Mapping[str, str] = field(default_factory=dict)
    """Values for the playbook's placeholders."""
    concentration: Concentration | None = None
    trigger: Trigger | None = None
    neighbour: Finding | None = None
    """What the origin was doing to a resource that it shares with the seat, such as a batch job's queries."""
    features: tuple[Feature, ...] = ()
    moved_from: str | None = None
    """The original `origin`, when the blame has moved to another service's change or activity."""

    @property
    def subject(self) -> str:
        """The entity that the playbook's title and steps refer to."""
        return self.moved_from or self.origin

    @property
    def score(self) -> float:
        return sum(feature.points for feature in self.features) + (self.trigger.points if self.trigger else 0)

    @property
    def is_vague(self) -> bool:
        return self.playbook.vague and not (self.trigger or self.neighbour or self.concentration)

    @property
    def is_open(self) -> bool:
        """Whether a deeper cause may still be hidden, such as a slow build-up or a fault in a dependency."""
        is_effect = self.playbook.builds_up or (self.playbook.knock_on and not self.playbook.outside)
        return self.is_vague or (is_effect and not (self.trigger or self.neighbour))

    def has(self, name: FaultFeature) -> bool:
        return any(feature.name == name for feature in self.features)
