"""The reads that a code host offers, and the rules about what may be read."""

from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Protocol

from sre_bot.redact import is_secret_file, redact_file
from sre_bot.sources.http.warm import Warm
from sre_bot.sources.table import Denied, Page, Rejected, Row, Scan

WITHHELD = "(withheld: this kind of file holds secrets)"
REPOSITORIES = "repositories"
"""The cache key of a host's list of repositories."""
_LARGEST_FILE = 5_000_000


class Excluded(Denied):
    """The team chose not to let this repository be read."""


@dataclass(frozen=True)
class File:
    path: str
    content: bytes
    url: str


class CodeHost(Protocol):
    """Repositories may be given by short name. A read raises `NotFound` if its target does not exist."""

    label: str
    warm: Warm

    async def locate(self, repository: str) -> str:
        """The repository's full name. Raises `Excluded` unless it may be read."""

    async def repositories(self) -> Page:
        """The readable repositories, last pushed first: `name`, `url` and other `spellings`."""

    async def read_ahead(
        self, deployed: Sequence[str], folders: Sequence[tuple[str, str | None]], scan: Scan
    ) -> None:
        """Announces the deployments and commits that will be read, so that one call can fetch them all."""

    async def commits(self, repository: str, path: str | None, scan: Scan) -> Page:
        """The default branch's commits in the scan's range: `time`, `sha`, `author`, `message`, `url`."""

    async def deployments(self, repository: str, scan: Scan) -> Page:
        """Newest first, back to before the scan's start: `id`, `time`, `environment`, `sha`, `ref`,
        `author`, `url`, `labels` (any text that may name the service) and, where known, `service`,
        `state` and the hosting platform's `project`."""

    async def deployment_state(self, repository: str, deployment: Row) -> str | None:
        """Such as success or failure."""

    async def changed_files(self, repository: str, ref: str, base: str | None) -> Page:
        """The files that `ref`, or `base` to `ref`, changed.

        Each has `path`, `previous_path`, `status`, `patch` and `url`.
        """

    async def file(self, repository: str, path: str, ref: str | None) -> File: ...

    async def paths(self, repository: str, ref: str | None, name: str | None = None) -> Page:
        """The `path` of every file. Given a `name`, files with other names may be left out."""


def may_read(full_name: str, owner: str, patterns: Sequence[str]) -> bool:
    """A pattern without an owner covers only our own repositories."""
    full = (each if each == "*" or "/" in each else f"{owner}/{each}" for each in patterns)
    return any(fnmatchcase(full_name.lower(), pattern.lower()) for pattern in full)


def require_readable(full_name: str, owner: str, patterns: Sequence[str]) -> str:
    if not may_read(full_name, owner, patterns):
        raise Excluded(f"the repository {full_name} is not in access.repositories of sre-bot.yaml")
    return full_name


def refuse_secret(path: str) -> None:
    if is_secret_file(path):
        raise Denied(f"{path} is a kind of file that holds secrets, so it cannot be read")


def refuse_large(path: str, size: int) -> None:
    if size > _LARGEST_FILE:
        raise Rejected(f"{path} is over the limit of {_LARGEST_FILE // 10**6} MB")


def without_secrets(change: Row) -> Row:
    """Withholds a secret file's patch, but still shows that the file changed."""
    secret = any(is_secret_file(change.get(name) or "") for name in ("path", "previous_path"))
    return change | {"patch": WITHHELD} if secret else change


async def read_lines(host: CodeHost, repository: str, path: str, ref: str | None) -> list[Row]:
    refuse_secret(path)
    file = await host.file(repository, path, ref)
    # A symbolic link may lead to a secret file.
    refuse_secret(file.path)
    if b"\0" in file.content:
        raise Rejected(f"{file.path} is not a text file")
    # Split only on newlines, as git does. `str.splitlines` would shift the line numbers.
    lines = redact_file(file.content.decode("utf-8-sig", errors="replace")).removesuffix("\n").split("\n")
    return [
        {
            "line": number,
            "text": text.removesuffix("\r"),
            "repository_path": file.path,
            "url": f"{file.url}#L{number}",
        }
        for number, text in enumerate(lines if file.content else (), 1)
    ]
