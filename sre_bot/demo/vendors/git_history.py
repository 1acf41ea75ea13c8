"""What git would say about a repository, for the code hosts' stand-ins."""

from dataclasses import dataclass
from datetime import datetime
from difflib import unified_diff

from sre_bot.demo.vendors.strict_api import Refusal
from sre_bot.demo.world import Commit, Repository, World, Writing

BRANCH = "main"


@dataclass(frozen=True)
class FileChange:
    path: str
    status: str
    patch: str


@dataclass(frozen=True)
class History:
    world: World
    repository: Repository

    def position(self, ref: str | None) -> int:
        """The index of the commit that a branch, tag or SHA names."""
        if ref in (None, BRANCH, "HEAD"):
            return len(self.repository.commits) - 1
        tags = {one.version: one.sha for one in self.world.deploys if one.repository == self.repository.name}
        sha = tags.get(str(ref), str(ref))
        for position, commit in enumerate(self.repository.commits):
            if len(sha) >= 7 and commit.sha.startswith(sha):
                return position
        raise Refusal(404, f"No commit found for the ref {ref}")

    def log(
        self, ref: str | None, path: str | None, since: datetime | None, until: datetime | None
    ) -> list[Commit]:
        return [
            commit
            for commit in reversed(self.repository.commits[: self.position(ref) + 1])
            if (since or commit.time) <= commit.time <= (until or commit.time)
            and (not path or any(f"{name}/".startswith(f"{path}/") for name in commit.files))
        ]

    def files(self, position: int) -> dict[str, str]:
        return self.repository.tree(self.repository.commits[position].sha) if position >= 0 else {}

    def changes(self, base: int, head: int) -> list[FileChange]:
        before, after = self.files(base), self.files(head)
        return [
            _change(path, before.get(path), after.get(path))
            for path in sorted({*before, *after})
            if before.get(path) != after.get(path)
        ]


def home_of(ticket: Writing, world: World) -> Repository:
    """A ticket is filed in the first repository that it names, or else in the first of all."""
    text = f"{ticket.title} {ticket.text}"
    return next((one for one in world.repositories if one.name in text), world.repositories[0])


def _change(path: str, before: str | None, after: str | None) -> FileChange:
    lines = list(unified_diff((before or "").splitlines(), (after or "").splitlines(), lineterm=""))[2:]
    status = "added" if before is None else "removed" if after is None else "modified"
    return FileChange(path, status, "\n".join(lines))
