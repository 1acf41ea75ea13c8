"""Which probe fails, and whether the probe or the program is at fault."""

import re
from dataclasses import replace
from datetime import timedelta

from sre_bot.sources.times import timestamp
from sre_bot.sources.vendors.kubernetes import mesh, objects, pods
from sre_bot.sources.vendors.kubernetes.events import ClusterEvent
from sre_bot.sources.vendors.kubernetes.inventory import ClusterInventory
from sre_bot.sources.vendors.kubernetes.pods import Container
from sre_bot.sources.vendors.kubernetes.problems import ports
from sre_bot.sources.vendors.kubernetes.problems.problem import CERTAIN, HINT, LIKELY, SYMPTOM, Problem
from sre_bot.sources.vendors.kubernetes.resources import Object

_WRONG_PROBE = (
    (
        r"malformed HTTP response|HTTP response to HTTPS|server preface|not look like a TLS",
        "the wrong protocol",
    ),
    (r"does not implement the grpc health|unknown service", "a gRPC health service that is not there"),
    (r"statuscode: 40[45]", "a path that the program does not serve"),
    (r"statuscode: 40[13]", "a path that needs credentials"),
    (r"executable file not found|no such file or directory|command not found", "a command that fails to run"),
)
_HUNG_UP = re.compile(r"\bEOF\b|connection reset|connection broken")
_NOT_HTTP = re.compile(r"grpc|redis|mysql|postgres|mongo|amqp|kafka")
_SIGNALLED = (0, 2, 137, 143)
"""How programs exit when the kubelet stops them."""
_GRACE = timedelta(seconds=45)
TIMED_OUT = re.compile(r"time(?:d )?out|deadline exceeded", re.IGNORECASE)
_LONG_WAIT = timedelta(minutes=10)
_OFTEN = timedelta(minutes=3)
_MANY_FAILURES = 5
_LITTLE_CPU = 0.1


def _failures(container: Container, kind: str, inventory: ClusterInventory) -> list[ClusterEvent]:
    return [
        event
        for event in inventory.warnings(container.pod, "Unhealthy")
        if event.message.lower().startswith(kind) and event.container in (None, container.name)
    ]


def _patience(probe: Object) -> timedelta:
    """How long after the start it gives up."""
    waits = probe.get("periodSeconds", 10) * probe.get("failureThreshold", 3)
    return timedelta(seconds=probe.get("initialDelaySeconds", 0) + waits)


def _grace_to_start(probe: Object) -> timedelta:
    """A program may miss the first probe after each start, and still be well."""
    return timedelta(seconds=probe.get("periodSeconds", 10))


def _mistake(container: Container, kind: str, said: str, inventory: ClusterInventory) -> str | None:
    probe = mesh.as_written(container.spec[f"{kind}Probe"], container.pod["spec"])
    port = ports.probed(probe)
    if port is not None and (served := ports.instead_of(port, container.pod["spec"], but=f"{kind}Probe")):
        return f"port {port}, but the container listens on {served}"
    if words := next((words for pattern, words in _WRONG_PROBE if re.search(pattern, said, re.I)), None):
        return words
    # A server that is not there refuses the connection, and one that speaks HTTP gives a status.
    if port is not None and "httpGet" in probe and _HUNG_UP.search(said):
        number = ports.number_of(port, container.pod["spec"])
        services = inventory.services_of(inventory.workload_of(container.pod))
        if spoken := _NOT_HTTP.search(" ".join(ports.names(number, container.pod["spec"], services))):
            return f"the wrong protocol, HTTP on a port for {spoken[0]}"
    return None


def killed_by_probe(container: Container, inventory: ClusterInventory) -> Problem | None:
    if not container.restarted_lately(inventory.now):
        return None
    kills = [
        one for one in inventory.events(container.pod, "Killing") if container.name in one.message.split()
    ]
    for kind in ("liveness", "startup"):
        if not (probe := container.spec.get(f"{kind}Probe")):
            continue
        failures = _failures(container, kind, inventory)
        was_killed = any(f"{kind} probe" in one.message for one in kills) or (
            sum(one.count for one in failures) >= probe.get("failureThreshold", 3)
            and container.latest_exit.get("exitCode") in _SIGNALLED
        )
        started = timestamp(container.details.get("startedAt"))
        if was_killed and (
            container.restarts > 1
            or (failures and started and failures[0].last > started + _grace_to_start(probe))
            or container.is_crashing(inventory.now)
            or not container.status.get("ready")
        ):
            return _killed(container, kind, failures or kills, inventory)
    return None


def _killed(
    container: Container, kind: str, events: list[ClusterEvent], inventory: ClusterInventory
) -> Problem:
    said, since = events[0].message, min(one.first for one in events)
    quote = f"{said}; restarts: {container.restarts}"
    hint = _hint(container, said)
    found = Problem(
        "probe",
        f"its {kind} probe fails, so it is restarted{hint}",
        quote,
        SYMPTOM,
        decisive=False,
        since=since,
    )
    if mistake := _mistake(container, kind, said, inventory):
        summary = f"its {kind} probe uses {mistake}, so it is restarted"
        return replace(found, summary=summary, strength=CERTAIN, decisive=True)
    patience = _patience(container.spec[f"{kind}Probe"])
    if since - objects.created(container.pod) < patience + _GRACE and "statuscode" not in said:
        seconds = round(patience.total_seconds())
        summary = f"its {kind} probe restarts it unless it answers within {seconds} s of starting{hint}"
        return replace(found, summary=summary, strength=LIKELY - 0.1)
    return found


def faltering(container: Container, inventory: ClusterInventory) -> Problem | None:
    """A container that is ready, but whose probe keeps failing now and then long after its start."""
    started = timestamp(container.details.get("startedAt"))
    if not started or not container.status.get("ready"):
        return None
    lately = [
        (kind, one)
        for kind in ("readiness", "liveness")
        for one in _failures(container, kind, inventory)
        if one.last - started > _patience(container.spec.get(f"{kind}Probe") or {}) + _OFTEN
        and one.last - one.first < one.count * _OFTEN
        and inventory.now - one.last < _OFTEN
    ]
    if (count := sum(one.count for _, one in lately)) < _MANY_FAILURES:
        return None
    kind, most = max(lately, key=lambda pair: pair[1].count)
    summary = f"its {kind} probe fails now and then{_hint(container, most.message)}"
    return Problem(
        "probe", summary, f"{most.message} ({count} failures)", HINT, decisive=False, since=most.first
    )


def late_timeouts(pod: Object, inventory: ClusterInventory) -> list[ClusterEvent]:
    """Probes that are timing out now, and began to only after the containers had time to start."""
    events = [one for one in inventory.warnings(pod, "Unhealthy") if inventory.now - one.last < _OFTEN]
    starts = (timestamp(one.details.get("startedAt")) for one in pods.containers(pod) if events)
    settled = max(filter(None, starts), default=inventory.now) + _OFTEN
    return [one for one in events if one.first > settled and TIMED_OUT.search(one.message)]


def _hint(container: Container, said: str) -> str:
    if port := ports.configured(container.spec):
        return f"; `PORT` tells it to listen on {port}"
    limit = container.spec.get("resources", {}).get("limits", {}).get("cpu")
    is_likely = limit and objects.amount(limit) < _LITTLE_CPU and TIMED_OUT.search(said)
    return f"; its CPU limit is only `{limit}`" if is_likely else ""


def unready(container: Container, inventory: ClusterInventory) -> Problem | None:
    if container.state != "running" or container.status.get("ready") or container.is_init:
        return None
    # The other probes wait for the startup probe, so the latest to fail is the one that is running.
    latest = {one: _failures(container, one, inventory)[:1] for one in ("startup", "readiness")}
    failed_last = (
        max(latest, key=lambda one: [event.last for event in latest[one]]) if latest["startup"] else None
    )
    has_started = container.status.get("started", failed_last != "startup")
    kind = "startup" if "startupProbe" in container.spec and not has_started else "readiness"
    if not (probe := container.spec.get(f"{kind}Probe")):
        return None
    failures = _failures(container, kind, inventory)
    said = failures[0].message if failures else objects.explain(objects.bad_conditions(container.pod)) or ""
    running_for = inventory.now - (
        timestamp(container.details.get("startedAt")) or objects.created(container.pod)
    )
    if failures and (mistake := _mistake(container, kind, said, inventory)) and running_for > _GRACE:
        return Problem("probe", f"its {kind} probe uses {mistake}, so it gets no traffic", said)
    is_serving = inventory.workload_of(container.pod).is_serving
    # While other pods serve, a new one can be given longer.
    allowed = probe.get("failureThreshold", 3) * (2 if is_serving else 1)
    has_kept_failing = sum(one.count for one in failures) >= allowed
    if running_for > _patience(probe) + (_GRACE if has_kept_failing else pods.TIME_TO_START):
        summary = f"its {kind} probe fails, so it gets no traffic{_hint(container, said)}"
        return Problem("probe", summary, said, SYMPTOM, decisive=False)
    further = probe.get("periodSeconds", 10) * (probe.get("successThreshold", 1) - 1)
    delay = probe.get("initialDelaySeconds", 0) + further
    waited = _LONG_WAIT if is_serving else _GRACE
    if running_for > waited and timedelta(seconds=delay) > max(running_for, _LONG_WAIT):
        return Problem("probe", f"its {kind} probe waits {delay} s before it can pass", said, LIKELY)
    return None
