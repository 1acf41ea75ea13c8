"""Why a container does not start, or does not keep running."""

import re
from dataclasses import replace
from datetime import datetime

from sre_bot.sources.times import timestamp
from sre_bot.sources.vendors.kubernetes import objects, pods
from sre_bot.sources.vendors.kubernetes.inventory import ClusterInventory
from sre_bot.sources.vendors.kubernetes.pods import Container
from sre_bot.sources.vendors.kubernetes.problems import ports, probes
from sre_bot.sources.vendors.kubernetes.problems.problem import HINT, LIKELY, SYMPTOM, Problem
from sre_bot.sources.vendors.kubernetes.problems.quotas import with_full_quota
from sre_bot.sources.vendors.kubernetes.resources import Object

_IMAGE_REASONS = re.compile(r"Image|Registry|SignatureValidation")
_PULL_FAILURES = (
    (r"no such host|server misbehaving|lookup \S+ on", "the registry's name does not resolve in DNS"),
    (r"toomanyrequests|too many requests", "the registry's rate limit is reached"),
    (r"x509|tls:", "the registry's certificate is not trusted"),
    (r"no match for platform|no matching manifest", "it is not built for the node's platform"),
    (r"no space left", "the node's disk is full"),
    (r"repository does not exist or may require", "it is not found, or the registry wants credentials"),
    (r"access denied|unauthorized|forbidden|authoriz|credentials", "the registry denies access"),
    (r"not ?found|manifest unknown", "it is not found in the registry"),
    (r"invalid ?(reference|imagename)|couldn't parse", "its name is invalid"),
    (r"never ?pull|policy of never", "it is not on the node, and its pull policy is Never"),
    (r"timeout|refused|unreachable|deadline", "the registry cannot be reached"),
)
_MISSING_CONFIG = re.compile(
    r"""(?P<kind>secret|configmap)s? "(?P<name>[^"]+)" not found"""
    r"|couldn't find key (?P<key>\S+) in (?P<holder>Secret|ConfigMap) \S+/(?P<held>\S+)"
    r"|references non-existent (?:config|secret) key: (?P<mounted>\S+)",
    re.IGNORECASE,
)
MISSING_ACCOUNT = re.compile(r'serviceaccounts? "([^"]+)" not found')
KILLED_FOR_MEMORY = re.compile(r"OOM-killed|memory limit too low|minimum memory limit", re.IGNORECASE)
_CANNOT_RUN = ("CreateContainerError", "RunContainerError", "StartError", "ContainerCannotRun")
_SHELL_CODES = {126: "its command cannot be executed", 127: "its command or a library is not found"}
_SIGNALS = {
    132: "an illegal instruction (SIGILL), so it may be built for another processor",
    134: "an abort (SIGABRT)",
    135: "a bus error (SIGBUS)",
    137: "a kill (SIGKILL)",
    139: "a segmentation fault (SIGSEGV)",
    159: "a system call that seccomp forbids (SIGSYS)",
}
"""The exit code of a process that a signal ended is 128 more than the signal's number."""


def container_problem(container: Container, inventory: ClusterInventory) -> Problem | None:
    reason, is_waiting = container.details.get("reason", ""), container.state == "waiting"
    message = _why_waiting(container, inventory) if is_waiting else ""
    found: Problem | None
    if is_waiting and _IMAGE_REASONS.search(reason):
        found = _image(container, inventory)
    elif is_waiting and reason == "CreateContainerConfigError":
        found = missing_config(message, container.pod, inventory) or Problem(
            "start_command", "its container's settings are refused", message
        )
    elif is_waiting and reason in _CANNOT_RUN:
        found = _cannot_run(container, message)
    elif container.is_crashing(inventory.now):
        found = exit_problem(container, inventory)
    elif is_waiting and reason not in ("", *pods.STARTING):
        found = Problem(
            "not_ready", f"its container is held up by {reason}", message, SYMPTOM, decisive=False
        )
    else:
        found = (
            probes.killed_by_probe(container, inventory)
            or probes.unready(container, inventory)
            or probes.faltering(container, inventory)
        )
    if found is None:
        return None
    facts = {"container": container.name, "image": container.spec.get("image", "")}
    return replace(found, facts={**facts, **found.facts})


def _why_waiting(container: Container, inventory: ClusterInventory) -> str:
    own = (
        one for one in inventory.warnings(container.pod, "Failed") if one.container in (None, container.name)
    )
    said = container.details.get("message") or next((one.message for one in own), None)
    return str(said or container.last_exit.get("message", ""))


def _image(container: Container, inventory: ClusterInventory) -> Problem:
    """Why an image cannot be pulled. After back-off, only an event still gives the reason."""
    image = container.spec.get("image", "")
    events = inventory.warnings(container.pod, "Failed", "InspectFailed", "ErrImageNeverPull")
    status = f"{container.details['reason']}: {container.details.get('message', '')}".strip(": ")
    told = (f"{container.details['reason']}: {event.message}" for event in events if image in event.message)
    said = next(told, status)
    causes = said.replace(image, "")
    why = next((words for pattern, words in _PULL_FAILURES if re.search(pattern, causes, re.IGNORECASE)), "")
    secrets = inventory.warnings(container.pod, "FailedToRetrieveImagePullSecret")
    quote = " ".join([said, *(event.message for event in secrets[:1])])
    return Problem("image", f"image `{image}` cannot be pulled{why and f': {why}'}", quote)


def missing_account(message: str, namespace: str, inventory: ClusterInventory) -> Problem | None:
    account = MISSING_ACCOUNT.search(message)
    if not account or inventory.get("serviceaccounts", namespace, account[1]):
        return None
    summary = f"its service account `{account[1]}` does not exist"
    missing = Problem("service_account", summary, message, object=f"serviceaccount/{account[1]}")
    return with_full_quota(missing, "service account", namespace, inventory)


def missing_config(message: str, pod: Object, inventory: ClusterInventory) -> Problem | None:
    if not (found := _MISSING_CONFIG.search(message)):
        return None
    if found["mounted"]:
        return Problem(
            "missing_config", f"the key `{found['mounted']}` that it mounts does not exist", message
        )
    target = f"{(found['kind'] or found['holder']).lower()}/{found['name'] or found['held']}"
    lack = f"has no key `{found['key']}`" if found["key"] else "does not exist"
    problem = Problem("missing_config", f"`{target}`, which it needs, {lack}", message, object=target)
    if found["key"]:
        return problem
    kind = "Secret" if target.startswith("secret") else "ConfigMap"
    return with_full_quota(problem, kind, objects.namespace(pod), inventory)


def out_of_memory(container: Container, quote: str) -> Problem:
    if limit := container.spec.get("resources", {}).get("limits", {}).get("memory"):
        is_main = container.spec is objects.main_container(container.pod)
        subject = "" if is_main else f"container `{container.name}` is "
        summary = f"{subject}out of memory at its limit of `{limit}`"
        return Problem("memory", summary, quote, facts={"memory_limit": limit})
    return Problem("memory", "killed when its node ran out of memory; it has no limit of its own", quote)


def _cannot_run(container: Container, message: str) -> Problem:
    if KILLED_FOR_MEMORY.search(message):
        return out_of_memory(container, message)
    return Problem("start_command", f"container `{container.name}` cannot be started", message)


def _first_failure(container: Container, inventory: ClusterInventory) -> datetime | None:
    """When the crashes began. Readiness alone would date only the last one."""
    times = [timestamp(container.latest_exit.get("finishedAt"))]
    times += [objects.changed(one) for one in objects.bad_conditions(container.pod)]
    times += [one.first for one in inventory.warnings(container.pod, "BackOff")]
    return min(filter(None, times), default=None)


def exit_problem(container: Container, inventory: ClusterInventory) -> Problem:
    ended = container.latest_exit
    reason, code = ended.get("reason") or "Error", ended.get("exitCode", 0)
    what = f"{'init container' if container.is_init else 'container'} `{container.name}`"
    state = "CrashLoopBackOff; " * (container.details.get("reason") == "CrashLoopBackOff")
    said = f": {ended['message'].strip()}" if ended.get("message") else ""
    quote = f"{state}{container.name} last ended with {reason}, exit code {code}{said}"
    quote += f"; restarts: {container.restarts}" * bool(container.restarts)
    has_recovered = bool(container.status.get("ready"))
    since = _first_failure(container, inventory)
    if reason == "OOMKilled":
        found = out_of_memory(container, quote)
        is_once = has_recovered and container.restarts < 2
        return replace(found, since=since, strength=SYMPTOM if is_once else found.strength)
    if reason in _CANNOT_RUN:
        return _cannot_run(container, quote if said else f"{quote}; {_why_waiting(container, inventory)}")
    if killed := probes.killed_by_probe(container, inventory):
        return killed
    if hooks := inventory.warnings(container.pod, "FailedPostStartHook"):
        return Problem("start_command", f"the postStart hook of {what} fails", hooks[0].message, LIKELY)
    clash = ports.clash(container.name, container.pod["spec"])
    # The other container may answer its probe, so it can be ready between crashes.
    if clash and (not has_recovered or container.restarts > 2):
        summary = f"{what} crashes: it and `{clash[0]}` both listen on port {clash[1]}, a port conflict"
        return Problem("start_command", summary, quote, LIKELY, since=since)
    if code in _SHELL_CODES:
        # An entrypoint script may exit with this code too, and only its log says what was not found.
        quote = "; ".join(filter(None, (quote, objects.command(container.spec))))
        return Problem(
            "start_command", f"{what} exits: {_SHELL_CODES[code]}", quote, LIKELY, decisive=False, since=since
        )
    ending = f"exit code {code}" + (f", {_SIGNALS[code]}" if code in _SIGNALS else "")
    if has_recovered:
        strength = HINT if container.restarts < 3 else SYMPTOM
        return Problem(
            "crash", f"{what} restarted after {ending}", quote, strength, decisive=False, since=since
        )
    how = f"keeps crashing with {ending}" if code else "keeps exiting with code 0, as if it were a job"
    return Problem("crash", f"{what} {how}", quote, SYMPTOM, decisive=False, since=since)
