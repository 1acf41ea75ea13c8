"""Rollout history, from the replica sets and controller revisions that Kubernetes keeps."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime

from sre_bot.sources.table import Row
from sre_bot.sources.vendors.kubernetes import objects
from sre_bot.sources.vendors.kubernetes.cluster import Object
from sre_bot.sources.vendors.kubernetes.differences import differences, images

RESOURCES = ("replicasets", "controllerrevisions")
_CONTROLLERS = ("deployment", "rollout", "statefulset", "daemonset")


@dataclass(frozen=True)
class Rollout:
    item: Object
    workload: str
    revision: int
    time: datetime
    previous: "Rollout | None"
    is_rollback: bool

    @property
    def template(self) -> Object:
        template: Object = self.item.get("data", self.item)["spec"]["template"]
        return template

    def columns(self) -> Row:
        before = self.previous.template if self.previous else None
        old, new = images(before, self.template)
        changed = list(differences(before, self.template)) if before else []
        what = "Rollback" if self.is_rollback else "Rollout"
        if self.is_rollback:
            changed.append("an earlier revision again, so the time is approximate")
        return {
            "time": self.time,
            "title": f"{what} of {self.workload}, revision {self.revision}",
            "ref": _tag(new),
            "previous_ref": old and _tag(old),
            "version": _tag(new),
            "image": new,
            "detail": "; ".join(changed) or None,
        }


def _tag(image: str) -> str:
    name, _, digest = image.partition("@")
    return name.rpartition("/")[2].partition(":")[2] or digest or "latest"


def _revisions(item: Object) -> list[int]:
    """A replica set that is used again gets a new number, and lists its old ones."""
    if "revision" in item:
        return [item["revision"]]
    notes = item["metadata"].get("annotations", {})
    history = notes.get("deployment.kubernetes.io/revision-history", "").split(",")
    current = notes.get("deployment.kubernetes.io/revision") or notes.get("rollout.argoproj.io/revision", "")
    return sorted(int(number) for number in (*history, current) if number.isdigit())


def _last_written(item: Object) -> Iterator[datetime]:
    for writer in item["metadata"].get("managedFields", ()):
        if "time" in writer and "subresource" not in writer:
            yield datetime.fromisoformat(writer["time"])


def _history(workload: str, items: list[Object]) -> Iterator[Rollout]:
    previous = None
    numbered = {revision: item for item in items for revision in _revisions(item)}
    for revision, item in sorted(numbered.items()):
        time = datetime.fromisoformat(item["metadata"]["creationTimestamp"])
        reused = previous is not None and (time < previous.time or revision != _revisions(item)[0])
        if previous and reused:
            # Nothing records when. Both objects were written then, and scaling may have written one since.
            written = [*_last_written(item), *_last_written(previous.item)]
            time = min((one for one in written if one > previous.time), default=previous.time)
        yield (previous := Rollout(item, workload, revision, time, previous, reused))


def is_revision(item: Object) -> bool:
    """Operators keep controller revisions of their own, in any shape."""
    owner = objects.owner(item)
    return owner is not None and owner[0] in _CONTROLLERS


def rollouts(items: Iterable[Object]) -> Iterator[Rollout]:
    by_workload = defaultdict(list)
    for item in filter(is_revision, items):
        by_workload[item["metadata"]["namespace"], "/".join(objects.owner(item) or ())].append(item)
    for (_, workload), owned in by_workload.items():
        yield from _history(workload, owned)
