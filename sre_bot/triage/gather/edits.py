"""Reads a change's diff or description into the edits that it made."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from difflib import get_close_matches
from functools import cached_property

from sre_bot.domain.revisions import is_migration
from sre_bot.sources.table import Row
from sre_bot.text.time_units import SECONDS_IN
from sre_bot.triage.gather.identifiers import is_source_file, names_in, stems_in
from sre_bot.triage.gather.migrations import is_destructive, lines_that_ran

_MOST_LINES = 2000
_MOST_PAIRED = 40
_LONGEST_LINE = 400
_FOR_EVER = 1e9
_NOT_RUN = re.compile(
    r"\.(md|rst|png|jpe?g|svg)$|(^|/)(docs?|tests?|spec|\.github|LICENSE|CHANGELOG)(/|$)|(_test|\.test|\.spec)\."
)
_PRESENTATION = re.compile(r"(^|/)(locales?|i18n|translations?|styles?)/|\.(s?css|less|pot?)$")
_DEPENDENCIES = re.compile(
    r"(^|/)(requirements[^/]*\.txt|pyproject\.toml|package(-lock)?\.json|go\.(mod|sum)|pom\.xml|composer\.json"
    r"|build\.gradle(\.kts)?|Gemfile|Cargo\.toml|[^/]+\.(lock|csproj)|Dockerfile)$"
)
_COMMENT = re.compile(r"(#(?!!|include|define)|//|/\*|\* |-- |<!--)|[\W_]*$")
_REPORTING = re.compile(
    r"(?i)_?(log(ger|ging)?|slog|console|metrics|statsd|span|Rails\.logger)\.\w+[\w.]*[( ]"
)
_LITERAL = re.compile(r"\"[^\"]*\"|'[^']*'|`[^`]*`|(?<=>)[^<>]+(?=</)")
_PROSE = re.compile(r".?(?:[^\W\d_]{2,}[,:]? \S.*|[A-Z][a-z]+[.!]?|©.*|\W*).?")
_QUERY = re.compile(
    r"(?i)\b(select|insert|update|delete|alter|drop|create|where|join|limit|order by)\b.*[ (]"
)
_FOR_DISPLAY = re.compile(
    r"(?i)title|label|footer|copyright|banner|subject|greeting|colou?r|caption|\bversion"
)
_ON_SCREEN = re.compile(
    r"(?<![a-z])(banner|badge|button|caption|checkbox|colou?r|copy|emoji|font|footer|hint|icon|label|layout|legend"
    r"|logo|modal|sidebar|tab|theme|title|tooltip|wording)s?(?![a-z])"
)
_AMOUNT = re.compile(r"(?<![\w.])(\d[\d_]*(?:\.\d+)?)(?: ?([a-zA-Z]{1,3})\b(?!=))?")
_SCALES = {
    **SECONDS_IN,
    "k": 2**10,
    "ki": 2**10,
    "kb": 2**10,
    "mi": 2**20,
    "mb": 2**20,
    "mib": 2**20,
    "g": 2**30,
    "gi": 2**30,
    "gb": 2**30,
    "gib": 2**30,
}
_LIFETIME = re.compile(r"(?i)ttl|expir|lifetime|lease|max.?age|retention|valid")
_TAKES_AWAY = re.compile(r"(?i)drop|remove|rename|delete|revoke")
_PAIR = re.compile(r"([\w.-]+)=(\S+)")
_ASSIGNS = re.compile(r"=|: ")
_BETWEEN_SETTINGS = re.compile(r"[;\n]|, (?=[\w.-]+:? \S+ (?:to|→|->|=>) )")
_SETTING = re.compile(
    r"(?P<name>.*?)(?:\bfrom |[:=] ?| (?=\d))(?P<old>\S.*?) (?:to|→|->|=>) (?P<new>.+?)(?: \(.*\))?"
)


@dataclass(frozen=True)
class Edit:
    """One line, or one setting. `old` is None for what was added, and `new` for what was removed.

    They are equal for a line that was only moved.
    """

    old: str | None
    new: str | None
    path: str | None = None
    within: str = ""
    """The enclosing blocks' first lines, which say what a bare `max: 10` is the maximum of."""

    @cached_property
    def text(self) -> str:
        return " ".join(filter(None, (self.old, self.new)))

    @cached_property
    def changed_stems(self) -> set[str]:
        """The stems of the words that were added or removed. For a moved line, all of its stems."""
        old, new = stems_in(self.old or ""), stems_in(self.new or "")
        return new if self.old == self.new else old ^ new

    @cached_property
    def direction(self) -> int:
        """1 or -1 when a number in it went up or down, and nothing else changed."""
        if not (self.old and self.new) or _AMOUNT.sub("", self.old) != _AMOUNT.sub("", self.new):
            return 0
        pairs = zip(_amounts(self.old), _amounts(self.new), strict=False)
        return next(((new > old) - (new < old) for old, new in pairs if new != old), 0)

    @cached_property
    def lifetimes(self) -> list[timedelta]:
        """The lifetimes that the edit sets, such as the TTL of a lease, token or cached value."""
        amounts = _amounts(self.new) if self.new and _LIFETIME.search(self.text) else ()
        return [timedelta(seconds=min(seconds, _FOR_EVER)) for seconds in amounts]

    @cached_property
    def is_wording(self) -> bool:
        """Whether the edit changes only text or styling that people see."""
        if self.path and _PRESENTATION.search(self.path):
            return True
        if (
            not (self.old and self.new)
            or self.old == self.new
            or _LITERAL.sub("", self.old) != _LITERAL.sub("", self.new)
        ):
            return False
        texts = set(_LITERAL.findall(self.old)) ^ set(_LITERAL.findall(self.new))
        is_prose = all(_PROSE.fullmatch(text) and not _QUERY.search(text) for text in texts)
        return is_prose or bool(_FOR_DISPLAY.search(_LITERAL.sub("", self.new)))

    @property
    def is_description(self) -> bool:
        """Whether it only describes a change, such as "Edited service/cart", and sets no value."""
        return not (self.path or self.old or _ASSIGNS.search(self.new or ""))

    @property
    def is_cosmetic(self) -> bool:
        return self.is_wording or all(_REPORTING.match(line) for line in (self.old, self.new) if line)

    @property
    def names_a_screen_part(self) -> bool:
        return bool(_ON_SCREEN.search(self.text))

    @property
    def in_migration(self) -> bool:
        return bool(self.path and is_migration(self.path))

    @property
    def in_dependencies(self) -> bool:
        return bool(self.path and _DEPENDENCIES.search(self.path))

    @property
    def in_code(self) -> bool:
        """Whether it is in ordinary source code, not in settings, dependencies or a migration."""
        return bool(self.path and is_source_file(self.path)) and not (
            self.in_migration or self.in_dependencies
        )

    @property
    def is_one_way(self) -> bool:
        return self.in_migration and is_destructive(self.new or "")


@dataclass(frozen=True)
class Content:
    """A change's edits that can affect behaviour. Documents, tests and comments are left out."""

    edits: Sequence[Edit] = ()
    whole: bool = False
    """Whether the whole diff was read. If not, there may be more edits."""
    touches_files: bool = True

    @cached_property
    def paths(self) -> set[str]:
        return {edit.path for edit in self.edits if edit.path}

    @cached_property
    def removed(self) -> set[str]:
        """Identifiers that appear only in removed lines, or that a migration drops."""
        dropped = [
            edit.new for edit in self.edits if edit.in_migration and _TAKES_AWAY.search(edit.new or "")
        ]
        return (self._before - self._after) | _names(dropped)

    @cached_property
    def added(self) -> set[str]:
        return self._after - self._before

    @property
    def is_cosmetic(self) -> bool:
        return self.whole and all(edit.is_cosmetic for edit in self.edits)

    @property
    def one_way(self) -> Edit | None:
        return next((edit for edit in self.edits if edit.is_one_way), None)

    @cached_property
    def _before(self) -> set[str]:
        return _names(edit.old for edit in self.edits if not edit.is_wording)

    @cached_property
    def _after(self) -> set[str]:
        return _names(edit.new for edit in self.edits if not edit.is_wording)


def edits_in_diff(files: Iterable[Row]) -> Iterator[Edit]:
    """From rows of `sre.diffs`."""
    for row in files:
        if _NOT_RUN.search(row["path"]):
            continue
        if not row["patch"]:
            yield Edit(None, row["path"], row["path"])
        lines = (row["patch"] or "").splitlines()[:_MOST_LINES]
        if is_migration(row["path"]):
            lines = list(lines_that_ran(row["path"], lines))
        added, removed = (
            [
                text[:_LONGEST_LINE]
                for line in lines
                if line[:1] == mark and _is_code(text := line[1:].strip())
            ]
            for mark in "+-"
        )
        moved, within = set(added) & set(removed), _enclosing(lines)
        added, removed = ([line for line in side if line not in moved] for side in (added, removed))
        if not (added or removed) and _side(lines, "-") != _side(lines, "+"):
            yield from (Edit(line, line, row["path"], within.get(line, "")) for line in sorted(moved))
        for index, new in enumerate(added):
            alike = get_close_matches(new, removed[:_MOST_PAIRED], 1, 0.5) if index < _MOST_PAIRED else []
            if alike:
                removed.remove(alike[0])
            yield Edit(next(iter(alike), None), new, row["path"], within.get(new, ""))
        yield from (Edit(old, None, row["path"]) for old in removed)


def edits_in_description(text: str) -> Iterator[Edit]:
    """From what a cluster or a flag service says, such as "maxmemory: 8gb to 800mb"."""
    for part in _BETWEEN_SETTINGS.split(text[: _MOST_PAIRED * _LONGEST_LINE]):
        if match := _SETTING.fullmatch(part.strip()[:_LONGEST_LINE]):
            name = match["name"].strip(": ")
            old, new = (dict(_PAIR.findall(match[side])) for side in ("old", "new"))
            if len(old) > 1 and old.keys() == new.keys():
                yield from (
                    Edit(f"{name}: {key}={old[key]}", f"{name}: {key}={new[key]}")
                    for key in old
                    if old[key] != new[key]
                )
            else:
                yield Edit(f"{name}: {match['old']}", f"{name}: {match['new']}")
        elif part.strip():
            yield Edit(None, part.strip()[:_LONGEST_LINE])


def _side(patch: Sequence[str], mark: str) -> list[str]:
    """The lines of code on the old (`-`) or new (`+`) side of a patch, in order and without indentation."""
    return [text for line in patch if line[:1] in (mark, " ") and _is_code(text := line[1:].strip())]


def _enclosing(patch: Sequence[str]) -> dict[str, str]:
    """For each line of the new file, the less indented lines above it."""
    enclosing: dict[str, str] = {}
    blocks: list[tuple[int, str]] = []
    for line in patch:
        if line.startswith("@@"):
            blocks = [(-1, line.rpartition("@@")[2].strip())]
        elif line[:1] in "+ " and (text := line[1:].strip()[:_LONGEST_LINE]):
            depth = len(line) - len(line[1:].lstrip())
            blocks = [block for block in blocks if block[0] < depth]
            enclosing[text] = " ".join(opening for _, opening in blocks[-2:])
            blocks.append((depth, text))
    return enclosing


def _is_code(line: str) -> bool:
    return not _COMMENT.match(line)


def _names(lines: Iterable[str | None]) -> set[str]:
    return {name for line in lines if line for name in names_in(line)}


def _amounts(text: str) -> Iterator[float]:
    for number, unit in _AMOUNT.findall(text):
        # Kubernetes writes thousandths of a core as 500m. Beside seconds, 5m is minutes.
        minutes = 60 if re.search(r"(?i)time|ttl|interval|expir|age|deadline", text) else 0.001
        scale = minutes if unit == "m" else _SCALES.get(unit.lower(), 1)
        yield float(number.replace("_", "")) * scale
