"""A pod's containers with their states, and whether the pod is well."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from sre_bot.sources.table import Row
from sre_bot.sources.times import timestamp
from sre_bot.sources.vendors.kubernetes import objects
from sre_bot.sources.vendors.kubernetes.resources import Object

STARTING = ("ContainerCreating", "PodInitializing")
TIME_TO_START = timedelta(minutes=2)
_RECENT_CRASH = timedelta(minutes=15)
_RECENT_DEATH = timedelta(hours=1)
_START_UP = timedelta(minutes=5)
"""While a system comes up, containers exit until what they need is there."""


@dataclass(frozen=True)
class Container:
    pod: Object
    spec: Object
    status: Object
    is_init: bool

    @property
    def name(self) -> str:
        return str(self.spec["name"])

    @property
    def state(self) -> str | None:
        """running, waiting or terminated."""
        return next(iter(self.status.get("state") or ()), None)

    @property
    def details(self) -> Object:
        return next(iter((self.status.get("state") or {}).values()), None) or {}

    @property
    def restarts(self) -> int:
        return int(self.status.get("restartCount", 0))

    @property
    def last_exit(self) -> Object:
        """How the previous run ended."""
        return (self.status.get("lastState") or {}).get("terminated") or {}

    @property
    def latest_exit(self) -> Object:
        return self.details if self.state == "terminated" else self.last_exit

    def columns(self) -> Row:
        return {
            "image": self.spec.get("image"),
            "command": objects.command(self.spec),
            "limits": objects.quantities(self.spec, "limits"),
            "restarts": self.restarts,
        }

    def restarted_lately(self, now: datetime) -> bool:
        ended = timestamp(self.last_exit.get("finishedAt"))
        return ended is not None and now - ended < _RECENT_CRASH

    def is_crashing(self, now: datetime) -> bool:
        if self.state == "terminated":
            is_meant_to_end = self.is_init or self.pod["spec"].get("restartPolicy", "Always") != "Always"
            return bool(self.details.get("exitCode")) or (self.restarts > 0 and not is_meant_to_end)
        if self.details.get("reason") == "CrashLoopBackOff":
            return True
        if not self.restarted_lately(now):
            return False
        if self.last_exit.get("reason") == "OOMKilled":
            return True
        return (bool(self.last_exit.get("exitCode")) or self.restarts > 2) and not self.only_failed_at_start(
            now
        )

    def only_failed_at_start(self, now: datetime) -> bool:
        ended = timestamp(self.last_exit.get("finishedAt")) or now
        if ended - objects.created(self.pod) > _START_UP:
            return False
        last_run = ended - (timestamp(self.last_exit.get("startedAt")) or ended)
        has_settled = self.status.get("ready") and now - ended > max(2 * last_run, timedelta(minutes=1))
        return bool(has_settled or (self.restarts <= 1 and self.status.get("ready")))

    def fault(self, now: datetime) -> Row | None:
        """The reason for the last exit says more than CrashLoopBackOff does."""
        reason = self.details.get("reason")
        if self.state == "waiting" and reason not in STARTING:
            if reason == "CrashLoopBackOff" and self.last_exit:
                return _exit(self.last_exit, "CrashLoopBackOff; last exited")
            return {"reason": reason, "message": self.details.get("message")}
        if not self.is_crashing(now):
            return None
        if self.state == "terminated":
            return _exit(self.details, "exited")
        since = timestamp(self.last_exit.get("finishedAt"))
        return _exit(self.last_exit, "restarted after exiting") | {"since": since}


def _exit(ended: Object, what: str) -> Row:
    said = f": {ended['message'].strip()}" if ended.get("message") else ""
    reason = ended.get("reason") if ended.get("exitCode") else "CrashLoopBackOff"
    return {"reason": reason or "Error", "message": f"{what} with code {ended.get('exitCode', 0)}{said}"}


def containers(pod: Object) -> Iterator[Container]:
    """The main container is first, and the init containers are last."""
    main = objects.main_container(pod)
    for specs, statuses in (("containers", "containerStatuses"), ("initContainers", "initContainerStatuses")):
        by_name = {one["name"]: one for one in objects.status(pod).get(statuses) or ()}
        for spec in sorted(pod["spec"].get(specs) or (), key=lambda one: one is not main):
            is_init = specs == "initContainers" and spec.get("restartPolicy") != "Always"
            yield Container(pod, spec, by_name.get(spec["name"], {}), is_init)


def has_ended(pod: Object) -> bool:
    return objects.status(pod).get("phase") in ("Succeeded", "Failed")


def is_live(pod: Object) -> bool:
    return not has_ended(pod) and "deletionTimestamp" not in pod["metadata"]


def is_ready(pod: Object) -> bool:
    return objects.condition(pod, "Ready").get("status") == "True"


def ips(pod: Object) -> set[str]:
    status = objects.status(pod)
    return set(filter(None, (status.get("podIP"), *(one["ip"] for one in status.get("podIPs") or ()))))


def ended_at(pod: Object) -> datetime:
    times = [timestamp(one.details.get("finishedAt")) for one in containers(pod)]
    times += map(objects.changed, objects.status(pod).get("conditions") or ())
    return max(filter(None, times), default=objects.created(pod))


def is_long_dead(pod: Object, now: datetime) -> bool:
    """Kubernetes keeps dead pods until there are thousands."""
    return has_ended(pod) and now - ended_at(pod) > _RECENT_DEATH


def health(pod: Object, now: datetime) -> Row:
    """The columns of `sre.workloads` for the pod's unhealthy container, or else for its main one."""
    status, every = objects.status(pod), list(containers(pod))
    problems, created = objects.bad_conditions(pod), objects.created(pod)
    healthy = every[0].columns() | {"status": "healthy", "since": created}
    if status.get("phase") == "Succeeded" or "deletionTimestamp" in pod["metadata"]:
        return healthy
    unhealthy = healthy | {
        "status": "unhealthy",
        "since": objects.changed(problems[0]) if problems else created,
    }
    if status.get("reason"):
        return unhealthy | {"reason": status["reason"], "message": status.get("message")}
    for container in every:
        if fault := container.fault(now):
            return unhealthy | container.columns() | fault
    if unscheduled := next((one for one in problems if one["type"] == "PodScheduled"), None):
        return unhealthy | {"reason": unscheduled.get("reason"), "message": unscheduled.get("message")}
    if (problems or status.get("phase") == "Pending") and now - created > TIME_TO_START:
        return unhealthy | {"reason": "NotReady", "message": objects.explain(problems)}
    return healthy
