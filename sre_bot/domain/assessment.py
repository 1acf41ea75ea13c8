"""The answer to an alert or a question. A model, or the brief, fills it in; code checks it."""

from typing import Literal

from sre_bot.domain.base import Frozen

Confidence = Literal["high", "medium", "low"]
ActionKind = Literal["check", "hold", "rollback", "restart", "scale", "config", "code", "delete", "other"]


class Claim(Frozen):
    text: str
    """Plain text. Backticks mark code; there is no other markup."""
    cites: tuple[int, ...] = ()
    # Only the check sets the fields below. The model's schema does not have them.
    unverified: tuple[str, ...] = ()
    """What could not be found in the cited evidence."""
    partial: bool = False
    """A figure here comes from an incomplete result."""
    reads_into_empty: bool = False
    """The model interpreted an empty result in its own words, which code cannot check."""


class Grid(Frozen):
    columns: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]


class EvidenceItem(Claim):
    """One entry of the Evidence section."""

    table: Grid | None = None


class Hypothesis(Claim):
    confidence: Confidence


class CodeQuote(Claim):
    """`text` is the source line itself."""

    path: str
    line: int


class Cause(Frozen):
    inconclusive: bool = False
    hypotheses: tuple[Hypothesis, ...]
    disproof: Claim | None = None
    """The attempt to disprove the first hypothesis, and what came of it."""
    code: CodeQuote | None = None


class BlastRadius(Frozen):
    """Each part says what is affected, or that this is unknown and why."""

    services: Claim
    endpoints: Claim
    users: Claim


class Action(Claim):
    command: str | None = None
    kind: ActionKind | None = None
    """What the step does, according to the model or playbook. `hold` advises against doing something."""
    danger: str | None = None
    """Why the check thinks this is destructive."""
    unchecked: bool = False
    """A model gave neither a kind nor a command, so nothing shows whether it is destructive."""


class Mitigation(Frozen):
    immediate: tuple[Action, ...]
    durable: tuple[Action, ...] = ()
    next_checks: tuple[Action, ...] = ()

    @property
    def fix(self) -> Action | None:
        """The step that a person may approve.

        It is only ever the first, since later ones may depend on it.
        """
        return _first_if_checked(self.immediate)

    @property
    def next_step(self) -> Action | None:
        return self.fix or _first_if_checked(self.next_checks)

    @property
    def lasting_step(self) -> Action | None:
        return _first_if_checked(self.durable)


def _first_if_checked(steps: tuple[Action, ...]) -> Action | None:
    return steps[0] if steps and not steps[0].unchecked else None


class Assessment(Frozen):
    """Sections in reading order. While it streams, those not yet written are None."""

    summary: Claim
    evidence: tuple[EvidenceItem, ...] | None = None
    likely_cause: Cause | None = None
    blast_radius: BlastRadius | None = None
    what_changed: tuple[Claim, ...] | None = None
    mitigation: Mitigation | None = None

    def over(self, other: "Assessment") -> "Assessment":
        """This assessment, with its missing sections taken from `other`."""
        return other.model_copy(update={name: section for name, section in self if section is not None})


class SourceLink(Frozen):
    source: str
    """The source's label, such as "Datadog"."""
    title: str
    url: str


class Links(Frozen):
    """Built by code from the cited rows, the alert and the configuration. Nothing else is linked."""

    records: dict[str, str] = {}
    """The web page of each id, SHA or URL that the text mentions."""
    sources: tuple[SourceLink, ...] = ()


class Usage(Frozen):
    model: str | None = None
    """None when no model was used."""
    turns: int = 0
    queries: int = 0
    seconds: float = 0.0
    input_tokens: int = 0
    cached_tokens: int = 0
    output_tokens: int = 0
    cost: float | None = None
    """In US dollars; None when the model has no known price."""


class Answer(Frozen):
    body: Assessment | Claim
    """A casual question gets a single claim."""
    links: Links = Links()
    not_checked: tuple[str, ...] = ()
    caveats: tuple[str, ...] = ()
    """Written by code: made without a model, cut short by a budget, the model failed."""
    usage: Usage | None = None
    """None until the run has ended."""
    can_go_on: bool = False
    """A budget cut it short, and a person may grant another."""


def leading_hypothesis(body: Assessment | Claim | None) -> Hypothesis | None:
    """None for an answer that names no cause: a casual one, an inconclusive one, or an early draft."""
    cause = body.likely_cause if isinstance(body, Assessment) else None
    return cause.hypotheses[0] if cause and cause.hypotheses and not cause.inconclusive else None
