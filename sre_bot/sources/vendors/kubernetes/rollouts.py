"""Rollout history, from the replica sets and controller revisions that Kubernetes keeps."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime

from sre_bot.sources.table import Row
from sre_bot.sources.vendors.kubernetes import objects
from sre_bot.sources.vendors.kubernetes.differences import differences, images
from sre_bot.sources.vendors.kubernetes.resources import Object

RESOURCES = ("replicasets", "controllerrevisions")
_COMMIT_IN_TAG = re.compile(r"(?:^|[-_.+])g?([0-9a-f]{7,40})(?=$|[-_.+])")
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
        return objects.template(self.item)

    @property
    def is_first(self) -> bool:
        """Whether it is the first revision, which replaced nothing and so is no change."""
        return self.revision == 1

    def _release(self) -> list[str]:
        """The Helm release and chart, from annotations and labels. Helm's own history is in Secrets."""
        if not (release := objects.annotations(self.item).get("meta.helm.sh/release-name")):
            return []
        old, new = (
            objects.labels(one.template).get("helm.sh/chart") for one in (self.previous or self, self)
        )
        return [f"Helm release {release}" + f", chart {old} → {new}" * (old != new)]

    def columns(self) -> Row:
        before = self.previous.template if self.previous else None
        old, new = images(before, self.template)
        changed = list(differences(before, self.template)) if before else []
        changed += self._release()
        what = "Rollback" if self.is_rollback else "Rollout"
        if self.is_rollback:
            changed.append("an earlier revision again, so the time is approximate")
        return {
            "time": self.time,
            "title": f"{what} of {self.workload}, revision {self.revision}",
            "revision": self.revision,
            "previous_revision": self.previous and self.previous.revision,
            "ref": _ref(new),
            "previous_ref": old and _ref(old),
            "version": _tag(new),
            "previous_version": old and _tag(old),
            "image": new,
            "detail": "; ".join(changed) or None,
        }


def _tag(image: str) -> str:
    name, _, digest = image.partition("@")
    return name.rpartition("/")[2].partition(":")[2] or digest or "latest"


def _ref(image: str) -> str:
    """The commit in a tag such as sha-860c190 or main-860c190-1700000000, or else the tag."""
    tag = _tag(image)
    commits = [part for part in _COMMIT_IN_TAG.findall(tag) if not part.isdecimal() or f"sha-{part}" in tag]
    return commits[0] if commits and ":" not in tag else tag


def revisions(item: Object) -> list[int]:
    """A replica set that is used again gets a new number, and lists its old ones."""
    if "revision" in item:
        return [item["revision"]]
    notes = item["metadata"].get("annotations", {})
    history = notes.get("deployment.kubernetes.io/revision-history", "").split(",")
    current = notes.get("deployment.kubernetes.io/revision") or notes.get("rollout.argoproj.io/revision", "")
    return sorted(int(number) for number in (*history, current) if number.isdigit())


def _history(workload: str, items: list[Object]) -> Iterator[Rollout]:
    previous = None
    numbered = {revision: item for item in items for revision in revisions(item)}
    for revision, item in sorted(numbered.items()):
        time = datetime.fromisoformat(item["metadata"]["creationTimestamp"])
        reused = previous is not None and (time < previous.time or revision != revisions(item)[0])
        if previous and reused:
            # A rollback's time is not recorded. Both objects were written then, so take the earliest later
            # write.
            written = [at for one in (item, previous.item) for at, _ in objects.writes(one)]
            time = min((one for one in written if one > previous.time), default=previous.time)
        yield (previous := Rollout(item, workload, revision, time, previous, reused))


def is_revision(item: Object) -> bool:
    """Whether it is a standard controller's revision. Operators keep their own, in any shape."""
    owner = objects.owner(item)
    return owner is not None and owner[0] in _CONTROLLERS


def rollouts(items: Iterable[Object]) -> Iterator[Rollout]:
    by_workload = defaultdict(list)
    for item in filter(is_revision, items):
        by_workload[item["metadata"]["namespace"], "/".join(objects.owner(item) or ())].append(item)
    for (_, workload), owned in by_workload.items():
        yield from _history(workload, owned)
