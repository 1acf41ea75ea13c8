"""A pod's containers with their states, and whether the pod is well."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from sre_bot.sources.table import Row
from sre_bot.sources.times import timestamp
from sre_bot.sources.vendors.kubernetes import objects
from sre_bot.sources.vendors.kubernetes.cluster import Object

_RECENT_CRASH = timedelta(minutes=15)
_STARTING = ("ContainerCreating", "PodInitializing")
_TIME_TO_START = timedelta(minutes=2)


@dataclass(frozen=True)
class Container:
    spec: Object
    status: Object

    @property
    def state(self) -> str | None:
        """running, waiting or terminated."""
        return next(iter(self.status.get("state", ())), None)

    @property
    def details(self) -> Object:
        return next(iter(self.status.get("state", {}).values()), {})

    @property
    def last_exit(self) -> Object:
        ended: Object = self.status.get("lastState", {}).get("terminated", {})
        return ended

    def columns(self) -> Row:
        return {
            "image": self.spec.get("image"),
            "command": objects.command(self.spec),
            "limits": objects.quantities(self.spec, "limits"),
            "restarts": self.status.get("restartCount", 0),
        }

    def fault(self, now: datetime) -> Row | None:
        """The reason for the last exit says more than CrashLoopBackOff does."""
        reason, last = self.details.get("reason"), self.last_exit
        ended = timestamp(last.get("finishedAt"))
        if self.state == "terminated":
            return _exit(self.details, "exited") if self.details["exitCode"] else None
        if last and reason == "CrashLoopBackOff":
            return _exit(last, "CrashLoopBackOff; last exited")
        if self.state == "waiting" and reason not in _STARTING:
            return {"reason": reason, "message": self.details.get("message")}
        if ended and last["exitCode"] and now - ended < _RECENT_CRASH:
            return _exit(last, "restarted after exiting") | {"since": ended}
        return None


def _exit(ended: Object, what: str) -> Row:
    said = f": {ended['message'].strip()}" if ended.get("message") else ""
    reason = ended.get("reason") if ended["exitCode"] else "CrashLoopBackOff"
    return {"reason": reason or "Error", "message": f"{what} with code {ended['exitCode']}{said}"}


def containers(pod: Object) -> Iterator[Container]:
    for specs, statuses in (("containers", "containerStatuses"), ("initContainers", "initContainerStatuses")):
        by_name = {one["name"]: one for one in pod["status"].get(statuses, ())}
        yield from (Container(spec, by_name.get(spec["name"], {})) for spec in pod["spec"].get(specs, ()))


def health(pod: Object, now: datetime) -> Row:
    """The columns of `sre.workloads` for the pod's ill container, or else for its first."""
    status, every = pod["status"], list(containers(pod))
    problems = objects.problems(pod)
    created = datetime.fromisoformat(pod["metadata"]["creationTimestamp"])
    since = timestamp(problems[0].get("lastTransitionTime")) if problems else created
    healthy = every[0].columns() | {"status": "healthy", "since": created}
    unhealthy = healthy | {"status": "unhealthy", "since": since}
    if status.get("phase") == "Succeeded" or "deletionTimestamp" in pod["metadata"]:
        return healthy
    if status.get("reason"):
        return unhealthy | {"reason": status["reason"], "message": status.get("message")}
    for container in every:
        if fault := container.fault(now):
            return unhealthy | container.columns() | fault
    if unscheduled := next((one for one in problems if one["type"] == "PodScheduled"), None):
        return unhealthy | {"reason": unscheduled.get("reason"), "message": unscheduled.get("message")}
    if problems and now - created > _TIME_TO_START:
        return unhealthy | {"reason": "NotReady", "message": objects.explain(problems)}
    return healthy
