"""Turns rows of `sre.changes` into what really went out: one entry a change, whoever reported it."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from sre_bot.domain.revisions import is_full_sha, is_sha
from sre_bot.sources.table import Row
from sre_bot.text.figures import quoted
from sre_bot.triage.gather.edits import Content, edits_in_description, edits_in_diff
from sre_bot.triage.gather.found import Found

DEPLOYS = ("deploy", "rollout")

_SETTING_NAME = re.compile(r"[A-Za-z]\w*(?:[-_.]\w+)+|^\w+(?=:)")
_ENDS_OFF = re.compile(r"(?i)(?<![\w.])(off|disabled|false|0%)\W*$")
_SAME_DEPLOY = timedelta(minutes=15)


@dataclass(eq=False)
class Release:
    """A deploy, flag flip, configuration change or commit."""

    rows: list[Row]
    commits: list["Release"] = field(default_factory=list)
    """What a deploy shipped or, when its own commit is not among the service's, may have; oldest first."""
    shipped_in: "Release | None" = None
    before: "Release | None" = None
    after: "Release | None" = None
    """The service's previous and next deploy."""
    undoing: "Release | None" = None
    """The deploy that went back to what this one replaced, or the change that set it back."""
    diff: Found | None = None
    _content: tuple[Found | None, Content] | None = field(default=None, repr=False)

    @property
    def content(self) -> Content:
        """What it did, going by its diff, once that is read, and by what its source says differed."""
        if self._content is None or self._content[0] is not self.diff:
            said = self.every("detail") if self.kind != "commit" else []
            if self.kind in ("flag", "config"):
                said = [*self.every("title"), *said]
            edits = [edit for text in dict.fromkeys(said) for edit in edits_in_description(text)]
            # That the version changed is what every deploy does.
            edits = [
                edit
                for edit in edits
                if not (self.is_deploy and (edit.new or "").endswith(f":{self.version}"))
            ]
            edits += edits_in_diff(self.diff.rows) if self.diff else ()
            whole = bool(self.diff and self.diff.complete and (self.base or not self.is_deploy))
            self._content = self.diff, Content(edits, whole, bool(self.diff and self.diff.rows))
        return self._content[1]

    @property
    def is_rollback(self) -> bool:
        return self.before is not None and self.before.undoing is self

    @property
    def time(self) -> datetime:
        time: datetime = self.rows[0]["time"]
        return time

    @property
    def service(self) -> str:
        return self.get("service") or ""

    @property
    def kind(self) -> str:
        return "deploy" if any(row["kind"] == "deploy" for row in self.rows) else self.get("kind") or "change"

    @property
    def is_deploy(self) -> bool:
        return self.kind in DEPLOYS

    @property
    def failed(self) -> bool:
        return self.is_deploy and any(self.every("failed"))

    @property
    def head(self) -> "Release | None":
        """The commit that a deploy is of."""
        return next((commit for commit in self.commits[-1:] if self.keys & commit.keys), None)

    @property
    def sha(self) -> str | None:
        return self._sha("ref")

    @property
    def base(self) -> str | None:
        return self._sha("previous_ref") or (self.before.sha if self.before else None)

    @property
    def version(self) -> str | None:
        return (self.get("version") or "").removeprefix(f"{self.service}@") or short_ref(self.get("ref"))

    @property
    def previous(self) -> str | None:
        """What to roll back to; None when the version stayed the same."""
        refs = sorted([*self.every("previous_version"), *self.every("previous_ref")], key=is_sha)
        previous = (self.before and self.before.version) or short_ref(next(iter(refs), None))
        return None if not previous or self.is_known_as(previous) else previous

    @property
    def name(self) -> str:
        if self.kind in ("flag", "config"):
            return f"{self.kind} change {quoted(self.get('title') or self.get('ref') or self.kind, 70)}"
        if any(map(self.is_known_as, self.every("previous_ref"))):
            return f"{self.kind} with new settings" if self.get("detail") else f"repeated {self.kind}"
        return f"{self.kind} {quoted(self.version)}" if self.version else self.kind

    @property
    def title(self) -> str:
        """A deploy's own title seldom says more than its version; that of its commit does."""
        row = self.head.rows[0] if self.head else {"title": None} if self.is_deploy else self.rows[0]
        return (row["title"] or "").strip().partition("\n")[0]

    @property
    def cites(self) -> tuple[int, ...]:
        rows = (*self.rows, *(commit.rows[0] for commit in self.commits))
        return tuple(sorted({number for row in rows for number in row["cites"]}))

    @property
    def identifiers(self) -> list[str]:
        return [*self.every("ref"), *self.every("version")]

    @property
    def keys(self) -> set[str]:
        return set(map(_key, self.identifiers))

    def is_known_as(self, ref: str) -> bool:
        return _key(ref) in self.keys

    def get(self, column: str) -> str | None:
        return next(iter(self.every(column)), None)

    def every(self, column: str) -> list[str]:
        return [row[column] for row in self.rows if row.get(column)]

    def _sha(self, column: str) -> str | None:
        return max(filter(is_sha, self.every(column)), key=len, default=None)


def short_ref(ref: str | None) -> str | None:
    return ref[:7] if ref and is_full_sha(ref) else ref


def releases_from(rows: Iterable[Row], known: Iterable[Release] = ()) -> list[Release]:
    """Oldest first. Diffs that were read for the `known` releases carry over."""
    diffs = {(one.service, one.kind == "commit", one.sha, one.base): one.diff for one in known if one.diff}
    by_service: dict[str | None, list[Release]] = defaultdict(list)
    seen = set()
    for row in sorted((row for row in rows if row["time"]), key=lambda row: (row["time"], row["source"])):
        key = (row["service"], row["kind"], row["time"], row["ref"], row["title"])
        if key not in seen:
            seen.add(key)
            _add(row, by_service[row["service"]])
    for releases in by_service.values():
        _link(releases)
        for one in releases:
            one.diff = diffs.get((one.service, one.kind == "commit", one.sha, one.base))
    return sorted((item for items in by_service.values() for item in items), key=lambda item: item.time)


def _add(row: Row, releases: list[Release]) -> None:
    """The code host, the error tracker and the cluster each report the same deploy."""
    new = Release([row])
    for earlier in reversed(releases if new.is_deploy else []):
        if new.time - earlier.time > _SAME_DEPLOY:
            break
        if earlier.is_deploy:
            if earlier.keys & new.keys:
                earlier.rows.append(row)
                return
            if row["source"] in earlier.every("source"):
                break
    twins = (one for one in releases[-3:] if {one.kind, new.kind} <= {"flag", "config"})
    if twin := next((one for one in twins if _is_same_setting(one, new)), None):
        twin.rows.append(row)
        # The shorter title is the change's own, and the other has a forwarder's prefix.
        twin.rows.sort(key=lambda each: len(each["title"]))
    else:
        releases.append(new)


def _is_same_setting(one: Release, other: Release) -> bool:
    shorter, longer = sorted((one.title, other.title), key=len)
    is_apart = one.get("source") != other.get("source")
    return is_apart and bool(shorter) and shorter in longer and abs(one.time - other.time) <= _SAME_DEPLOY


def _link(releases: Sequence[Release]) -> None:
    waiting: list[Release] = []
    deployed: set[str] = set()
    settings: dict[str, Release] = {}
    last = None
    for release in _in_shipping_order(releases):
        if release.kind == "commit":
            waiting.append(release)
        elif release.is_deploy and not release.failed:
            if last:
                release.before, last.after = last, release
                last.undoing = release if _goes_back(release, last) else None
            last = release
            count = _shipped(release, waiting) if deployed.isdisjoint(release.keys) else 0
            release.commits, waiting = waiting[:count], waiting[count:]
            for commit in release.commits:
                commit.shipped_in = release
            deployed.update(release.keys, *(commit.keys for commit in release.commits))
        elif not release.is_deploy and (name := _setting_name(release)):
            if (earlier := settings.get(name)) and _sets_back(release, earlier):
                earlier.undoing = release
            settings[name] = release


def _in_shipping_order(releases: Sequence[Release]) -> list[Release]:
    """Oldest first, but a commit precedes its deploy even if its timestamp is the same or later."""
    deployed_at = {key: one.time for one in reversed(releases) if one.is_deploy for key in one.keys}
    times = {one: one.time for one in releases}
    commits = [one for one in releases if one.kind == "commit"]
    bound: list[datetime] = []
    # A deploy of one commit also ships the commits before it.
    for commit in reversed(commits):
        deploys = (deployed_at[key] for key in commit.keys if key in deployed_at)
        times[commit] = min([commit.time, *bound, *deploys])
        bound = [times[commit]]
    return sorted(releases, key=lambda one: (times[one], one.kind != "commit"))


def _goes_back(deploy: Release, earlier: Release) -> bool:
    refs = [*earlier.every("previous_ref"), *(earlier.before.identifiers if earlier.before else ())]
    return any(deploy.is_known_as(ref) and not earlier.is_known_as(ref) for ref in refs)


def _setting_name(change: Release) -> str | None:
    name = _SETTING_NAME.search(change.title)
    return (change.kind == "flag" and change.get("ref")) or (name[0] if name else None)


def _sets_back(change: Release, earlier: Release) -> bool:
    """It turns off what that turned on, or swaps its values."""
    if _ENDS_OFF.search(change.title) and not _ENDS_OFF.search(earlier.title):
        return True
    swapped = {(edit.new, edit.old) for edit in earlier.content.edits}
    return any((edit.old, edit.new) in swapped for edit in change.content.edits)


def _shipped(deploy: Release, waiting: Sequence[Release]) -> int:
    """How many of the waiting commits the deploy holds. All may be in it when its commit is another's."""
    positions = (index for index, commit in enumerate(waiting, 1) if commit.keys & deploy.keys)
    return max(positions, default=len(waiting))


def _key(ref: str) -> str:
    """A version may come with a `v`, a package or an image before it, and a commit may be cut short."""
    bare = ref.rpartition("@")[2].rpartition(":")[2].removeprefix("v")
    return bare[:7] if is_sha(bare) else bare
