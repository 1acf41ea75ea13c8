"""Finds, in a repository, the file and the revision that a stack trace names."""

import re
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from itertools import takewhile

from sre_bot.domain.revisions import may_be_sha
from sre_bot.sources.table import Rejected

_RUNTIME_ROOT = re.compile(
    r"^(?:\w+:///?|[A-Za-z]:)?(?:/(?:usr/src/app|home/\w+/app|opt/app|var/task|app|code|srv|workspace)(?=/))?[./]*/"
)


def folder(path: str) -> str:
    """The part of a configured path, such as `./services/cart/**`, that a host can filter by."""
    parts = path.removeprefix("./").strip("/").split("/")
    return "/".join(takewhile(lambda part: "*" not in part and part != ".", parts))


def belongs(path: str, service_paths: Sequence[str]) -> bool:
    patterns = [each.removeprefix("./").strip("/") for each in service_paths]
    return not patterns or any(
        pattern in ("", ".") or fnmatchcase(path, pattern) or fnmatchcase(path, f"{pattern}/*")
        for pattern in patterns
    )


def likely_path(path: str, service_paths: Sequence[str]) -> str:
    """Guesses the repository path of a stack frame's file, which usually saves listing the repository."""
    relative = _RUNTIME_ROOT.sub("", path.replace("\\", "/"))
    return (
        relative if belongs(relative, service_paths) else f"{folder(service_paths[0])}/{relative}".lstrip("/")
    )


def best_match(path: str, candidates: Iterable[str], service_paths: Sequence[str]) -> str | None:
    """The file that shares the longest ending with the path; the service's own wins a tie."""
    wanted = [part for part in path.replace("\\", "/").split("/") if part not in ("", ".", "..")][::-1]
    scores = {}
    for candidate in candidates:
        parts = candidate.split("/")[::-1]
        shared = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], zip(wanted, parts, strict=False)))
        # The same name in another folder is another file.
        if shared and shared >= min(2, len(wanted), len(parts)):
            scores[candidate] = (shared, belongs(candidate, service_paths), shared == len(parts))
    top = max(scores.values(), default=None)
    best = [candidate for candidate, score in scores.items() if score == top]
    if len(best) > 1:
        raise Rejected(f"{path} could be {' or '.join(best[:5])}; ask for one of those")
    return best[0] if best else None


def likely_refs(ref: str) -> list[str]:
    """What git may call a release such as `cart@1.4.0+3f2a9c1`, most exact first."""
    version, _, build = ref.rpartition("@")[2].partition("+")
    commits = [part for part in (build, version) if may_be_sha(part)]
    tags = [] if commits else [version, version[1:] if version.startswith("v") else f"v{version}"]
    return list(dict.fromkeys(filter(None, (*commits, *tags, ref))))
