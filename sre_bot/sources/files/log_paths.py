"""Finds the log files that a pattern means, and the service that each one's path names."""

import glob
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from sre_bot.domain.labels import POD_SUFFIX
from sre_bot.redact import is_secret_file

_ROTATION = r"(?:[._-](?:\d{1,3}|\d{4}-?\d\d-?\d\d(?:[T_-][\d.-]*\d)?))"
_ROTATED_COPY = re.compile(rf"{_ROTATION}*(?:\.(?:gz|bz2|xz|zst|zip))?")
_ENDING = re.compile(r"(?:\.(?:log|jsonl?|ndjson|txt|out|err)\b.*|\.gz)$", re.IGNORECASE)
_DATED = re.compile(r"[._-]?\d{4}-?\d\d-?\d\d.*$|(?:\.\d+)+$")
_KINDS = "access|error|errors|err|out|stdout|stderr|output|debug|info|combined|json"
_KIND = re.compile(rf"[._-](?:{_KINDS})$")
_SAYS_NOTHING = re.compile(
    rf"{_KINDS}|logs?|app|application|server|service|main|current|console|production|staging|\d*",
    re.IGNORECASE,
)
_KUBELET = re.compile(r"([a-z\d.-]+)_[a-z\d-]+_[a-z\d-]+-[\da-f]{64}|[a-z\d-]+_([a-z\d.-]+)_[\da-f-]{36}")


@dataclass(frozen=True)
class LogPath:
    path: Path
    name: str
    """The path from the pattern's first wildcard on, the same for a file's rotated copies."""
    service: str
    modified: float

    def instance(self, service: str) -> str | None:
        """The instance that the path names, if any. One process's access and error logs give the same."""
        *folders, file = Path(self.name).parts
        parts = (_KIND.sub("", part) for part in (*folders, _stem(file)))
        telling = (part for part in parts if part.isdigit() or not _SAYS_NOTHING.fullmatch(part))
        return "/".join(part for part in telling if part != service) or None

    @property
    def names(self) -> dict[str, str]:
        return {"file": _stem(self.path.name), "folder": self.path.parent.name}


def find_logs(patterns: Iterable[Path]) -> list[LogPath]:
    found: dict[tuple[int, int], LogPath] = {}
    for pattern in patterns:
        pattern = pattern.absolute() / "**" / "*" if pattern.is_dir() else pattern.absolute()
        fixed = next((at for at, part in enumerate(pattern.parts) if glob.has_magic(part)), -1)
        root = Path(*pattern.parts[:fixed])
        for path, current in _with_rotated_copies(pattern):
            try:
                status = path.stat()
            except OSError:
                continue
            if status.st_size and path.is_file() and not is_secret_file(path.name):
                own = current.relative_to(root)
                log = LogPath(path, str(own), service_in_path(own, root), status.st_mtime)
                found.setdefault((status.st_dev, status.st_ino), log)
    return list(found.values())


def _with_rotated_copies(pattern: Path) -> Iterator[tuple[Path, Path]]:
    """Each file, with the name that it had while it was being written."""
    for name in sorted(glob.glob(f"{pattern}*", recursive=True)):  # noqa: PTH207
        path = Path(name)
        cuts = (at for at in range(1, len(path.name) + 1) if _ROTATED_COPY.fullmatch(path.name[at:]))
        originals = (path.with_name(path.name[:at]) for at in cuts)
        if current := next((each for each in originals if each.match(pattern.name)), None):
            yield path, current


def service_in_path(own: Path, root: Path) -> str:
    """The first meaningful name that a wildcard matched, or else that of the nearest folder above."""
    for name in (*own.parts[:-1], _stem(own.name), *reversed(root.parts)):
        pod = _KUBELET.fullmatch(name)
        name = re.sub(f"{POD_SUFFIX}$", "", (pod[1] or pod[2]) if pod else _KIND.sub("", name))
        if not _SAYS_NOTHING.fullmatch(name) and name not in ("var", "/"):
            return name
    return _stem(own.name)


def _stem(name: str) -> str:
    stem = _ENDING.sub("", name)
    return _DATED.sub("", stem) or stem
