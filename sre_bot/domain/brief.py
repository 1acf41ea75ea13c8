"""The brief: what triage found without a model."""

from datetime import UTC, datetime
from typing import Literal

from sre_bot.domain.assessment import Action, BlastRadius, Claim, CodeQuote, Confidence, Links
from sre_bot.domain.base import Frozen
from sre_bot.domain.services import Family

Risk = Literal["high", "medium", "low"]


def change_key(service: str, ref: str | None, name: str) -> str:
    return f"{service} {ref or name}"


def fault_key(service: str, kind: str) -> str:
    return f"{service} {kind}"


class Change(Frozen):
    time: datetime
    service: str
    kind: str
    """commit, deploy, rollout, flag or config."""
    name: str
    """What people call it, such as "deploy `v2.14.0`"."""
    title: str = ""
    author: str | None = None
    ref: str | None = None
    url: str | None = None
    risk: Risk
    reasons: tuple[str, ...] = ()
    """Why it has that risk, starting with its timing."""
    cites: tuple[int, ...] = ()

    @property
    def key(self) -> str:
        """Identifies the change across briefs, for example once a person has ruled it out."""
        return change_key(self.service, self.ref, self.name)

    @property
    def subtitle(self) -> str:
        """The title, unless the name already contains it, as for a flag change."""
        return "" if self.title[:40] in self.name else self.title


class Reason(Claim):
    """A finding or a change that speaks for a suspect."""

    about: str | None = None
    """The service that the reason is about, if its text does not say."""
    quote: str = ""
    """The log line, error or remark that the reason quotes."""
    is_symptom: bool = False
    """Whether it describes the same thing as the brief's symptom."""


class Suspect(Frozen):
    service: str
    kind: str
    """The playbook that fits: deploy, flag, memory, pool and so on, or "unknown"."""
    title: str
    score: float
    confidence: Confidence
    reasons: tuple[Reason, ...]
    mechanism: str = ""
    """For the top suspect, the title without what the first reason shows."""
    blame: Reason | None = None
    """The reason, among `reasons`, that is about the blamed change."""
    margin: float | None = None
    """For the top suspect, its lead over the best explanation that began elsewhere."""
    stands_out: bool = True
    """False for a service that is listed only to complete the ranking."""
    victim_of: str | None = None
    """The service whose trouble explains this one's."""
    change: Change | None = None
    """The change that is blamed for the fault."""
    code: CodeQuote | None = None
    challenge: Claim | None = None
    """For the top suspect, the attempt to disprove it. For the others, what argues against them."""
    steps: tuple[Action, ...] = ()
    """What to do now, the smallest safe change first."""
    durable: tuple[Action, ...] = ()
    checks: tuple[Action, ...] = ()
    notes: str | None = None
    """What sre-bot.yaml says about the service, to be shown beside the advice."""

    @property
    def key(self) -> str:
        """Identifies the explanation across briefs, for example once it has been ruled out."""
        return self.change.key if self.change else fault_key(self.service, self.kind)


class Observation(Claim):
    """A finding in words. A model cites it by its id."""

    id: str
    """Such as F3."""
    service: str


class Moment(Claim):
    """One line of the timeline."""

    time: datetime
    kind: Literal["change", "metric", "log", "error", "workload", "alert"]
    service: str | None = None


class Curve(Frozen):
    """One series, thinned to what a chart can show."""

    service: str | None
    metric: str
    unit: str | None = None
    alerting: bool = False
    times: tuple[int, ...]
    """Seconds since the Unix epoch."""
    values: tuple[float, ...]

    @property
    def label(self) -> str:
        return self.metric if (self.service or "") in self.metric else f"{self.service} {self.metric}"


class Note(Claim):
    """Context for the reader that plays no part in the ranking."""

    kind: Literal["alert", "oncall", "runbook", "discussion", "history", "recovered", "fact"]
    url: str | None = None


class Brief(Frozen):
    title: str
    time: datetime
    """The data runs up to here."""
    alert_time: datetime | None = None
    """None for a question with no alert."""
    service: str | None = None
    environment: str | None = None
    """None when the alert did not say."""
    assumed_environment: str | None = None
    """The environment that was read, when the alert named none and the sources hold several."""
    onset: datetime | None = None
    symptom: Claim | None = None
    """What the alert's own metric, or else the service, is doing."""
    symptom_family: Family | None = None
    """What kind of metric that is."""
    suspects: tuple[Suspect, ...] = ()
    """Best first. Those that stand out come before those that do not."""
    changes: tuple[Change, ...] = ()
    """Riskiest first, without commits of low risk."""
    other_changes: Claim | None = None
    """How many commits await a deploy, or why there are no changes."""
    timeline: tuple[Moment, ...] = ()
    impact: BlastRadius | None = None
    notes: tuple[Note, ...] = ()
    curves: tuple[Curve, ...] = ()
    edges: tuple[tuple[str, str], ...] = ()
    """Caller and callee, for the services that were looked at."""
    links: Links = Links()
    checked: tuple[str, ...] = ()
    """The signals that were read, such as "metrics"."""
    not_checked: tuple[str, ...] = ()
    state: Literal["ongoing", "over", "healthy", "unknown"] = "unknown"
    """The state of the trouble. "healthy" covers only the signals that were read."""
    failing_share: float | None = None
    """The share of the alerting service's requests that fail, from 0 to 1."""
    users: int | None = None
    """A lower bound on the users who hit the error."""
    findings: tuple[Observation, ...] = ()

    @property
    def top(self) -> Suspect | None:
        """None when nothing stands out."""
        return next((suspect for suspect in self.suspects if suspect.stands_out), None)

    def repeats_symptom(self, reason: Reason) -> bool:
        return self.symptom is not None and reason.is_symptom

    @property
    def curves_start(self) -> datetime:
        return datetime.fromtimestamp(min(curve.times[0] for curve in self.curves), UTC)
