"""What a watch says when it begins and when it ends, and its chart."""

from collections.abc import Sequence
from datetime import datetime

from sre_bot.domain.brief import Brief, Change, Curve
from sre_bot.domain.watch import Symptom, Watch
from sre_bot.text.figures import amount, listed, span
from sre_bot.text.safe import literal, shorten

CANNOT_WATCH = (
    "I cannot watch this: no symptom shows in the data that I can read, and there is no alert here."
)

_MOST_NAMED = 3
_MOST_CURVES = 3


def watching(watch: Watch, now: datetime) -> str:
    ending = f"for up to {span(watch.until - now)}"
    if not watch.symptoms:
        return (
            "No symptom shows in the data that I can read, so I am going by the alert. "
            f"I will say here if it recovers and holds, and watch {ending}."
        )
    failure = ", or if nothing improves" if watch.fix else ""
    return f"**Watching** {ending}. I will say here when it has recovered and held{failure}.\n" + _levels(
        watch.symptoms
    )


def closing(watch: Watch, now: datetime) -> str:
    fix = watch.fix
    if watch.outcome == "recovered":
        verdict = (
            f" That confirms the cause, {literal(watch.blame.label)}."
            if watch.was_right and watch.blame
            else ""
        )
        basis = "" if watch.symptoms else ", going by the alert"
        head = f"✅ **Recovered, and holding** for {span(now - (watch.calm_since or now))}{basis}.{verdict}"
        return f"{head}\n{_levels(watch.symptoms, against_worst=True)}"
    if watch.outcome == "unchanged" and fix:
        refuted = watch.was_right is False and watch.blame
        verdict = f" That rules out {literal(refuted.label)}. The card says what is next." if refuted else ""
        head = f"❌ **The fix is live and nothing improved** in {span(now - fix.time)}.{verdict}"
    else:
        unseen = "" if fix else " I saw no fix go live."
        head = (
            f"**I have stopped watching** after {span(now - watch.started_at)}, with no recovery that held."
            f"{unseen} Say `watch this` to go on."
        )
    return f"{head}\n{_levels(watch.symptoms)}"


def chart_of(watch: Watch) -> Brief:
    """The watch's symptoms and fix as a Brief, which is what `render_chart` takes."""
    curves = [
        Curve(
            service=None,
            metric=each.label,
            alerting=True,
            **each.model_dump(include={"unit", "times", "values"}),
        )
        for each in watch.symptoms
        if len(each.times) > 1
    ]
    fixes = [
        Change(time=fix.time, service="fix:", kind="fix", name=fix.text, risk="high")
        for fix in filter(None, [watch.fix])
    ]
    return Brief(
        title="Recovered, and holding" if watch.outcome == "recovered" else "Not recovered",
        time=watch.ended_at or watch.started_at,
        curves=tuple(curves[:_MOST_CURVES]),
        changes=tuple(fixes),
    )


def _levels(symptoms: Sequence[Symptom], against_worst: bool = False) -> str:
    lines = []
    for each in symptoms[:_MOST_NAMED]:
        now = amount(each.values[-1], each.unit) if each.values else "no data"
        worst = max((each.worst, *each.values), key=lambda value: abs(value - each.usual))
        beside, other = ("at worst", worst) if against_worst else ("usually", each.usual)
        lines.append(f"- {literal(shorten(each.label, 80))}: {now}, {beside} {amount(other, each.unit)}")
    if rest := [each.label for each in symptoms[_MOST_NAMED:]]:
        lines.append(f"- Also {literal(listed(rest, 3))}")
    return "\n".join(lines)
