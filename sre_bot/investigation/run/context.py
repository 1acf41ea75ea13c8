"""A run's inputs: its redacted question and alerts, and what earlier runs found."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from sre_bot.domain.alert import Alert
from sre_bot.domain.assessment import Answer, Assessment
from sre_bot.domain.blame import Ruling
from sre_bot.domain.brief import Brief, Suspect
from sre_bot.domain.caller import PUBLIC, Caller
from sre_bot.domain.evidence import Evidence
from sre_bot.domain.run import Run
from sre_bot.intake.questions import asks_to_investigate
from sre_bot.redact import Redactor
from sre_bot.store.incidents import Incidents
from sre_bot.store.store import Store


@dataclass(frozen=True)
class RunContext:
    run: Run
    text: str
    """The question, or why an alert is being looked at again."""
    alerts: Sequence[Alert]
    """The investigation's alerts up to this run, oldest first."""
    earlier: Sequence[Run]
    """The investigation's earlier runs, without notices."""
    trouble: str
    """The latest question that asked for an investigation, or else this run's text."""
    wants_assessment: bool
    """True for an alert, a second look, or a thread's first request to investigate. These get a brief."""

    @property
    def scope(self) -> str:
        return self.run.place.scope if self.run.place else PUBLIC

    def caller(self, now: datetime | None) -> Caller:
        run = self.run
        return Caller(
            scope=self.scope,
            investigation_id=run.investigation_id,
            anchor=self.alerts[0].time if self.alerts else None,
            now=now,
            asked_at=run.created_at if run.by_person else None,
        )


@dataclass(frozen=True)
class PriorFindings:
    """What is known before the model starts: earlier runs' results, team notes and pasted evidence."""

    brief: Brief | None = None
    top: Suspect | None = None
    """The last top suspect that an alert's brief named."""
    assessment: Answer | None = None
    marked_wrong: bool = False
    ruled_out: tuple[Ruling, ...] = ()
    team_notes: tuple[str, ...] = ()
    """The facts and runbook passages that apply."""
    pasted: tuple[Evidence, ...] = ()
    """Evidence from the files, links and trace ids in the question."""
    unread: tuple[str, ...] = ()
    """A sentence for each pasted item that could not be read."""


async def open_context(run: Run, store: Store, redactor: Redactor) -> RunContext:
    runs = await store.runs(run.investigation_id)
    position = next((at for at, other in enumerate(runs) if other.id == run.id), len(runs))
    earlier = [other for other in runs[:position] if other.kind != "notice"]
    alerts = [other.alert for other in (*earlier, run) if other.alert]
    asking = [
        other
        for other in (*earlier, run)
        if other.kind == "question"
        and asks_to_investigate(other.english, unless_look_up=other.place is None or other.alert is not None)
    ]
    return RunContext(
        run,
        redactor.text(run.text),
        [Alert.model_validate(redactor.value(alert.model_dump(mode="json"))) for alert in alerts],
        earlier,
        redactor.text(asking[-1].text if asking else run.text),
        run.assesses_alert or run.kind == "second_look" or (asking == [run] and alerts in ([], [run.alert])),
    )


async def read_prior_findings(context: RunContext, store: Store) -> PriorFindings:
    brief, top, assessed = None, None, None
    for run in reversed(context.earlier):
        state = await store.state(run.id)
        brief = brief or state.brief
        if state.brief and run.kind != "question":
            top = top or state.brief.top
        if assessed is None and state.answer and isinstance(state.answer.body, Assessment):
            assessed = state.answer, (await store.feedback(run.id)).withdrawn
        if brief and top and assessed:
            break
    answer, is_wrong = assessed or (None, False)
    return PriorFindings(brief, top, answer, is_wrong, await ruled_out(context, store))


async def ruled_out(context: RunContext, store: Store) -> tuple[Ruling, ...]:
    run = context.run
    return tuple(await Incidents(store.database).rulings_for(run, context.scope, run.created_at))


def describe_new_top_suspect(brief: Brief | None, prior: PriorFindings) -> str | None:
    """Says how the top suspect changed, if it did."""
    top = brief.top if brief else None
    if top is None or prior.brief is None:
        return None
    if prior.top is None:
        return f"The top suspect is now {top.service} ({top.title}); before, nothing stood out."
    if (top.key, top.kind) == (prior.top.key, prior.top.kind):
        return None
    return f"The top suspect is now {top.service} ({top.title}), not {prior.top.service} ({prior.top.title})."
