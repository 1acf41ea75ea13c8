"""Jobs that failed or cannot start, and cron jobs that do not run."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from datetime import timedelta

from sre_bot.sources.times import timestamp
from sre_bot.sources.vendors.kubernetes import objects, pods
from sre_bot.sources.vendors.kubernetes.inventory import ClusterInventory, ClusterWorkload
from sre_bot.sources.vendors.kubernetes.problems import containers, controllers
from sre_bot.sources.vendors.kubernetes.problems.problem import HINT, MAYBE_MEANT, SYMPTOM, Problem
from sre_bot.sources.vendors.kubernetes.resources import Object

_RECENT = timedelta(hours=6)
_SKIPPED = ("MissSchedule", "JobAlreadyActive")
_HARMLESS = ("UnexpectedJob", "UnsupportedSchedule")
"""A run that was started by hand, and a time zone given in the old way."""
_MANY_ATTEMPTS = 3


def job_problems(inventory: ClusterInventory) -> Iterator[Problem]:
    runs, attempts = defaultdict(list), defaultdict(list)
    for job in inventory.all("jobs"):
        runs[inventory.workload_of(job)].append(job)
    for pod in inventory.all("pods"):
        attempts[objects.namespace(pod), objects.controller(pod)].append(pod)
    for workload in (one for one in inventory.workloads if one.is_job):
        # Only the latest run counts, since a success supersedes an earlier failure.
        finished = [
            one for one in runs[workload] if not objects.status(one).get("active") or _keeps_failing(one)
        ]
        found = _not_running(workload, inventory)
        if finished:
            job = max(finished, key=objects.created)
            found = (
                _failed(job, attempts[workload.namespace, ("job", objects.name(job))], workload, inventory)
                or found
            )
        if found:
            yield replace(found, workload=workload)


def _keeps_failing(job: Object) -> bool:
    """It has attempts left, and none has succeeded."""
    status = objects.status(job)
    return status.get("failed", 0) >= _MANY_ATTEMPTS and not status.get("succeeded")


def _failed(
    job: Object, attempts: list[Object], workload: ClusterWorkload, inventory: ClusterInventory
) -> Problem | None:
    failure, name = objects.condition(job, "Failed"), objects.name(job)
    if failure.get("status") == "True":
        since, what = objects.changed(failure), "failed"
        said = f"{failure.get('reason')}: {failure.get('message')}"
    elif _keeps_failing(job):
        since, what = objects.created(job), "keeps failing"
        said = f"{objects.status(job)['failed']} attempts have failed"
    else:
        refusals = (
            []
            if attempts or objects.status(job).get("succeeded")
            else inventory.warnings(job, "FailedCreate")
        )
        return controllers.refused(refusals[0].message, workload.namespace, inventory) if refusals else None
    is_recent = since is None or inventory.now - since < _RECENT
    if not is_recent and workload.kind == "job":
        return None
    found = Problem(
        "failed_job",
        f"the job `{name}` {what}",
        said,
        SYMPTOM if is_recent else MAYBE_MEANT,
        decisive=False,
        since=since,
        object=f"job/{name}",
    )
    for pod in sorted(attempts, key=lambda one: (pods.has_ended(one), objects.created(one)))[-1:]:
        for container in (one for one in pods.containers(pod) if one.latest_exit.get("exitCode")):
            cause = containers.exit_problem(container, inventory)
            found = replace(
                found, quote=f"{said}; {cause.quote}", facts={"pod": objects.name(pod), **cause.facts}
            )
            if cause.decisive:
                return replace(
                    found, fault=cause.fault, summary=f"{found.summary}: {cause.summary}", decisive=True
                )
    return found


def _not_running(workload: ClusterWorkload, inventory: ClusterInventory) -> Problem | None:
    item = workload.item
    if item["kind"] == "job" and item["spec"].get("suspend"):
        # Job queues suspend jobs on purpose.
        return Problem("failed_job", "the job is suspended", "suspend: true", MAYBE_MEANT)
    if item["kind"] != "cronjob":
        return None
    if item["spec"].get("suspend"):
        since = objects.last_written(item)
        is_recent = since > objects.created(item) and inventory.now - since < _RECENT
        return Problem(
            "failed_job",
            "the cron job is suspended",
            "suspend: true",
            HINT if is_recent else MAYBE_MEANT,
            since=since,
        )
    last_run = timestamp(objects.status(item).get("lastScheduleTime")) or objects.created(item)
    for event in inventory.events(item):
        if event.last > last_run and (
            (event.is_warning and event.reason not in _HARMLESS)
            or (event.reason in _SKIPPED and event.count > 2)
        ):
            return Problem(
                "failed_job", "the cron job misses its schedule", event.message, HINT, since=event.first
            )
    return None
