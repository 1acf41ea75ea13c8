"""The scorer's features in words: why a change is blamed or cleared, and what speaks against a suspect."""

from datetime import datetime
from itertools import takewhile

from sre_bot.text.figures import quoted, span
from sre_bot.triage.explain.explanation import ChangeFeature, Explanation, FaultFeature, Feature, Tie, Trigger
from sre_bot.triage.findings import MetricShift
from sre_bot.triage.gather.edits import Edit, edits_in_description
from sre_bot.triage.gather.releases import Release
from sre_bot.triage.write.findings import detail

_FIXED: dict[FaultFeature | Tie | ChangeFeature, str] = {
    "came after": "came after it began",
    "untied": "nothing ties it to the symptoms",
    "unrelated": "its few lines have nothing in common with the errors",
    "retuned": "it moved a setting the way that brings this about",
    "on the subject": "it concerns what is failing",
    "shares its words": "it has words in common with the failure",
    "migrated the store": "it migrated the database",
    "for show": "going by its name, it changes only what people see",
    "was a rollback": "it went back to a version that had run before",
    "outlasted its undoing": "it was undone, and the trouble went on",
    "ended with its undoing": "the trouble ended when it was undone",
    "an error says more": "its errors name a more specific fault",
    "only its calls": "the trouble is with its calls, and not those of others",
    "reconfigured what it calls": "it changed the settings of what the failing calls go to",
    "passed by itself": "the trouble passed while it stayed live",
    "load is new": "it had not met this much traffic before",
    "had not run": "the trouble began as its job next ran",
    "its time ran out": "the trouble began as the lifetime that it set ran out",
    "a climb accounts for it": "its memory had been climbing towards this",
    "ruled out": "it has been ruled out",
    "load accounts for it": "the extra load accounts for it",
    "began long before": "it began long before the incident",
    "stopped too soon": "it stopped, and the trouble went on",
    "began after": "it began after the incident did",
}


def edit_words(edit: Edit, limit: int = 70) -> str:
    if edit.old == edit.new:
        return f"moved {quoted(edit.new or '', limit + 30)}"
    if edit.old and edit.new:
        # For long lines, drop the words that both start with.
        pairs = zip(edit.old.split(" ")[:-1], edit.new.split(" ")[:-1], strict=False)
        opening = " ".join(old for old, _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
        alike = opening if max(len(edit.old), len(edit.new)) > limit else ""
        old, new = (quoted(line.removeprefix(alike), limit) for line in (edit.old, edit.new))
        return f"changed {old} to {new}"
    if edit.new and edit.is_description:
        return f"is recorded as {quoted(edit.new, limit + 30)}"
    if edit.new:
        verb = "ran" if edit.in_migration else "added" if edit.path else "set"
        return f"{verb} {quoted(edit.new, limit + 30)}"
    return f"removed {quoted(edit.old or '', limit + 30)}"


def adds_to_the_name(edit: Edit | None, release: Release) -> bool:
    """Whether the edit says more than the release's name. A flag change's title may be all that is known."""
    return edit is not None and (release.is_deploy or edit not in edits_in_description(release.title))


def tie_words(tie: Feature, release: Release) -> str:
    if tie.name == "changed the failing file":
        return f"it changed the failing file, {quoted(tie.about or '')}"
    if tie.name == "changed the failing line":
        return f"it wrote the failing line, in {quoted(tie.about or '')}"
    if tie.edit and adds_to_the_name(tie.edit, release):
        place = f" in {quoted(tie.edit.path)}" if tie.edit.path else ""
        return f"it {edit_words(tie.edit)}{place}"
    if tie.name == "started a build-up":
        return f"{quoted(tie.about or '')} began to move as it went out"
    if tie.name == "only its version":
        return f"the trouble is on version {quoted(tie.about or '')} alone"
    return _FIXED.get(tie.name) or f"the failure names {quoted(tie.about or '')}"


def trigger_reasons(trigger: Trigger, onset: datetime) -> list[str]:
    """Why a change is blamed or cleared: its timing first, and its ties to the fault last."""
    others = (_change_words(feature, trigger, onset) for feature in trigger.others)
    return list(filter(None, (*others, *(tie_words(tie, trigger.release) for tie in trigger.ties))))


def objection(explanation: Explanation) -> Feature | None:
    """The feature that counts most against the explanation."""
    worst = min(explanation.features, key=lambda feature: feature.points, default=None)
    return worst if worst and worst.points < 0 else None


def objection_words(feature: Feature, now: datetime) -> str:
    if feature.name == "callee in trouble" and feature.finding:
        return f"the trouble with {feature.finding.entity} accounts for it"
    if feature.name == "usual at this hour" and feature.finding:
        return detail(feature.finding, now)
    if feature.name == "unconnected":
        return f"{feature.about} is not known to call it"
    if feature.name == "alerting service is steady":
        return f"{feature.about} shows no sign of it"
    return _FIXED[feature.name]


def _change_words(feature: Feature, trigger: Trigger, onset: datetime) -> str | None:
    release, lead = trigger.release, feature.finding
    began = (lead.onset or getattr(lead, "first_ever", None) if lead else None) or onset
    match feature.name:
        case "timing":
            is_climb = isinstance(lead, MetricShift) and lead.gradual
            what, began = ("the climb", began) if is_climb else ("it", min(began, onset))
            return (
                f"{span(began - release.time)} before {what} began"
                if release.time <= began
                else f"about when {what} began"
            )
        case "served traffic":
            waited = span(began - release.time)
            return f"it ran for {waited} without this failure" if lead else "the climb is older than the data"
        case "cosmetic":
            if release.content.edits:
                return "it changes only wording or logging"
            return (
                "changes only documents or tests"
                if release.content.touches_files
                else f"changes no file of {release.service}"
            )
        case "elsewhere":
            # A provider's fault shows in its caller, so this does not clear the caller's change.
            is_apart = trigger.points <= 0 and feature.about != release.service
            return f"the fault shows in {feature.about}" if is_apart else None
        case "not known to be live":
            return "it failed, so it may not be live" if release.failed else "merged; no deploy seen"
        case "untied" if trigger.points > 0:
            return "only its timing points to it"
    return _FIXED[feature.name]
