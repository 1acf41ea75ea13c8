"""Finds the values of a playbook's placeholders. A command gets a target only if that is unambiguous."""

import shlex
from collections.abc import Mapping, Sequence

from sre_bot.domain.topology import STORES
from sre_bot.sources.table import Row
from sre_bot.text.figures import inside_quotes, quoted
from sre_bot.triage.advise.playbooks import Fact, Facts, limits_in
from sre_bot.triage.analysis import Analysis
from sre_bot.triage.explain.explanation import Explanation
from sre_bot.triage.findings import BrokenObject, FailingLine, NewError, StuckItem
from sre_bot.triage.gather.releases import Release
from sre_bot.triage.gather.snapshot import CHANGE_HISTORY
from sre_bot.triage.gather.subject import is_production, same_environment

_LONGEST_QUOTE = 220
_ARGO = "rollout/"
_OF_A_PLACE = ("context", "namespace", "workload", "pod")


def facts_for(explanation: Explanation, analysis: Analysis, service: str | None = None) -> Facts:
    """`service` is the one that the steps act on: the origin, unless given."""
    service, lead = service or explanation.origin, explanation.lead
    facts = {name: Fact(value, lead.cites) for name, value in explanation.facts.items()}
    if service != lead.entity:
        facts = {name: fact for name, fact in facts.items() if name not in _OF_A_PLACE}
    pods = analysis.workloads.where("service", [service]).rows
    places = [row for row in pods if row["status"] == "unhealthy"] or pods
    if isinstance(lead, BrokenObject) and service == lead.entity:
        # Use the broken object's own location: it may have no pods, or share its name with others.
        where = lead.place
        pods = [row for row in pods if (row["cluster"], row["namespace"]) == (where.cluster, where.namespace)]
        places = [where.model_dump() | {"owner": None, "context": lead.facts.get("context")}]
    facts = {**_workload(pods), **facts, "service": Fact(service)}
    # If the store is not a known entity, refer to it through the client that reports the error.
    is_client = service == lead.entity and analysis.situation.topology.kind(service) not in STORES
    facts["store"] = Fact(
        f"the database of {service}" if is_client and isinstance(lead, NewError) else service
    )
    if not _is_certain(places, analysis):
        facts = {name: fact for name, fact in facts.items() if name not in _OF_A_PLACE}
    # An unnamed cluster is labelled with its source's name, which is of no use in advice.
    if "cluster" in facts and facts["cluster"].value in analysis.workloads.values("source"):
        del facts["cluster"]
    if namespace := facts.get("namespace"):
        facts |= _tools(namespace, facts)
    if isinstance(lead, NewError):
        # An out-of-memory error may be the runtime's heap limit. Raise the container's only if its pod broke.
        if not analysis.situation.at(service, BrokenObject):
            facts.pop("memory_limit", None)
        facts |= _error(lead, failing_line(explanation, analysis))
    for stuck in explanation.support:
        if isinstance(stuck, StuckItem) and stuck.within:
            facts["object"] = Fact(
                ", ".join(f"{name} {quoted(value)}" for name, value in stuck.within), stuck.cites
            )
    if trigger := explanation.trigger:
        facts |= _change(trigger.release, facts, analysis)
    return facts


def failing_line(explanation: Explanation, analysis: Analysis) -> FailingLine | None:
    lead = explanation.lead
    lines = analysis.situation.at(lead.entity, FailingLine)
    return next((one for one in lines if isinstance(lead, NewError) and one.error.file == lead.file), None)


def is_old(release: Release, analysis: Analysis) -> bool:
    """Whether it predates the window of changes, so that unread releases may have followed it."""
    return release.time < analysis.snapshot.window(CHANGE_HISTORY)[0]


def _is_certain(places: Sequence[Row], analysis: Analysis) -> bool:
    """Whether the service runs in exactly one place, and that place is in the alert's environment."""
    wanted = analysis.snapshot.subject.environment
    if len({(row["cluster"], row["namespace"], row["owner"]) for row in places}) > 1:
        return False
    clusters = analysis.workloads.values("cluster")
    for row in places[:1]:
        if len({*clusters, row["cluster"]} - {None}) > 1 and not row["context"]:
            return False
        if row["environment"] is None:
            return is_production(wanted)
        return same_environment(row["environment"], wanted) and (
            bool(wanted) or not analysis.assumed_environment
        )
    return is_production(wanted)


def _tools(namespace: Fact, known: Facts) -> Mapping[str, Fact]:
    context = ["--context", known["context"].value] if "context" in known else []
    flags = shlex.join([*context, "-n", namespace.value])
    facts = {"kubectl": Fact(f"kubectl {flags}", namespace.cites, True)}
    # `kubectl rollout` refuses an Argo Rollout, and kubectl finds a plugin only if no flag comes before it.
    if (workload := known.get("workload")) and workload.value.startswith(_ARGO):
        facts["argo"] = Fact(f"kubectl argo rollouts {flags}", namespace.cites, True)
        facts["argo_rollout"] = Fact(workload.value.removeprefix(_ARGO), workload.cites)
    return facts


def _workload(pods: Sequence[Row]) -> Mapping[str, Fact]:
    if not pods:
        return {}
    row = max(pods, key=lambda row: (row["status"] == "unhealthy", row["restarts"] or 0, row["name"] or ""))
    values = {name: row[name] for name in ("cluster", "context", "namespace", "node", "image", "limits")}
    values |= {"pod": row["name"], "workload": row["owner"], **limits_in(row["limits"])}
    return {name: Fact(value, row["cites"]) for name, value in values.items() if value}


def _error(error: NewError, line: FailingLine | None) -> Mapping[str, Fact]:
    quote = Fact(inside_quotes(error.quote, _LONGEST_QUOTE), error.cites)
    facts = {"quote": quote, "error": Fact(inside_quotes(error.failure.type or quote.value, 60), error.cites)}
    if line:
        facts["place"] = Fact(f"{line.path}:{line.line}", line.cites)
    elif error.file and error.line:
        facts["place"] = Fact(f"{error.file}:{error.line}", error.cites)
    return facts


def _change(release: Release, known: Facts, analysis: Analysis) -> Mapping[str, Fact]:
    values = {
        "change": release.name,
        "version": release.version,
        "flag": release.get("ref") if release.kind == "flag" else None,
    }
    facts = {name: Fact(value, release.cites) for name, value in values.items() if value}
    if release.previous:
        facts["previous"] = Fact(
            release.previous, (*release.cites, *(release.before.cites if release.before else ()))
        )
    revision = release.get("previous_revision")
    if revision:
        facts["revision"] = Fact(str(revision), release.cites)
    # Without a revision `rollout undo` goes back one step, which is right only for the newest deploy.
    is_newest = not release.after and not is_old(release, analysis)
    if release.is_deploy and "workload" in known and "argo" not in known and (revision or is_newest):
        facts["rollout"] = known["workload"]
    return facts
