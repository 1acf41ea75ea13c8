"""Merges rows of `sre.changes` into releases: one per change, however many sources reported it."""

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
    """The commits that a deploy shipped, oldest first. A guess if its own commit is not among them."""
    shipped_in: "Release | None" = None
    before: "Release | None" = None
    after: "Release | None" = None
    """The service's previous and next deploy."""
    undoing: "Release | None" = None
    """The later deploy or setting change that reverted this one."""
    diff: Found | None = None
    _content: tuple[Found | None, Content] | None = field(default=None, repr=False)

    @property
    def content(self) -> Content:
        """The release's edits, from its diff (once read) and from its source's description."""
        if self._content is None or self._content[0] is not self.diff:
            said = self.every("detail") if self.kind != "commit" else []
            if self.kind in ("flag", "config"):
                said = [*self.every("title"), *said]
            edits = [edit for text in dict.fromkeys(said) for edit in edits_in_description(text)]
            # Drop the edit that only bumps the image tag, which every deploy has.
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
        """The commit that was deployed."""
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
        """For a deploy, its commit's title, since its own seldom says more than the version."""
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
    """Adds a row as a new release, or merges it into the same change as reported by another source."""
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
        # Prefer the shorter title: the longer one has a prefix added by whatever forwarded it.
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
                last.undoing = release if _is_rollback_of(release, last) else None
            last = release
            count = _shipped(release, waiting) if deployed.isdisjoint(release.keys) else 0
            release.commits, waiting = waiting[:count], waiting[count:]
            for commit in release.commits:
                commit.shipped_in = release
            deployed.update(release.keys, *(commit.keys for commit in release.commits))
        elif not release.is_deploy and (name := _setting_name(release)):
            if (earlier := settings.get(name)) and _reverts_setting(release, earlier):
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


def _is_rollback_of(deploy: Release, earlier: Release) -> bool:
    refs = [*earlier.every("previous_ref"), *(earlier.before.identifiers if earlier.before else ())]
    return any(deploy.is_known_as(ref) and not earlier.is_known_as(ref) for ref in refs)


def _setting_name(change: Release) -> str | None:
    name = _SETTING_NAME.search(change.title)
    return (change.kind == "flag" and change.get("ref")) or (name[0] if name else None)


def _reverts_setting(change: Release, earlier: Release) -> bool:
    """Whether `change` reverts `earlier`, by turning a flag off or by restoring the old value."""
    if _ENDS_OFF.search(change.title) and not _ENDS_OFF.search(earlier.title):
        return True
    swapped = {(edit.new, edit.old) for edit in earlier.content.edits}
    return any((edit.old, edit.new) in swapped for edit in change.content.edits)


def _shipped(deploy: Release, waiting: Sequence[Release]) -> int:
    """How many of the waiting commits the deploy shipped: all, if its own commit is not among them."""
    positions = (index for index, commit in enumerate(waiting, 1) if commit.keys & deploy.keys)
    return max(positions, default=len(waiting))


def _key(ref: str) -> str:
    """Normalises a ref: `cart@v1.2` and `cart:1.2` become `1.2`, and a SHA is cut to 7 digits."""
    bare = ref.rpartition("@")[2].rpartition(":")[2].removeprefix("v")
    return bare[:7] if is_sha(bare) else bare
