"""Normalises identifiers in errors and code, so that `vat_percent` matches `getVatPercent`."""

import re

_TOKEN = re.compile(r"[A-Za-z_][\w-]*")
_PART = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_COMPOUND = re.compile(r"[A-Za-z][-_][A-Za-z]|[a-z][A-Z]")
_QUOTED = re.compile(r"[\"'`]([A-Za-z_][\w.$()-]{2,80})[\"'`]")
_PATH = re.compile(r"(?<=[\w\s\"'])/([A-Za-z][\w-]+)")
_HOST = re.compile(r"\b[a-z][\w-]*(?:\.[a-z][\w-]*){2,}\b")
_MEMBER = re.compile(
    r"\b(?:field|column|property|attribute|key|method|variable|relation) (\w+(?:\.\w+)*)", re.I
)
_SOURCE_FILE = re.compile(r"\.(py|go|java|kt|scala|rb|[cm]?[jt]sx?|vue|cs|php|rs|exs?|swift|cc?|cpp)$")
_ACCESSOR = re.compile(r"^(?:get|set)(?=[A-Z_])")
_EVERYWHERE = re.compile(
    r"(?:error|exception|nonetype)$|^(?:(?:request|trace|span|correlation)id|api|https?)$"
)


def spelt(token: str) -> str:
    return re.sub(r"[-_]", "", _ACCESSOR.sub("", token)).lower()


def is_source_file(name: str) -> bool:
    return bool(_SOURCE_FILE.search(name))


def names_in(code: str) -> set[str]:
    return {spelt(token) for token in _TOKEN.findall(code)} | set(_HOST.findall(code))


def distinctive_names(error: str) -> frozenset[str]:
    """The identifiers in an error: quoted words, members, paths, hosts and compound names."""
    marked = " ".join([*_QUOTED.findall(error), *_PATH.findall(error), *_MEMBER.findall(error)])
    compound = (token for token in _TOKEN.findall(error) if _COMPOUND.search(token))
    names = {*names_in(marked), *map(spelt, compound), *_HOST.findall(error)}
    return frozenset(name for name in names if len(name) > 1 and not _EVERYWHERE.search(name))


def quoted_names(error: str) -> list[str]:
    """The quoted tables, keys and settings in an error, as written."""
    return [name for name in _QUOTED.findall(error) if _COMPOUND.search(name) and not name[0].isupper()]


def stems_in(text: str) -> set[str]:
    """The first five letters of each longer word, so that `rerank` matches `reranked`."""
    return {part.lower()[:5] for part in _PART.findall(text) if len(part) > 3}
